package io.rowsmith.dev.bench;

import java.util.List;

/**
 * One comparison of two workloads.
 *
 * @param timeRatio the most that our time may be, over theirs
 * @param bytesRatio the same for the bytes allocated, or infinity
 */
record Goal(
    String work, String ours, String theirs, String beside, double timeRatio, double bytesRatio) {
  private static final String CHAIN = "Kafka's chain";
  private static final String HAND = "hand-written Java";
  private static final String CONVERTER = "Kafka's converter";
  private static final String GROOVY = "Groovy";

  static final List<Goal> ALL =
      List.of(
          new Goal("Six steps, 20 columns", "six20/rowsmith", "six20/kafka", CHAIN, 1 / 6.0, 0.25),
          new Goal(
              "Six steps, 200 columns", "six200/rowsmith", "six200/kafka", CHAIN, 1 / 6.0, 0.25),
          of("Six steps, 20 columns", "six20", "hand", HAND, 1.3),
          of("Six steps, 200 columns", "six200", "hand", HAND, 1.3),
          of("Six steps, 200 tables in turn", "tables", "kafka", CHAIN, 1 / 10.0),
          of("Six steps, keyed update envelopes", "updates", "hand", HAND, 1.3),
          of("Six steps, schemaless with nulls", "schemaless", "kafka", CHAIN, 1 / 3.0),
          of("RenameColumns", "rename", "kafka", "ReplaceField", 1 / 1.1),
          of("DropColumns", "drop", "kafka", "ReplaceField", 1 / 1.1),
          of("CastColumns", "cast", "kafka", "Cast", 1 / 1.1),
          of("ConvertDate", "date", "kafka", "TimestampConverter", 1 / 1.1),
          of("FlattenJson on a Struct", "flatten", "kafka", "Flatten", 1),
          of("ComputeColumns, a mask", "mask", "kafka", "MaskField", 1),
          of("ComputeColumns, a constant", "constant", "kafka", "InsertField", 1),
          of("Filter of two conditions", "filter", "groovy", GROOVY, 1 / 3.0),
          of("Writing JSON with schemas", "converter-write", "kafka", CONVERTER, 1 / 2.5),
          of("Reading JSON with schemas", "converter-read", "kafka", CONVERTER, 1 / 4.0),
          of("Writing JSON without schemas", "converter-write-bare", "kafka", CONVERTER, 1),
          of("Reading JSON without schemas", "converter-read-bare", "kafka", CONVERTER, 1),
          pair("200 columns", "six200/rowsmith", "six20/rowsmith", "20 columns", 10),
          pair("60 steps", "steps/60", "steps/6", "6 steps", 10),
          pair("100,000 lookup entries", "lookup/100000", "lookup/10000", "10,000 entries", 1.1),
          pair("Python, small script", "smallRowsmith", "smallGroovy", GROOVY, 1),
          pair("Python, four modules", "modulesRowsmith", "modulesGroovy", GROOVY, 2),
          pair(
              "Python, a decimal product", "decimalRowsmith", "integerRowsmith", "an integer's", 4),
          pair(
              "Python, a quantized product",
              "quantizeRowsmith",
              "integerRowsmith",
              "an integer's",
              4));

  private static Goal of(
      String work, String workload, String side, String beside, double timeRatio) {
    return pair(work, workload + "/rowsmith", workload + "/" + side, beside, timeRatio);
  }

  private static Goal pair(
      String work, String ours, String theirs, String beside, double timeRatio) {
    return new Goal(work, ours, theirs, beside, timeRatio, Double.POSITIVE_INFINITY);
  }

  /** Whether its sides are methods of {@code PythonBenchmark} rather than {@link Workloads}. */
  boolean isPython() {
    return !ours.contains("/");
  }

  /** Whether both sides do the same work, rather than different amounts of it. */
  boolean givesSameRows() {
    return ours.endsWith("/rowsmith") && !theirs.endsWith("/rowsmith");
  }
}
