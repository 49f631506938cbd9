package io.rowsmith.dev.bench;

import java.util.List;

/** Rowsmith beside Kafka's own transforms and converter, Groovy, and Java written for one table. */
final class PeerBenchmark {
  private static final Stopwatch STOPWATCH = Stopwatch.ofThread(50, 12);
  private static final String CHAIN = "Kafka's chain";
  private static final String HAND = "hand-written Java";
  private static final String CONVERTER = "Kafka's converter";

  private PeerBenchmark() {}

  static void runChains(String filter) {
    Comparison.print(
        List.of(
            beside("Six steps, 20 columns", "six20", "kafka", CHAIN),
            beside("Six steps, 200 columns", "six200", "kafka", CHAIN),
            beside("Six steps, 200 tables in turn", "tables", "kafka", CHAIN),
            beside("Six steps, schemaless with nulls", "schemaless", "kafka", CHAIN),
            beside("Six steps, 20 columns", "six20", "hand", HAND),
            beside("Six steps, 200 columns", "six200", "hand", HAND),
            beside("Six steps, keyed update envelopes", "updates", "hand", HAND)),
        filter,
        STOPWATCH);
  }

  static void runSingles(String filter) {
    Comparison.print(
        List.of(
            beside("RenameColumns", "rename", "kafka", "ReplaceField"),
            beside("DropColumns", "drop", "kafka", "ReplaceField"),
            beside("CastColumns", "cast", "kafka", "Cast"),
            beside("ConvertDate", "date", "kafka", "TimestampConverter"),
            beside("FlattenJson on a Struct", "flatten", "kafka", "Flatten"),
            beside("ComputeColumns, a mask", "mask", "kafka", "MaskField"),
            beside("ComputeColumns, a constant", "constant", "kafka", "InsertField"),
            beside(
                "ComputeColumns, a constant, schemaless",
                "constant-schemaless",
                "kafka",
                "InsertField"),
            beside("Filter of two conditions", "filter", "groovy", "Groovy")),
        filter,
        STOPWATCH);
  }

  static void runConverters(String filter) {
    Comparison.print(
        List.of(
            beside("Writing with schemas", "converter-write", "kafka", CONVERTER),
            beside("Reading with schemas", "converter-read", "kafka", CONVERTER),
            beside("Writing without schemas", "converter-write-bare", "kafka", CONVERTER),
            beside("Reading without schemas", "converter-read-bare", "kafka", CONVERTER)),
        filter,
        STOPWATCH);
  }

  private static Comparison beside(String work, String workload, String side, String peer) {
    return Comparison.ofEqual(
        work,
        Workloads.named(workload + "/rowsmith"),
        peer,
        Workloads.named(workload + "/" + side));
  }
}
