package io.rowsmith.cli;

import io.rowsmith.cli.terminal.Terminal;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Fault;
import io.rowsmith.python.PythonFailure;
import io.rowsmith.transforms.Pipeline;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.connect.source.SourceRecord;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point, which turns every failure into a message and an exit status. */
@Command(
    name = "rowsmith",
    description = "Try, check, test and document Kafka Connect transforms, with no cluster.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  rowsmith preview connector.json customers.csv",
      "  rowsmith check connector.json",
      "  rowsmith eval \"upper(name)\" --row '{\"name\": \"test\"}'",
      "",
      "Exit status: 0 for success; 1 for failed records, checks or tests; 2 for bad usage or configuration."
    })
public final class Main {
  static final int SUCCESS = 0;
  static final int FAILED = 1;
  static final int BAD_USAGE = 2;

  private static final List<Class<?>> COMMANDS =
      List.of(
          EditCommand.class,
          InitCommand.class,
          PreviewCommand.class,
          CheckCommand.class,
          TestCommand.class,
          ExplainCommand.class,
          DiffCommand.class,
          ScanCommand.class,
          ExportCommand.class,
          ImportCommand.class,
          KeysetCommand.class,
          DecryptCommand.class,
          EvalCommand.class,
          FunctionsCommand.class,
          Completion.class,
          CommandLine.HelpCommand.class);

  private Main() {}

  /** The version of the transforms. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"rowsmith " + new Pipeline<SourceRecord>().version()};
    }
  }

  /** Picocli's generator, with this command's help. */
  @Command(
      name = "completion",
      description = "Print a completion script for Bash or Zsh.",
      footer = "  source <(rowsmith completion)")
  static final class Completion extends AutoComplete.GenerateCompletion {}

  public static void main(String[] arguments) {
    System.exit(
        run(
            new Terminal(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                System.getenv()),
            arguments));
  }

  /** Runs one command in this process, and returns its exit status. */
  static int run(Terminal terminal, String... arguments) {
    int status;
    try {
      status = dispatch(arguments, terminal);
      terminal.clearStatus();
      terminal.flush();
    } catch (ConfigFault | InvalidPathException bad) {
      // A keyset that is given in the wrong place would be quoted as a bad argument or path.
      terminal.fatal(
          String.valueOf(bad.getMessage()).replaceAll("(?s)\\{.*keyData.*", "(a keyset)"));
      status = BAD_USAGE;
    } catch (Fault | PythonFailure | UncheckedIOException failed) {
      terminal.fatal(String.valueOf(failed.getMessage()));
      status = FAILED;
    } catch (OutOfMemoryError exhausted) {
      terminal.fatal("Java ran out of memory. Give it more with JAVA_OPTS, such as -Xmx2g");
      status = FAILED;
    } catch (RuntimeException | StackOverflowError | LinkageError unexpected) {
      terminal.fatal(Fault.describeUnexpected(unexpected));
      status = FAILED;
    }
    return status;
  }

  /** The command that the arguments start with, or else all. Picocli is slow to read each one. */
  private static List<Class<?>> commandsFor(String[] arguments) {
    for (Class<?> command : COMMANDS) {
      if (arguments.length > 0
          && Subcommand.class.isAssignableFrom(command)
          && command.getAnnotation(Command.class).name().equals(arguments[0])) {
        return List.of(command);
      }
    }
    return COMMANDS;
  }

  private static int dispatch(String[] arguments, Terminal terminal) {
    CommandLine line = new CommandLine(new Main());
    commandsFor(arguments).forEach(line::addSubcommand);
    line.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(28)
        .setColorScheme(
            Help.defaultColorScheme(terminal.hasColor() ? Help.Ansi.ON : Help.Ansi.OFF));
    // An expression may start with a minus sign.
    Optional.ofNullable(line.getSubcommands().get("eval"))
        .ifPresent(eval -> eval.setUnmatchedOptionsArePositionalParams(true));
    try {
      CommandLine.ParseResult parsed = line.parseArgs(arguments);
      StringWriter printed = new StringWriter();
      line.setOut(new PrintWriter(printed));
      if (!CommandLine.printHelpIfRequested(parsed)) {
        if (!parsed.hasSubcommand()) {
          terminal.message(
              Terminal.Style.PLAIN, line.getUsageMessage(Help.Ansi.OFF).stripTrailing());
          return BAD_USAGE;
        }
        Object command = parsed.subcommand().commandSpec().userObject();
        if (command instanceof Subcommand action) {
          return action.run(terminal);
        }
        ((Completion) command).run();
      }
      printed.toString().lines().forEach(terminal::data);
      return SUCCESS;
    } catch (ParameterException bad) {
      List<String> nearest =
          bad instanceof UnmatchedArgumentException unmatched
              ? unmatched.getSuggestions()
              : List.of();
      throw new ConfigFault(
          String.valueOf(bad.getMessage()).replaceFirst("\\.$", "")
              + (nearest.isEmpty() ? "." : ". Did you mean '" + nearest.get(0) + "'?")
              + " See '"
              + bad.getCommandLine().getCommandSpec().qualifiedName()
              + " --help'");
    }
  }
}
