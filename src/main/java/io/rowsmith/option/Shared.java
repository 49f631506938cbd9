package io.rowsmith.option;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Fault;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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

  Path resolve(String file) {
    try {
      return folder.resolve(file);
    } catch (InvalidPathException invalid) {
      throw new ConfigFault("it is not a path: " + invalid.getReason());
    }
  }

  /** The same for the steps that are written in a file, if they are. */
  public Shared inFile(@Nullable Path file) {
    return file == null ? this : new Shared(startedAt, file.resolveSibling(""), lookups, made);
  }

  public Shared withLookups(Map<String, Map<String, OptionValue>> named) {
    return new Shared(startedAt, folder, named, made);
  }

  /** Reads an option that every step inherits, such as a keyset, once for them all. */
  public static <T> Option.OptionReader<T> parsedOnce(Class<T> kind, Function<String, T> parser) {
    return (value, others) ->
        others.shared().once(kind, value.text(), () -> parser.apply(value.text()));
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
