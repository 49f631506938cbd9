package io.rowsmith.type.date;

import java.util.List;
import java.util.stream.Stream;

/** The formats that tools try on a sample, each list with the likeliest first. */
public final class UsualFormats {
  /** For a guess that nobody checks. Each has a whole year, and none is a count from 1970. */
  public static final List<DateFormat> STRICT =
      Stream.concat(
              Stream.of("iso", "YYYYMMDD"),
              Stream.of(
                      "M/D/YYYY",
                      "D/M/YYYY",
                      "D.M.YYYY",
                      "M-D-YYYY",
                      "D-M-YYYY",
                      "YYYY/M/D",
                      "D-MMM-YYYY",
                      "D MMM YYYY",
                      "MMM D, YYYY")
                  .flatMap(date -> Stream.of(date, date + " HH:mm", date + " HH:mm:ss")))
          .map(DateFormat::parse)
          .toList();

  /** For a person to choose from. */
  public static final List<DateFormat> OFFERED =
      Stream.concat(
              Stream.of(
                  "iso",
                  "%Y-%m-%d",
                  "%d/%m/%Y",
                  "%m/%d/%Y",
                  "%d.%m.%Y",
                  "%d-%m-%Y",
                  "%m-%d-%Y",
                  "%Y/%m/%d",
                  "%Y%m%d",
                  "%d/%m/%y",
                  "%m/%d/%y",
                  "%d-%b-%Y",
                  "%d-%b-%y",
                  "%d %b %Y",
                  "%d %B %Y",
                  "%b %d, %Y",
                  "%B %d, %Y",
                  "%Y-%m-%d %H:%M:%S",
                  "%Y-%m-%d %H:%M:%S.%f",
                  "%Y-%m-%d %H:%M:%S%z",
                  "%d/%m/%Y %H:%M",
                  "%d/%m/%Y %H:%M:%S",
                  "%m/%d/%Y %H:%M",
                  "%m/%d/%Y %H:%M:%S",
                  "%m/%d/%Y %I:%M %p",
                  "%d.%m.%Y %H:%M:%S",
                  "%Y%m%d%H%M%S",
                  "%a, %d %b %Y %H:%M:%S %z"),
              EpochUnit.formatNames().stream())
          .map(DateFormat::parse)
          .toList();

  private UsualFormats() {}
}
