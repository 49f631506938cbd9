package io.rowsmith.workbench.config;

import io.rowsmith.error.ConfigFault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds classes as a worker does: among Kafka's and Rowsmith's own, and then in each plugin of the
 * plugin path, which has a class loader to itself.
 */
public final class Plugins {
  private final List<ClassLoader> loaders =
      new ArrayList<>(List.of(Plugins.class.getClassLoader()));

  private final ClassLoader combined =
      new ClassLoader(Plugins.class.getClassLoader()) {
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
          for (ClassLoader loader : loaders) {
            try {
              return loader.loadClass(name);
            } catch (ClassNotFoundException expected) {
              // Another plugin may have it.
            }
          }
          throw new ClassNotFoundException(name);
        }
      };

  /** Each entry is a jar, a plugin's folder, or a folder of plugins. */
  public Plugins(List<Path> pluginPath) {
    for (Path entry : pluginPath) {
      if (!Files.exists(entry)) {
        throw new ConfigFault("--plugin-path: there is no file or folder " + entry);
      }
      try {
        add(entry, 1);
        if (Files.isDirectory(entry)) {
          try (Stream<Path> children = Files.list(entry)) {
            for (Path plugin : children.filter(Files::isDirectory).sorted().toList()) {
              add(plugin, Integer.MAX_VALUE);
            }
          }
        }
      } catch (IOException | UncheckedIOException unreadable) {
        throw UserFiles.unsearchable(entry, unreadable);
      }
    }
  }

  /**
   * Sees the classes of every plugin. Kafka looks in the thread's context loader for a class that
   * an option or a client property names, such as a SASL login module.
   */
  public ClassLoader loader() {
    return combined;
  }

  /** The implementations that the command and each plugin declare, such as JDBC drivers. */
  public <T> List<T> services(Class<T> kind) {
    Map<Class<?>, T> found = new LinkedHashMap<>();
    try {
      for (ClassLoader loader : loaders) {
        ServiceLoader.load(kind, loader)
            .forEach(service -> found.putIfAbsent(service.getClass(), service));
      }
    } catch (ServiceConfigurationError | LinkageError incomplete) {
      throw new ConfigFault(
          "--plugin-path: a "
              + kind.getSimpleName()
              + " cannot be loaded ("
              + incomplete
              + "). Put all of its jars in one folder");
    }
    return List.copyOf(found.values());
  }

  private void add(Path plugin, int depth) throws IOException {
    List<URL> urls = new ArrayList<>(List.of(plugin.toUri().toURL()));
    try (Stream<Path> files = Files.walk(plugin.toRealPath(), depth)) {
      for (Path jar : files.filter(file -> file.toString().endsWith(".jar")).sorted().toList()) {
        urls.add(jar.toUri().toURL());
      }
    }
    loaders.add(new URLClassLoader(urls.toArray(URL[]::new), Plugins.class.getClassLoader()));
  }

  /** A new instance, or null if there is no such class. A simple name is sought in the packages. */
  public <T> @Nullable T create(String name, Class<T> kind, String... packages) {
    List<String> names =
        name.contains(".")
            ? List.of(name)
            : Arrays.stream(packages).map(prefix -> prefix + name).toList();
    for (String candidate : names) {
      try {
        return Class.forName(candidate, true, combined)
            .asSubclass(kind)
            .getConstructor()
            .newInstance();
      } catch (ClassNotFoundException expected) {
        // Another package may have it.
      } catch (ClassCastException otherKind) {
        throw new ConfigFault(name + " is not a " + kind.getSimpleName());
      } catch (ReflectiveOperationException abstractClass) {
        throw new ConfigFault(
            name + " cannot be created. If it has the variants $Key and $Value, name one of them");
      } catch (LinkageError incomplete) {
        throw new ConfigFault(
            name
                + " cannot be loaded ("
                + incomplete
                + "). Put all of its plugin's jars in one folder");
      }
    }
    return null;
  }
}
