package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.cli.Rowsmith.Run;
import io.rowsmith.dev.stack.Jars;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginPathIT {
  @TempDir Path folder;

  /** Another vendor's transform, with an option that names a class of its own plugin. */
  public static final class Stamp implements Transformation<SourceRecord> {
    private String name;

    @Override
    public ConfigDef config() {
      return new ConfigDef().define("strategy", ConfigDef.Type.CLASS, ConfigDef.Importance.LOW, "");
    }

    @Override
    public void configure(Map<String, ?> options) {
      name = ((Class<?>) config().parse(options).get("strategy")).getName();
    }

    @Override
    public SourceRecord apply(SourceRecord record) {
      return record.newRecord(record.topic(), null, null, null, null, Map.of("by", name), null);
    }

    @Override
    public void close() {}
  }

  @Test
  void anOptionMayNameAClassOfAPlugin() {
    Run run =
        new Rowsmith(folder)
            .file(
                "c.properties",
                "transforms=s\ntransforms.s.type=%1$s\ntransforms.s.strategy=%1$s"
                    .formatted(Stamp.class.getName()))
            .input("{}\n")
            .launch(
                "preview",
                "c.properties",
                "-",
                "-o",
                "jsonl",
                "--plugin-path",
                Path.of("target/test-classes").toAbsolutePath().toString())
            .exits(0);

    assertThat(run.jsonLines().get(0).get("by").asText()).isEqualTo(Stamp.class.getName());
  }

  @Test
  void loadsOtherPluginsFromThePluginPath() {
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .file(
                "c.json",
                "{\"transforms\": \"unwrap\", \"transforms.unwrap.type\": \"io.debezium.transforms.ExtractNewRecordState\"}")
            .input(PreviewTest.event("c", "null", PreviewTest.PAID));

    assertThat(rowsmith.launch("preview", "c.json", "-").exits(2).err()).contains("--plugin-path");
    Run run =
        rowsmith
            .launch(
                "preview",
                "c.json",
                "-",
                "-o",
                "jsonl",
                "--plugin-path",
                Jars.debeziumSource().toString())
            .exits(0);
    assertThat(run.jsonLines().get(0).at("/value/payload/status").asText()).isEqualTo("paid");
  }
}
