package io.rowsmith.cli;

import static io.rowsmith.cli.Rowsmith.json;
import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.cli.Rowsmith.Run;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportImportTest {
  @TempDir Path folder;

  @Test
  void aRoundTripGivesTheSameResultsAndWritesNoSecret() {
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .file("codes/status.csv", "from;to\nA;Actif \u00e9\n007;NO\n")
            .file(
                "chain.json",
                """
                {"transforms": "rename,compute,hash,status,keep",
                 "transforms.rename.type": "RenameColumns", "transforms.rename.renames": "mail:email",
                 "transforms.compute.type": "ComputeColumns", "transforms.compute.tables": "people",
                 "transforms.compute.expressions": "domain = split_part(email, '@', 2);\\n slash = '\\\\'",
                 "transforms.hash.type": "HashColumns", "transforms.hash.columns": "email", "transforms.hash.secret": "hush",
                 "transforms.status.type": "MapValues", "transforms.status.columns": "status",
                 "transforms.status.mapping.file": "codes/status.csv", "transforms.status.on.error": "null",
                 "transforms.keep.type": "FilterRows",
                 "transforms.keep.conditions": "[{\\"column\\": \\"id\\", \\"op\\": \\"in\\", \\"value\\": [\\"1\\", \\"2\\", \\"3\\"]}]"}
                """)
            .file(
                "people.csv",
                "id,mail,status\n1,a@example.com,A\n2,b@example.org,007\n3,,Z\n4,d@example.com,A\n");
    String expected =
        rowsmith.run("preview", "chain.json", "people.csv", "-o", "jsonl").exits(0).out();
    assertThat(expected).hasLineCount(3).contains("Actif \u00e9", "\"NO\"");

    Run exported = rowsmith.run("export", "chain.json", "--format", "yaml").exits(0);
    assertThat(exported.out() + exported.err()).doesNotContain("hush").contains("without a schema");
    rowsmith.file("elsewhere/p.yaml", exported.out());
    assertThat(rowsmith.run("preview", "elsewhere/p.yaml", "people.csv").exits(0).err())
        .contains("a stand-in", "ROWSMITH_SECRET");
    rowsmith.variable("ROWSMITH_SECRET", "hush");
    assertThat(rowsmith.run("preview", "elsewhere/p.yaml", "people.csv", "-o", "jsonl").out())
        .isEqualTo(expected);

    String imported =
        rowsmith.run("import", "elsewhere/p.yaml", "--format", "properties").exits(0).out();
    assertThat(imported)
        .startsWith("transforms=renameColumns,computeColumns,hashColumns,mapValues,filterRows\n")
        .doesNotContain("hush")
        .matches("\\p{ASCII}*");
    assertThat(
            rowsmith
                .file("again.properties", imported)
                .run("preview", "again.properties", "people.csv", "-o", "jsonl")
                .out())
        .isEqualTo(expected);
  }

  @Test
  void importsAFileWithStagesAsOnePipelineThatNoWorkerCanMisread() {
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .file("rules/status.json", "{\"A\": 1.50}")
            .file(
                "rules/p.yaml",
                """
                lookups: {status: {mapping.file: status.json}}
                tables:
                  '*':
                    computed: {note: "'${env:HOME}'"}
                    steps: [{type: MapValues, columns: status, lookup: status}]
                """);

    String imported = rowsmith.run("import", "rules/p.yaml").exits(0).out();

    assertThat(json(imported).get("transforms.pipeline.type").asText())
        .isEqualTo("io.rowsmith.transforms.Pipeline");
    assertThat(
            rowsmith
                .file("c.json", imported)
                .input("{\"status\": \"A\"}")
                .run("preview", "c.json", "-", "-o", "jsonl")
                .out())
        .isEqualTo("{\"status\":\"1.50\",\"note\":\"${env:HOME}\"}\n");
  }

  @Test
  void saysWhatCannotBeExported() {
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .file(
                "c.properties",
                """
                transforms=a,b,valid,route
                transforms.a.type=HashColumns
                transforms.a.columns=x
                transforms.a.secret=hush
                transforms.a.predicate=only
                transforms.b.type=HashColumns
                transforms.b.columns=y
                transforms.b.algorithm=SHA-256
                transforms.valid.type=ValidateRows
                transforms.valid.required=x
                transforms.valid.on.error=reject
                transforms.valid.reject.data=raw
                transforms.valid.reject.topic=rejected
                transforms.route.type=org.apache.kafka.connect.transforms.RegexRouter
                transforms.route.regex=.*
                transforms.route.replacement=all
                predicates=only
                predicates.only.type=org.apache.kafka.connect.transforms.predicates.TopicNameMatches
                predicates.only.pattern=a
                """);

    Run refused = rowsmith.run("export", "c.properties").exits(2);
    assertThat(refused.out()).isEmpty();
    assertThat(refused.err())
        .contains(
            "has the predicate only",
            "route (RegexRouter) is not a Rowsmith transform",
            "one secret",
            "before its first step")
        .doesNotContain("hush");
    Run forced = rowsmith.run("export", "c.properties", "--force").exits(0);
    assertThat(json(forced.out()).at("/tables/*/steps")).hasSize(3);
    assertThat(forced.err()).contains("warning: route (RegexRouter)");
  }

  @Test
  void anImportStillHidesTheFlattenedColumnsThatAGlobMatches() {
    Rowsmith rowsmith =
        new Rowsmith(folder)
            .file(
                "p.yaml",
                """
                tables:
                  '*':
                    columns:
                      - {source: '*ssn', drop: true}
                      - {source: '*mail', hash: {algorithm: MD5}}
                      - {source: doc, flatten: {delimiter: _}}
                    steps: [{type: RenameColumns, renames: 'id:key'}]
                """)
            .file(
                "rows.jsonl",
                "{\"id\": 1, \"doc\": {\"ssn\": \"078-05\", \"mail\": \"abc\", \"plan\": \"gold\"}}");

    rowsmith.file("c.json", rowsmith.run("import", "p.yaml").exits(0).out());

    assertThat(json(rowsmith.run("preview", "c.json", "rows.jsonl", "-o", "jsonl").exits(0).out()))
        .isEqualTo(
            json(
                "{\"key\": 1, \"doc_mail\": \"900150983cd24fb0d6963f7d28e17f72\", \"doc_plan\": \"gold\"}"));
  }

  @Test
  void inlinesFilesWhereverAnOptionNamesOneAndNowhereElse() {
    String imported =
        new Rowsmith(folder)
            .file("maps/codes.csv", "from,to\nA,Active\n")
            .file(
                "maps/list.yaml",
                "- {source: s, type: value-mapping, args: {mapping.file: codes.csv}}")
            .file(
                "p.yaml",
                """
                lookups: {unused: {mapping.file: maps/codes.csv}}
                tables:
                  mapping:
                    steps:
                      - {type: MapValues, columns: t, mapping: {script.file: data}}
                      - {type: MapColumns, mappings.file: maps/list.yaml}
                """)
            .run("import", "p.yaml")
            .exits(0)
            .out();

    assertThat(json(imported).get("transforms.pipeline.pipeline").asText())
        .contains(
            "\"unused\":{\"mapping\":{\"A\":\"Active\"}}",
            "\"args\":{\"mapping\":{\"A\":\"Active\"}}",
            "{\"script.file\":\"data\"}")
        .doesNotContain("maps/");
  }
}
