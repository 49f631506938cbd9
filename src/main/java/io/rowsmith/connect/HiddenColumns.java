package io.rowsmith.connect;

import static io.rowsmith.connect.schema.Containers.names;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.rowsmith.bind.Step;
import io.rowsmith.error.Suggestions;
import io.rowsmith.plan.Plan;
import io.rowsmith.plan.TableInput;
import io.rowsmith.rule.Rule;
import io.rowsmith.rule.RuleTrait;
import io.rowsmith.type.Limits;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Tells which columns of a rejected record may be hidden. The rules that would have caught a slip
 * never ran on it, so what only looks like a hidden column counts as one.
 *
 * @param plan that of every rule from the rejecting transform on
 * @param latest this transform's rules, whether they surely apply or not
 * @param doubtful those of them that may not
 * @param earlier the plan up to another plugin's transform, which may have renamed what that
 *     renamed
 */
record HiddenColumns(
    Plan.Summary plan, List<Rule> latest, List<Rule> doubtful, Plan.@Nullable Summary earlier) {

  boolean includes(String name, List<Object> values) {
    return plan.hides(name)
        || latest.stream().anyMatch(HiddenColumns::stopsTable)
        || isDoubtful(name)
        || (earlier != null
            && !name.equals(earlier.outputName(name))
            && latest.stream().anyMatch(rule -> !rule.step().hides().isEmpty()))
        || (!plan.tableInput().hasSchema() && (resemblesHidden(name) || holdsHidden(values, 0)))
        || (name.startsWith("__") && resemblesHidden(name.replaceFirst("^__(before|after)_", "")));
  }

  /** Whether a rule lets no record of the table out. */
  private static boolean stopsTable(Rule rule) {
    return rule.is(RuleTrait.DROPS_UNLISTED_TABLE)
        || rule.is(RuleTrait.REFUSES_UNLISTED_TABLE)
        || rule.step() instanceof Step.Failing;
  }

  private boolean isDoubtful(String name) {
    return doubtful.stream().anyMatch(rule -> rule.step().hides().mayReach(name));
  }

  private boolean resemblesHidden(String name) {
    return Stream.of(name, requireNonNullElse(plan.outputName(name), name))
        .anyMatch(each -> latest.stream().anyMatch(rule -> rule.step().hides().resembles(each)));
  }

  /** Tools that put the row one level down name a key's column without that level. */
  private boolean endsHiddenPath(String name) {
    String last = Suggestions.fold(name.substring(name.lastIndexOf('.') + 1));
    return !plan.tableInput().hasSchema()
        && plan.tableInput().kind() == TableInput.Wrapping.PLAIN
        && latest.stream()
            .flatMap(rule -> rule.step().hides().named().stream())
            .anyMatch(
                path ->
                    path.size() > 1
                        && Suggestions.fold(path.join(path.size() - 1, path.size())).equals(last));
  }

  private boolean holdsHidden(@Nullable Object value, int depth) {
    return depth > Limits.DEPTH
        || (value instanceof Map<?, ?> map
            ? names(map).stream().anyMatch(this::resemblesHidden)
                || holdsHidden(map.values(), depth)
            : value instanceof Collection<?> items
                && items.stream().anyMatch(item -> holdsHidden(item, depth + 1)));
  }

  /** Whether the key or the headers may hold a hidden value where no rule is sure to reach it. */
  boolean showsIn(@Nullable Object key, Map<String, List<Object>> removed) {
    if ((plan.failure() != null && plan.hidesAnything())
        || removed.keySet().stream().anyMatch(name -> !plan.hides(name))) {
      return true;
    }
    if (key == null || key instanceof Struct || key instanceof Map) {
      return names(key).stream()
          .anyMatch(
              name -> isDoubtful(name) || (!removed.containsKey(name) && endsHiddenPath(name)));
    }
    String text = key instanceof byte[] bytes ? new String(bytes, UTF_8) : key.toString();
    return latest.stream().allMatch(rule -> rule.commonOptions().keyColumn() == null)
        && removed.values().stream()
            .flatMap(List::stream)
            .map(Object::toString)
            .anyMatch(
                value -> text.equals(value) || (text.startsWith("{") && text.contains(value)));
  }
}
