package io.rowsmith.text;

import io.rowsmith.error.ConfigFault;
import java.math.BigDecimal;
import java.util.Arrays;

/**
 * How a locale writes numbers. The table is the project's own, since the JDK's changes between
 * versions, and it names regions one by one, since those of one language disagree.
 */
public enum NumberStyle {
  POINT(
      '.',
      ',',
      "en en-US en-GB en-CA en-AU en-NZ en-IE en-SG en-HK en-PH en-NG en-KE ja ja-JP ko ko-KR zh zh-CN zh-TW zh-HK th th-TH he he-IL ms ms-MY es-MX es-US es-PR es-DO es-GT es-PE"),
  INDIAN('.', ',', "en-IN hi hi-IN"),
  SWISS('.', '\'', "de-CH de-LI fr-CH it-CH"),
  COMMA(
      ',',
      '.',
      "de de-DE de-AT de-LU es es-ES es-AR es-CL es-CO es-UY it it-IT nl nl-NL nl-BE pt pt-BR da da-DK tr tr-TR id id-ID el el-GR ro ro-RO hr hr-HR sl sl-SI vi vi-VN is is-IS"),
  SPACED(
      ',',
      ' ',
      "fr fr-FR fr-BE fr-CA pt-PT fi fi-FI sv sv-SE sv-FI nb nb-NO no no-NO pl pl-PL cs cs-CZ sk sk-SK hu hu-HU ru ru-RU uk uk-UA bg bg-BG lt lt-LT lv lv-LV et et-EE en-ZA");

  final char point;
  final char grouping;
  private final String locales;

  NumberStyle(char point, char grouping, String locales) {
    this.point = point;
    this.grouping = grouping;
    this.locales = locales;
  }

  public static NumberStyle of(String locale) {
    String tag = locale.replace('_', '-');
    for (NumberStyle style : values()) {
      if (Arrays.stream(style.locales.split(" ")).anyMatch(tag::equalsIgnoreCase)) {
        return style;
      }
    }
    throw new ConfigFault(
        "the locale '"
            + locale
            + "' is not known. Name one that writes numbers the same way: en (1,250.00), de (1.250,00), fr (1 250,00), de-CH (1'250.00) or en-IN (1,25,000.00)");
  }

  public String format(BigDecimal number) {
    String plain = number.abs().toPlainString();
    int whole = number.scale() > 0 ? plain.indexOf('.') : plain.length();
    StringBuilder text = new StringBuilder(number.signum() < 0 ? "-" : "");
    for (int i = 0; i < plain.length(); i++) {
      int remaining = whole - i;
      boolean startsGroup = this == INDIAN ? remaining % 2 == 1 : remaining % 3 == 0;
      if (i > 0 && remaining >= 3 && startsGroup) {
        text.append(grouping);
      }
      text.append(i == whole ? point : plain.charAt(i));
    }
    return text.toString();
  }
}
