package io.rowsmith.workbench.scan;

import io.rowsmith.workbench.scan.Finding.Confidence;

/** A {@link Finding} without its place. */
record Verdict(PersonalData kind, Confidence confidence, String reason) {}
