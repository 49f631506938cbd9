package io.rowsmith.option;

import io.rowsmith.error.Fault;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * What the steps of one transform share.
 *
 * @param folder where relative paths start
 * @param lookups a pipeline file's named sets of options
 * @param made what {@link #once} has made, or the fault that it met
 */
public record Shared(
    Instant startedAt,
    Path folder,
    Map<String, Map<String, OptionValue>> lookups,
    Map<List<Object>, Object> made) {
  static Shared start(Path folder) {
    return new Shared(Instant.now(), folder, Map.of(), new ConcurrentHashMap<>());
  }

  /** The same for the steps that are written in the file that an option names, if it is given. */
  public Shared inFile(Options options, Option file) {
    return options.has(file)
        ? new Shared(startedAt, options.path(file).resolveSibling(""), lookups, made)
        : this;
  }

  public Shared withLookups(Map<String, Map<String, OptionValue>> named) {
    return new Shared(startedAt, folder, named, made);
  }

  /** Makes a thing once for each key, so that 200 tables that use one mapping hold it once. */
  public <T> T once(Class<T> kind, Object key, Supplier<T> maker) {
    Object result =
        made.computeIfAbsent(
            List.of(kind, key),
            first -> {
              try {
                return maker.get();
              } catch (Fault fault) {
                return fault;
              }
            });
    if (result instanceof Fault fault) {
      throw fault;
    }
    return kind.cast(result);
  }
}
