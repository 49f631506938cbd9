package io.rowsmith.workbench.suite;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.error.Location;
import io.rowsmith.workbench.config.Credential;
import io.rowsmith.workbench.run.Chain;
import io.rowsmith.workbench.run.Diff.DiffLine;
import io.rowsmith.workbench.run.Result;
import io.rowsmith.workbench.sample.JsonRecords;
import io.rowsmith.workbench.sample.SampleListener;
import java.util.ArrayList;
import java.util.List;

/**
 * How one case fared under one configuration.
 *
 * @param differences empty if it passed
 */
public record CaseResult(TestCase testCase, Result result, List<DiffLine> differences, long nanos) {
  /** Runs a file's cases in order through one chain, as one task would see them. */
  public static List<CaseResult> run(TestFile file, Chain chain, SampleListener listener) {
    JsonRecords json =
        new JsonRecords(chain.configuration(), loss -> listener.warning(file.path() + ", " + loss));
    for (Credential lacking : Credential.values()) {
      if (chain.lacks(lacking)) {
        String value =
            lacking == Credential.SECRET
                ? "test-secret}"
                : "...}, with a keyset that is made for tests";
        listener.note(
            "%s gives no %s, so its %s use a stand-in. To test their values, add set: {%s: %s"
                .formatted(
                    file.path(), lacking.option(), lacking.results(), lacking.option(), value));
      }
    }
    List<CaseResult> verdicts = new ArrayList<>();
    try {
      for (TestCase testCase : file.cases()) {
        long start = System.nanoTime();
        Result result = chain.apply(testCase.input().record(chain, json));
        List<DiffLine> differences = testCase.expectation().differences(result);
        verdicts.add(new CaseResult(testCase, result, differences, System.nanoTime() - start));
      }
    } catch (ConfigFault malformed) {
      throw malformed.within(Location.inFile(file.path().toString()));
    }
    if (chain.namedTables().size() == 1
        && !file.cases().stream().allMatch(one -> one.input().namesTopic())) {
      listener.note(
          file.path()
              + " has no 'topic', so its rows get the name in the rules, "
              + CaseInput.defaultTopic(chain)
              + ", even if that is misspelt. Add 'topic' with the name that it has in Kafka");
    }
    return verdicts;
  }

  public boolean passed() {
    return differences.isEmpty();
  }
}
