package io.rowsmith.workbench.scan;

import io.rowsmith.workbench.scan.ColumnFinding.Confidence;

/** A {@link ColumnFinding} without its place. */
record Verdict(PersonalData kind, Confidence confidence, String reason) {}
