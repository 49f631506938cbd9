package io.rowsmith.editor;

import static java.util.Objects.requireNonNullElse;

import io.rowsmith.document.Document;
import io.rowsmith.document.DocumentEditor;
import io.rowsmith.function.Op;
import io.rowsmith.pipeline.editing.Catalog;
import io.rowsmith.pipeline.editing.RuleEdits;
import io.rowsmith.workbench.edit.CaseFile;
import io.rowsmith.workbench.edit.ColumnProfile;
import io.rowsmith.workbench.edit.ConnectorText;
import io.rowsmith.workbench.edit.EditSession;
import io.rowsmith.workbench.edit.EditedTable;
import io.rowsmith.workbench.edit.MappingList;
import io.rowsmith.workbench.edit.NamedText;
import io.rowsmith.workbench.edit.RowPage;
import io.rowsmith.workbench.edit.TableList;
import io.rowsmith.workbench.edit.TableView;
import io.rowsmith.workbench.edit.Tryout;
import io.rowsmith.workbench.edit.ValueTrace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the page can ask, each by the name that ends its address. */
final class Calls {
  private static final int MOST_ROWS = 1_000;
  private static final int MOST_COLUMNS = 5_000;

  private final EditSession session;

  Calls(EditSession session) {
    this.session = session;
  }

  Object answer(String name, Arguments given) {
    return switch (name) {
      // These two need not wait for a slow rule.
      case "disk" -> Map.of("revision", session.file().revision());
      case "catalog" -> Catalog.read();
      case "tables" -> TableList.of(session, given.text("text"));
      default -> session.answer(() -> inTurn(name, given));
    };
  }

  private Object inTurn(String name, Arguments given) {
    return switch (name) {
      case "session" -> session.start();
      case "edit" -> edit(given);

      case "view" -> view(given);
      case "trace" -> ValueTrace.of(sampled(given), given.number("row", 0), given.text("column"));
      case "try" ->
          Tryout.of(
              table(given),
              given.number("row", 0),
              requireNonNullElse(given.op(), Op.CREATE),
              given.texts("changes"));
      case "column" ->
          ColumnProfile.of(sampled(given), given.text("column"), given.textOrNull("rule"));
      case "pairs" -> Map.of("pairs", NamedText.pairs(given.pasted("pasted")));
      case "samples" ->
          session.upload(
              given.text("text"),
              requireNonNullElse(given.textOrNull("name"), "pasted"),
              given.text("content"),
              given.textOrNull("table"),
              given.list("key").stream().map(Document::text).toList());
      case "mappings" -> MappingList.of(table(given));
      case "importConnector" ->
          ConnectorText.imported(given.pasted("content"), session.file().path());
      case "connector" -> session.connector(given.text("text"));
      case "specification" ->
          Map.of("markdown", session.specification(given.text("text")), "name", "specification.md");
      case "diff" -> session.changes(given.text("text"));
      case "save" -> Map.of("revision", session.save(given.text("text"), given.text("revision")));
      case "saveTest" -> saveTest(given);
      default -> throw new Refusal(404, "the editor has no such call");
    };
  }

  private EditedTable table(Arguments given) {
    return new EditedTable(session.trials().whole(given.text("text")), given.text("table"));
  }

  /** The same at less cost, for a call that runs only the table's own sample. */
  private EditedTable sampled(Arguments given) {
    String name = given.text("table");
    return new EditedTable(session.trials().of(given.text("text"), name), name);
  }

  private TableView view(Arguments given) {
    return TableView.of(
        session.trials().of(given.text("text"), given.textOrNull("table")),
        given.textOrNull("table"),
        given.number("row", -1),
        new RowPage.RowWindow(
            given.textOrNull("fate"),
            given.number("offset", 0),
            Math.min(given.number("limit", 50), MOST_ROWS),
            given.number("columnOffset", 0),
            Math.min(given.number("columnLimit", 40), MOST_COLUMNS)));
  }

  private Object saveTest(Arguments given) {
    String name = given.text("name");
    CaseFile cases = CaseFile.beside(session.file().path(), given.text("text"));
    cases.add(name, table(given), given.number("row", 0), given.op(), given.texts("changes"));
    return Map.of("file", cases.name(), "name", name);
  }

  /** A text after some edits, with the path of the last rule that they added. */
  record EditedText(String text, @Nullable List<Object> path) {}

  private EditedText edit(Arguments given) {
    List<List<Object>> added = new ArrayList<>();
    String text = session.trials().edit(given.text("text"), file -> edit(file, given, added));
    return new EditedText(text, added.isEmpty() ? null : added.get(added.size() - 1));
  }

  private void edit(DocumentEditor file, Arguments given, List<List<Object>> added) {
    RuleEdits rules = new RuleEdits(file, session.samples().names());
    for (Document item : given.list("edits")) {
      Arguments edit = new Arguments(item);
      int index = edit.number("index", Integer.MAX_VALUE);
      switch (edit.text("op")) {
        case "set" -> file.set(edit.path(), edit.value());
        case "delete" -> file.delete(edit.path());
        case "insert" -> file.insert(edit.path(), index, Collections.singletonList(edit.value()));
        case "move" -> file.move(edit.path(), index);
        case "rename" -> file.rename(edit.path(), edit.text("name"));
        case "addRule" ->
            added.add(
                rules.add(
                    edit.text("table"), edit.text("key"), edit.textOrNull("column"), edit.value()));
        case "deleteRule" -> rules.delete(edit.path());
        case "importMappings" ->
            added.add(rules.importMappings(edit.text("table"), edit.pasted("json")));
        default -> throw item.fault("there is no such edit");
      }
    }
  }
}
