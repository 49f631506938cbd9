package io.rowsmith.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The files of a command for which records are optional. */
final class SampleOption {
  @Option(
      names = "--sample",
      paramLabel = "INPUT...",
      hideParamSyntax = true,
      parameterConsumer = FollowingPaths.class,
      description = "Files or folders whose records show the tables' columns and types.")
  private List<Path> paths = new ArrayList<>();

  List<Path> paths() {
    return paths;
  }

  /** Takes all the names that a shell's pattern gives, but never the command's own arguments. */
  static final class FollowingPaths implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> arguments, ArgSpec option, CommandSpec command) {
      if (arguments.isEmpty() || arguments.peek().startsWith("--")) {
        throw new ParameterException(command.commandLine(), "--sample needs a file or folder");
      }
      boolean takesAll =
          command.positionalParameters().stream().noneMatch(own -> own.stringValues().isEmpty());
      List<Path> paths = option.getValue();
      do {
        paths.add(Path.of(arguments.pop()));
      } while (takesAll && !arguments.isEmpty() && !arguments.peek().matches("-.+"));
    }
  }
}
