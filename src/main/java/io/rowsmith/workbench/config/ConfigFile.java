package io.rowsmith.workbench.config;

import io.rowsmith.document.Document;
import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Fault;
import io.rowsmith.error.Location;
import io.rowsmith.transforms.Pipeline;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A configuration's text, and the connector properties that it gives. A pipeline file stands for a
 * connector with one transform.
 */
public record ConfigFile(Path path, String text, ConfigForm form, Map<String, String> properties) {

  /** How the file is written. */
  public enum ConfigForm {
    DOCUMENT,
    PROPERTIES,
    PIPELINE
  }

  private static final String CONNECTOR_PROPERTY = "connector\\.class|transforms(\\..*)?";
  private static final Pattern PROPERTY_LINE =
      Pattern.compile(
          "^[ \\t]*(transforms|connector\\.class)[ \\t]*=",
          Pattern.MULTILINE | Pattern.CASE_INSENSITIVE);

  /** A connector without transforms. */
  public static final ConfigFile NONE =
      new ConfigFile(Path.of(""), "", ConfigForm.DOCUMENT, Map.of());

  public static ConfigFile read(Path path) {
    return UserFiles.parse(path, text -> parse(path, text));
  }

  /**
   * Text that need not be saved. The path names it, and is where the files that it names are
   * sought.
   */
  public static ConfigFile of(Path path, String text) {
    try {
      return parse(path, text);
    } catch (Fault fault) {
      throw fault.within(Location.inFile(path.toString()));
    }
  }

  private static ConfigFile parse(Path path, String text) {
    String name = path.toString().toLowerCase(Locale.ROOT);
    if (name.endsWith(".properties")
        || (!name.matches(".*\\.(json|ya?ml)") && PROPERTY_LINE.matcher(text).find())) {
      return connector(path, text, ConfigForm.PROPERTIES, UserFiles.properties(text));
    }
    Document root = Document.jsonOrYaml(text);
    if (root.entries().containsKey("cases")) {
      throw new ConfigFault("this is a test file. Run it with 'rowsmith test'");
    }
    if (root.entries().containsKey("spec")) {
      // Strimzi's KafkaConnector resource.
      Document spec = root.required("spec");
      Map<String, String> properties = spec.required("config").texts();
      properties.putIfAbsent("connector.class", spec.required("class").text());
      return connector(path, text, ConfigForm.DOCUMENT, properties);
    }
    Map<String, String> properties = root.entries().getOrDefault("config", root).texts();
    if (root.entries().containsKey("config")
        || properties.keySet().stream().anyMatch(ConfigFile::belongsToConnector)) {
      Document connectorName = root.entries().get("name");
      if (connectorName != null) {
        properties.putIfAbsent("name", connectorName.text());
      }
      return connector(path, text, ConfigForm.DOCUMENT, properties);
    }
    return pipeline(path, text, root);
  }

  private static ConfigFile pipeline(Path path, String text, Document root) {
    Map<String, String> properties = new LinkedHashMap<>();
    properties.put("transforms", "pipeline");
    properties.put("transforms.pipeline.type", Pipeline.class.getName());
    properties.put("transforms.pipeline.pipeline.file", path.toString());
    Document keyed = root.entries().get("keyed.hashes");
    if (keyed != null && keyed.flag()) {
      properties.put("transforms.pipeline.secret", Credential.SECRET.placeholder());
    }
    return new ConfigFile(path, text, ConfigForm.PIPELINE, properties);
  }

  private static boolean belongsToConnector(String name) {
    return name.toLowerCase(Locale.ROOT).matches(CONNECTOR_PROPERTY);
  }

  private static ConfigFile connector(
      Path path, String text, ConfigForm form, Map<String, String> properties) {
    if (properties.keySet().stream().noneMatch(ConfigFile::belongsToConnector)) {
      throw new ConfigFault(
          "it sets neither 'transforms' nor 'connector.class', so it is not a connector's configuration");
    }
    for (String name : properties.keySet()) {
      if (belongsToConnector(name) && !name.matches(CONNECTOR_PROPERTY)) {
        throw new ConfigFault(
            "a worker would ignore '" + name + "'. Property names are case-sensitive");
      }
    }
    return new ConfigFile(path, text, form, properties);
  }

  /**
   * Where a file that an option names is on this machine. A worker's path seldom exists here, so
   * the longest tail of it that exists in this file's folder stands in.
   */
  public Path locate(String named) {
    Path wanted;
    try {
      wanted = Path.of(named.trim());
    } catch (InvalidPathException invalid) {
      throw new ConfigFault("'" + named + "' is not a path: " + invalid.getReason());
    }
    for (int i = 0; i < wanted.getNameCount() && !Files.exists(wanted); i++) {
      Path beside = path.resolveSibling(wanted.subpath(i, wanted.getNameCount()));
      if (Files.isRegularFile(beside)) {
        return beside;
      }
    }
    return wanted;
  }
}
