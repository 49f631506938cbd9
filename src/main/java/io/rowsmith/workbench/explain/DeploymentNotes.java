package io.rowsmith.workbench.explain;

import io.rowsmith.option.Option;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.workbench.check.Finding;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.config.TransformConfig;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.RunningTransform;
import io.rowsmith.workbench.run.WrittenRule;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Writes what the workers need, and what to know before the rules go live. */
record DeploymentNotes(Markdown out, Chain chain) {
  void write() {
    List<String> notes = new ArrayList<>();

    notes.add(
        "Install Rowsmith in the plugin path of every worker. "
            + (chain.has(RuleTrait.NEEDS_PYTHON)
                ? "The scripts need the full archive, with Python."
                : "The slim archive, without Python, is enough."));
    Set<String> files = new LinkedHashSet<>();
    for (RunningTransform transform : chain.transforms()) {
      TransformConfig config = transform.config();
      config.options().keySet().stream()
          .filter(option -> config.form(option) == Option.Form.FILE)
          .forEach(option -> files.add(config.options().getOrDefault(option, "")));
      if (transform.lacks(Credential.SECRET)
          || (config.type() != null && config.options().containsKey(Credential.SECRET.option()))) {
        notes.add(
            out.text(config.title())
                + " needs its secret. With another secret every hash changes, so keep it for the life of the data.");
      }
      if (transform.uses(Credential.KEYSET)) {
        notes.add(
            out.text(config.title())
                + " needs its keyset. Whoever has that can read the encrypted columns, and without it nobody can."
                + (transform.lacks(Credential.KEYSET)
                    ? " It was not at hand for this document, so a column that is called deterministic here may be randomised."
                    : ""));
      }
    }
    Stream.concat(chain.rules().stream().map(WrittenRule::rule), chain.parts().stream())
        .flatMap(rule -> rule.files().stream())
        .forEach(file -> files.add(file.toString()));
    if (!files.isEmpty()) {
      List<String> names =
          files.stream().map(file -> file.substring(file.lastIndexOf('/') + 1)).distinct().toList();
      notes.add("Every worker needs " + out.codes(names) + ". Files are read when a task starts.");
    }
    if (chain.has(RuleTrait.FILTERS)) {
      notes.add(
          "A row that leaves a filter is deleted downstream, so the keys of excluded rows can be seen in deletes and tombstones.");
    }
    for (Finding finding : Finding.in(chain)) {
      if (!finding.id().equals("stand-in")) {
        notes.add((finding.warning() ? "**Warning:** " : "") + out.text(finding.text()) + ".");
      }
    }
    out.heading(2, "Notes for deployment");
    out.list(notes);
  }
}
