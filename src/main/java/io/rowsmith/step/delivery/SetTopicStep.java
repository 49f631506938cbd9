package io.rowsmith.step.delivery;

import io.rowsmith.bind.Step;
import io.rowsmith.bind.TableEditor;
import io.rowsmith.bind.delivery.TopicTemplate;
import io.rowsmith.function.Definition;
import io.rowsmith.option.Common;
import io.rowsmith.option.Option;
import io.rowsmith.option.StepType;
import io.rowsmith.rule.ColumnList;
import io.rowsmith.rule.Phrase;
import io.rowsmith.rule.RuleTrait;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sends records to another topic. */
public record SetTopicStep(TopicTemplate template, boolean fullBeforeImages) implements Step {
  private static final Option<TopicTemplate> TOPIC =
      Option.of(
              "topic",
              Option.Form.TEXT,
              "The new topic, as text with expressions in braces, such as `dw_{snake_case(table())}` or `orders_{region}`.")
          .mandatory()
          .readWith((value, others) -> TopicTemplate.parse(value.text(), others.environment()));
  static final Option<Boolean> BEFORE_IMAGES =
      Common.fullBeforeImages(
          "Set `full` if the database logs whole rows, as with `REPLICA IDENTITY FULL`. The rule may then read columns outside the key. If it does, tombstones are dropped, and an update that would move its row is a data error.");
  public static final StepType TYPE =
      new StepType(
          "SetTopic",
          "Sends records to a topic that is named after their table or their values.",
          List.of(TOPIC, BEFORE_IMAGES, Common.SECRET),
          options -> new SetTopicStep(options.get(TOPIC), options.get(BEFORE_IMAGES)));

  @Override
  public String kind() {
    return "Route";
  }

  @Override
  public Set<RuleTrait> traits() {
    return template.parts().stream().anyMatch(part -> part.calls(Definition.Trait.USES_SECRET))
        ? Set.of(RuleTrait.ROUTES, RuleTrait.USES_SECRET)
        : Set.of(RuleTrait.ROUTES);
  }

  @Override
  public ColumnList reads() {
    return ColumnList.of(template.columns());
  }

  @Override
  public String subject() {
    return "";
  }

  @Override
  public String topic() {
    return template.text();
  }

  @Override
  public @Nullable String topicFor(String topic) {
    return template.topicFor(topic);
  }

  @Override
  public List<Phrase> rowFacts() {
    return List.of(new Phrase("Records go to the topic ", topic(), ""));
  }

  @Override
  public @Nullable Phrase onNull() {
    return reads().isEmpty()
        ? null
        : Phrase.of("Is a data error, unless the expression handles it");
  }

  @Override
  public void bind(TableEditor editor) {
    editor.route(template, fullBeforeImages);
  }
}
