package io.rowsmith.python;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Runs scripts, one at a time, for any number of threads. Scripts with the same memory share a
 * process, which starts with their first row, and again after anything has ended it.
 */
public final class Interpreter implements AutoCloseable {
  private final Map<Integer, PythonProcess> byMemory = new HashMap<>();
  private boolean closed;

  /**
   * While this is set, a closed interpreter leaves its process to the next one. That suits a tool
   * which configures anew at each keystroke, but not a worker: a script can leave traces in a
   * module.
   */
  public static void keepProcesses(boolean keep) {
    SpareProcess.reuse(keep);
  }

  /**
   * The script's {@code retvalue} for one row.
   *
   * @throws DataFault if the script raises an exception, runs out of memory or loses its process,
   *     or a value has no match on the other side
   * @throws TimeoutException if the script ran too long and was stopped
   * @throws PythonFailure if Python cannot start
   */
  public synchronized @Nullable Object run(Script script, Map<?, ?> row, ScriptBudget budget)
      throws TimeoutException {
    if (closed) {
      throw new PythonFailure("the transform is closed, so it cannot run Python");
    }
    List<?> values = Values.ofRow(row);
    for (int attempt = 1; ; attempt++) {
      try {
        return Results.read(process(budget.memoryMb()).run(script, values, budget.timeout()));
      } catch (PythonProcess.Unavailable notTheRowsFault) {
        if (attempt == 2) {
          throw new PythonFailure(notTheRowsFault.describe());
        }
      }
    }
  }

  private PythonProcess process(int memoryMb) throws PythonProcess.Unavailable {
    PythonProcess process = byMemory.get(memoryMb);
    if (process == null || !process.isAlive()) {
      if (process != null) {
        process.close();
      }
      process = SpareProcess.takeOrStart(memoryMb);
      byMemory.put(memoryMb, process);
    }
    return process;
  }

  @Override
  public synchronized void close() {
    closed = true;
    byMemory.values().forEach(SpareProcess::release);
    byMemory.clear();
  }
}
