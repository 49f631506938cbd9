package io.rowsmith.workbench.suite;

import static java.util.stream.Collectors.joining;

import io.rowsmith.error.ConfigFault;
import io.rowsmith.workbench.run.Diff.DiffLine;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes verdicts as the XML that CI servers read. */
public final class JUnitReport {
  private static final Pattern NOT_XML =
      Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");

  /** A case, whose element is {@code failure} or {@code error} unless it passed. */
  private record Case(String name, long nanos, String element, String text) {}

  private final Map<String, List<Case>> suites = new LinkedHashMap<>();

  public JUnitReport(TestReport report) {
    for (SuiteResult suite : report.suites()) {
      List<Case> cases = suites.computeIfAbsent(suite.name(), name -> new ArrayList<>());
      if (suite.fault() != null) {
        cases.add(new Case("(setup)", 0, "error", suite.fault().getMessage()));
      }
      for (CaseResult verdict : suite.verdicts()) {
        String text = verdict.differences().stream().map(DiffLine::inWords).collect(joining("\n"));
        cases.add(
            new Case(
                verdict.testCase().name(),
                verdict.nanos(),
                verdict.passed() ? "" : "failure",
                text));
      }
    }
  }

  public void write(Path file) {
    try {
      StringWriter text = new StringWriter();
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      start(xml, 0, "testsuites", "rowsmith");
      counts(xml, suites.values().stream().flatMap(List::stream).toList());
      for (Map.Entry<String, List<Case>> suite : suites.entrySet()) {
        start(xml, 1, "testsuite", suite.getKey());
        counts(xml, suite.getValue());
        for (Case one : suite.getValue()) {
          write(xml, suite.getKey(), one);
        }
        xml.writeCharacters("\n  ");
        xml.writeEndElement();
      }
      xml.writeCharacters("\n");
      xml.writeEndDocument();
      xml.close();
      Path folder = file.getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.writeString(file, text + "\n");
    } catch (IOException | XMLStreamException failed) {
      throw new ConfigFault(file + " cannot be written. Check the path and its permissions");
    }
  }

  private static void write(XMLStreamWriter xml, String suite, Case one) throws XMLStreamException {
    start(xml, 2, "testcase", one.name());
    xml.writeAttribute("classname", legal(suite));
    xml.writeAttribute("time", seconds(one.nanos()));
    if (!one.element().isEmpty()) {
      xml.writeStartElement(one.element());
      xml.writeAttribute(
          "message",
          one.element().equals("error")
              ? "The cases could not be run"
              : "The result (+) is not what was expected (-)");
      xml.writeCharacters(legal(one.text()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static void start(XMLStreamWriter xml, int depth, String element, String name)
      throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeStartElement(element);
    xml.writeAttribute("name", legal(name));
  }

  private static void counts(XMLStreamWriter xml, List<Case> cases) throws XMLStreamException {
    xml.writeAttribute("tests", Integer.toString(cases.size()));
    for (String element : List.of("failure", "error")) {
      xml.writeAttribute(
          element + "s",
          Long.toString(cases.stream().filter(one -> one.element().equals(element)).count()));
    }
    xml.writeAttribute("time", seconds(cases.stream().mapToLong(Case::nanos).sum()));
  }

  private static String seconds(long nanos) {
    return String.format(Locale.ROOT, "%.3f", nanos / 1e9);
  }

  private static String legal(String text) {
    return NOT_XML.matcher(text).replaceAll("\uFFFD");
  }
}
