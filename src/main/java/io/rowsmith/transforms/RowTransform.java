package io.rowsmith.transforms;

import static java.util.Objects.requireNonNull;

import io.rowsmith.bind.Program;
import io.rowsmith.connect.Engine;
import io.rowsmith.connect.metrics.Metrics;
import io.rowsmith.connect.metrics.Observer;
import io.rowsmith.option.TransformType;
import io.rowsmith.pipeline.TransformTypes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.components.Versioned;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.jspecify.annotations.Nullable;

/**
 * What every Rowsmith transform is to a worker. Once configured, it is safe for any number of
 * threads. Each subclass has the name of its {@link TransformType}.
 */
public abstract class RowTransform<R extends ConnectRecord<R>>
    implements Transformation<R>, Versioned {
  private static final String VERSION = readVersion();

  private final TransformType type = TransformTypes.named(getClass().getSimpleName());
  private volatile @Nullable Engine engine;

  RowTransform() {}

  private static String readVersion() {
    try (InputStream file =
        RowTransform.class.getResourceAsStream("/io/rowsmith/version.properties")) {
      Properties properties = new Properties();
      properties.load(file);
      return requireNonNull(properties.getProperty("version"));
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  @Override
  public final void configure(Map<String, ?> options) {
    configure(options, new Metrics(type.name()));
  }

  /** Configures the transform to report to an observer rather than to JMX and the log. */
  public final void configure(Map<String, ?> options, Observer observer) {
    configure(options, observer, Path.of(""));
  }

  /** The same, where the relative paths of files start at a folder. */
  public final void configure(Map<String, ?> options, Observer observer, Path folder) {
    Program program = type.configure(options, folder);
    observer.configured(program);
    Engine configured = new Engine(type.name(), program, observer);
    close();
    engine = configured;
  }

  @Override
  public final @Nullable R apply(R record) {
    return requireNonNull(engine, "the transform is not configured").apply(record);
  }

  @Override
  public final ConfigDef config() {
    return type.configDef();
  }

  @Override
  public final String version() {
    return VERSION;
  }

  @Override
  public final void close() {
    Engine running = engine;
    if (running != null) {
      running.close();
    }
  }
}
