package io.rowsmith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentPreviewTest {
  private static final String UPDATE =
      """
      {"topic": "db.club.members", "key": {"id": "{\\"$oid\\": \\"6500000000000000000000aa\\"}"}, "value": {"op": "u", \
      "source": {"connector": "mongodb"}, "before": null, "after": "{\\"at\\": {\\"$date\\": 0}, \\"pets\\": [{\\"chip\\": 5}]}", \
      "updateDescription": {"updatedFields": "{\\"pets.0.chip\\": 5}"}}}
      """;

  @Test
  void showsTheFieldsOfAMongoDbUpdate(@TempDir Path folder) {
    String shown =
        new Rowsmith(folder)
            .file(
                "rules.yaml",
                "tables: {members: {columns: [{source: 'pets[*].chip', drop: true}]}}")
            .file("events.jsonl", UPDATE)
            .run("preview", "rules.yaml", "events.jsonl")
            .exits(0)
            .out();

    assertThat(shown)
        .contains("_id: \"6500000000000000000000aa\"", "at: \"1970-01-01T00:00:00Z\"")
        .containsPattern("- +pets.0.chip: 5")
        .doesNotContain("no row has");
  }
}
