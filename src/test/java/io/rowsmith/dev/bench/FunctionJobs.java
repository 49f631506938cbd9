package io.rowsmith.dev.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.security.MessageDigest;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.Date;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** At least one function of each category, beside the Java that a user might write for it. */
final class FunctionJobs {
  static final ObjectMapper JACKSON = new ObjectMapper();
  private static final Pattern DIGITS = Pattern.compile("[0-9]+");
  private static final BigDecimal RATE = new BigDecimal("1.19");
  private static final DateTimeFormatter DAY_FIRST = DateTimeFormatter.ofPattern("dd/MM/uuuu");

  private FunctionJobs() {}

  static List<Job> all() {
    return List.of(
        job(
            "round(v * 1.19, 2)",
            Input.DECIMAL,
            (BigDecimal v) -> v.multiply(RATE).setScale(2, RoundingMode.HALF_UP)),
        job("upper(v)", Input.TEXT, (String v) -> v.toUpperCase(Locale.ROOT)),
        job("translate(v, 'o-.', '0_')", Input.TEXT, FunctionJobs::translate),
        job("replace(v, 'road', 'rd')", Input.TEXT, (String v) -> v.replace("road", "rd")),
        job("split(v, ' ')", Input.TEXT, (String v) -> Arrays.asList(v.split(" ", -1))),
        job(
            "parse_currency(v)",
            Input.MONEY,
            (String v) -> new BigDecimal(v.replace("$", "").replace(",", ""))),
        job(
            "year(v)",
            Input.TIMESTAMP,
            (Date v) -> v.toInstant().atOffset(ZoneOffset.UTC).getYear()),
        job(
            "format_date(parse_date(v, '%Y-%m-%d'), '%d/%m/%Y')",
            Input.DAY, (String v) -> LocalDate.parse(v).format(DAY_FIRST)),
        job(
            "if_else(v = 'y', 'yes', 'no')",
            Input.CODE,
            (String v) -> v.equals("y") ? "yes" : "no"),
        job("sum(v)", Input.NUMBERS, (List<Long> v) -> v.stream().mapToLong(n -> n).sum()),
        job("max(v)", Input.NUMBERS, (List<Long> v) -> Collections.max(v)),
        job("array_sort(v)", Input.NUMBERS, FunctionJobs::sorted),
        job(
            "array_distinct(v)",
            Input.TAGS,
            (List<String> v) -> new ArrayList<>(new LinkedHashSet<>(v))),
        job("array_contains(v, 'none')", Input.TAGS, (List<String> v) -> v.contains("none")),
        job("array_join(v, ',')", Input.TAGS, (List<String> v) -> String.join(",", v)),
        job("running_sum(v)", Input.NUMBERS, FunctionJobs::runningSum),
        job(
            "regex_replace(v, '[0-9]+', '#')",
            Input.TEXT,
            (String v) -> DIGITS.matcher(v).replaceAll("#")),
        job(
            "json_extract(v, '$.k4')",
            Input.DOCUMENT,
            (String v) -> JACKSON.readTree(v).get("k4").asText()),
        job("to_json(v)", Input.TAGS, JACKSON::writeValueAsString),
        job(
            "sha256(v)",
            Input.TEXT,
            (String v) ->
                HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(v.getBytes(UTF_8)))),
        job(
            "to_base64(v)",
            Input.TEXT,
            (String v) -> Base64.getEncoder().encodeToString(v.getBytes(UTF_8))),
        job("concat(topic(), v)", Input.CODE, (String v) -> "db.public.t0" + v));
  }

  private static <T> Job job(String call, Input input, Job.Code<T> code) {
    return Job.of(
        "`" + call + "`",
        input,
        Job.changing(code),
        "ComputeColumns",
        "expressions",
        "v = " + call);
  }

  private static String translate(String text) {
    StringBuilder result = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      if (unit != '.') {
        result.append(unit == 'o' ? '0' : unit == '-' ? '_' : unit);
      }
    }
    return result.toString();
  }

  private static List<Long> sorted(List<Long> numbers) {
    List<Long> sorted = new ArrayList<>(numbers);
    Collections.sort(sorted);
    return sorted;
  }

  private static List<Long> runningSum(List<Long> numbers) {
    List<Long> sums = new ArrayList<>(numbers.size());
    long sum = 0;
    for (long number : numbers) {
      sum += number;
      sums.add(sum);
    }
    return sums;
  }
}
