package io.rowsmith.workbench.scan;

import io.rowsmith.type.Json;
import io.rowsmith.type.Kind;
import io.rowsmith.type.Limits;
import io.rowsmith.type.Text;
import io.rowsmith.type.Type;
import io.rowsmith.type.Types;
import io.rowsmith.workbench.scan.ColumnFinding.Confidence;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A column or a part of one, with what has been seen there and in its own parts. */
final class Field {
  /** Past this many parts in a column, keys that name nothing personal are counted together. */
  private static final int MANY_PARTS = 1_000;

  /** Past this many, a new part is counted with the field that holds it. */
  private static final int MOST_PARTS = 2_000;

  private static final int FEWEST_VALUES = 3;
  private static final Pattern FIELD_NAME =
      Pattern.compile("(?!.*\\d{3})[\\p{L}_$@][\\p{L}\\d_ -]{0,63}");

  private final Field column;
  private final List<String> words;
  private final ValueCounts values = new ValueCounts();
  private final Map<String, Field> members = new LinkedHashMap<>();
  private @Nullable Field elements;
  private @Nullable Field otherMembers;
  private @Nullable ValueCounts otherKeys;
  private Type type = Type.ANY;
  private Type scalar = Type.NULL;
  private boolean inSchema;
  private long occurrences;
  private long changes;
  private int lastHash;
  private long objects;
  private int parts;

  Field(String name) {
    column = this;
    words = NameWords.of(name);
  }

  private Field(Field column, List<String> words) {
    this.column = column;
    this.words = words;
    column.parts++;
  }

  List<String> words() {
    return words;
  }

  /** Records the type, and makes its parts known even if no value ever has them. */
  void declare(Type declared) {
    if (declared.kind() == Kind.ANY || declared.kind() == Kind.NULL || declared.equals(type)) {
      return;
    }
    type = declared;
    if (declared.kind() == Kind.ARRAY) {
      elements().declare(declared.element());
    } else if (declared.kind() == Kind.STRUCT) {
      for (Type.Member member : declared.members()) {
        Field field =
            members.computeIfAbsent(member.name(), name -> new Field(column, NameWords.of(name)));
        field.inSchema = true;
        field.declare(member.type());
      }
    } else if (declared.kind() == Kind.MAP && declared.element().kind() == Kind.STRUCT) {
      otherMembers().declare(declared.element());
    }
  }

  void add(@Nullable Object value) {
    add(value, 0);
  }

  private void add(@Nullable Object stored, int depth) {
    // A change event repeats its row, which says nothing new about whether a key is common.
    int hash = Objects.hashCode(stored);
    changes += occurrences++ == 0 || hash != lastHash ? 1 : 0;
    lastHash = hash;
    Object value = Json.opened(stored);
    if (value == null || depth > Limits.DEPTH) {
      return;
    }
    if (value instanceof Map<?, ?> object) {
      objects++;
      object.forEach(
          (key, member) -> member(key == null ? "" : Text.of(key)).add(member, depth + 1));
    } else if (value instanceof List<?> items) {
      items.forEach(
          item -> (elements == null && isFull() ? this : elements()).add(item, depth + 1));
    } else {
      values.add(value);
      scalar = Objects.requireNonNullElse(Types.common(scalar, Types.of(value)), Type.ANY);
    }
  }

  private boolean isFull() {
    return column.parts >= MOST_PARTS;
  }

  private Field elements() {
    if (elements == null) {
      elements = new Field(column, words);
    }
    return elements;
  }

  private Field otherMembers() {
    if (otherMembers == null) {
      otherMembers = new Field(column, words);
    }
    return otherMembers;
  }

  /** Keys that may be data share one field, unless they say what their values are. */
  private Field member(String key) {
    Field member = members.get(key);
    if (member != null) {
      return member;
    }
    boolean fieldName = isFieldName(key);
    if (!fieldName || column.parts >= MANY_PARTS) {
      if (otherKeys == null) {
        otherKeys = new ValueCounts();
      }
      otherKeys.add(key);
    }
    if (!isFull() && key.length() <= ValueShapes.LONGEST) {
      List<String> keyWords = NameWords.of(key);
      if ((fieldName && column.parts < MANY_PARTS) || NameClue.of(keyWords, Owner.NONE) != null) {
        member = new Field(column, keyWords);
        members.put(key, member);
        return member;
      }
    }
    return otherMembers == null && isFull() ? this : otherMembers();
  }

  private static boolean isFieldName(String key) {
    return key.length() <= 64
        && FIELD_NAME.matcher(key).matches()
        && !ValueShapes.is(PersonalData.SECRET, key)
        && !ValueShapes.is(PersonalData.POSTCODE, key)
        && !ValueShapes.is(PersonalData.NAME, key);
  }

  /**
   * Whether a member's key may be shown. One that is made of unknown words could be a user's name,
   * unless most objects have it and its value varies.
   */
  private boolean isShown(String key, Field member) {
    boolean familiar =
        !member.words.isEmpty() && member.words.stream().allMatch(NameWords::isKnown);
    boolean common = member.changes >= FEWEST_VALUES && member.occurrences * 2 > objects;
    return member.inSchema || (isFieldName(key) && (familiar || common));
  }

  ColumnOutline outline(String name) {
    List<ColumnOutline> shown =
        members.entrySet().stream()
            .filter(member -> isShown(member.getKey(), member.getValue()))
            .map(member -> member.getValue().outline(member.getKey()))
            .toList();
    return new ColumnOutline(
        name,
        type,
        scalar,
        shown,
        otherMembers != null || shown.size() < members.size(),
        elements == null ? null : elements.outline("[*]"));
  }

  /** Reports this field and its parts, and returns whether any was personal. */
  boolean judge(String path, Owner owner, BiConsumer<String, Verdict> report) {
    if (members.containsKey("wkb") && owner.subject() != Owner.DataSubject.PLACES) {
      report.accept(
          path, new Verdict(PersonalData.LOCATION, Confidence.MEDIUM, "the type is a geometry"));
      return true;
    }
    boolean found = false;
    Owner inner = owner.enter(words, members.values().stream().map(Field::words));
    for (Map.Entry<String, Field> entry : members.entrySet()) {
      Field member = entry.getValue();
      found |=
          member.judge(
              path + "." + (isShown(entry.getKey(), member) ? entry.getKey() : "*"), inner, report);
    }
    if (otherMembers != null) {
      found |= otherMembers.judge(path + ".*", owner, report);
    }
    if (elements != null) {
      found |= elements.judge(path + "[*]", owner, report);
    }
    Optional<Verdict> verdict = keysVerdict();
    // A field with parts is judged by its name alone only if they show nothing.
    if (values.total() > 0
        || (!found && elements == null && (members.isEmpty() || isEnough(owner)))) {
      Optional<Verdict> keys = verdict;
      verdict = new Evidence(words, owner, type, values).weigh().or(() -> keys);
    }
    verdict.ifPresent(own -> report.accept(path, own));
    return found || verdict.isPresent();
  }

  private boolean isEnough(Owner owner) {
    NameClue clue = NameClue.of(words, owner);
    return clue != null && clue.isEnough();
  }

  private Optional<Verdict> keysVerdict() {
    return Optional.ofNullable(otherKeys)
        .flatMap(keys -> new Evidence(List.of(), Owner.NONE, Type.STRING, keys).weigh())
        .map(
            keys ->
                new Verdict(keys.kind(), keys.confidence(), "among its keys, " + keys.reason()));
  }
}
