package io.rowsmith.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rowsmith.error.DataFault;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.EnvironmentAccess;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.PolyglotAccess;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.io.IOAccess;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/** A GraalPy context that can reach nothing outside itself. It lasts as long as its process. */
final class Sandbox {
  private static final Duration TIME_TO_RESPOND = Duration.ofMillis(500);

  private final Context context;
  private final Watchdog watchdog;
  private final Value importer;
  private final Crossing crossing;
  private final Value running;
  private final List<Value> scripts = new ArrayList<>();
  private boolean spoiled;

  Sandbox(OutputStream printed, Watchdog watchdog) {
    this.watchdog = watchdog;
    Map<String, Object> host = new HashMap<>(Additions.FUNCTIONS);
    host.put("count", (ProxyExecutable) in -> watchdog.count(in[0].asBoolean()));
    host.put("source", (ProxyExecutable) in -> source(in[0].asString()));
    context = newContext(printed);
    importer = context.eval("python", source("start")).execute(ProxyObject.fromMap(host));
    crossing = new Crossing(importer.execute("values"));
    running = importer.execute("running");
  }

  private static Context newContext(OutputStream printed) {
    return Context.newBuilder("python")
        .allowHostAccess(HostAccess.NONE)
        .allowHostClassLookup(name -> false)
        .allowIO(IOAccess.NONE)
        .allowEnvironmentAccess(EnvironmentAccess.NONE)
        .allowPolyglotAccess(PolyglotAccess.NONE)
        .allowNativeAccess(false)
        .allowCreateThread(false)
        .allowCreateProcess(false)
        .allowExperimentalOptions(true)
        .option("python.PosixModuleBackend", "java")
        .option("python.NoAsyncActions", "true")
        .option("python.InitialLocale", "C")
        .option("python.StandardStreamEncoding", "utf-8:backslashreplace")
        .option("python.UnbufferedIO", "true")
        .option("engine.WarnInterpreterOnly", "false")
        .in(InputStream.nullInputStream())
        .out(printed)
        // Python's warnings may quote a row.
        .err(OutputStream.nullOutputStream())
        .logHandler(OutputStream.nullOutputStream())
        .build();
  }

  private static String source(String name) {
    try (InputStream in = Sandbox.class.getResourceAsStream(name + ".py")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  /** What the source's syntax tree shows, or the text that says why it cannot run. */
  Object analyse(String source) {
    Value analysis = importer.execute("analysis");
    try {
      return Objects.requireNonNull(crossing.toPlain(analysis.invokeMember("analyse", source)));
    } catch (PolyglotException | DataFault tooComplex) {
      return "the script is too long or nested too deeply to compile. Split it into shorter statements";
    }
  }

  /** Compiles a script, runs its leading imports, and returns its number. */
  int load(String source, int importLines) {
    scripts.add(running.invokeMember("load", source, importLines));
    return scripts.size() - 1;
  }

  /** Runs a {@linkplain #load loaded} script, from plain values to a plain value. */
  @Nullable Object run(int script, List<?> row) {
    context.enter();
    try {
      Object[] arguments = crossing.toPython(row, 0);
      watchdog.count(true);
      Value result = scripts.get(script).execute(arguments);
      watchdog.count(false);
      return crossing.toPlain(result);
    } catch (PolyglotException escaped) {
      spoiled |= !escaped.isInterrupted();
      throw new DataFault("the Python script " + cause(escaped), escaped.getMessage());
    } finally {
      watchdog.count(false);
      context.leave();
    }
  }

  /** Why a script ended in a way that Python's own exceptions do not cover. */
  private static String cause(PolyglotException escaped) {
    if (escaped.isResourceExhausted()) {
      return "ran out of memory or stack. Have it build less";
    }
    return escaped.isExit() || String.valueOf(escaped.getMessage()).contains("not allowed")
        ? "tried to exit, or to reach a file, a process or a thread, which it may not"
        : "met a fault in GraalPy, which error.values=true shows. Write that line another way";
  }

  /** Whether this context can no longer be trusted with a row. */
  boolean isSpoiled() {
    return spoiled;
  }

  /** Interrupts the running script from another thread, and returns whether it has stopped. */
  boolean interrupt() {
    try {
      context.interrupt(TIME_TO_RESPOND);
      return true;
    } catch (TimeoutException caughtOrInsideABuiltIn) {
      return false;
    }
  }
}
