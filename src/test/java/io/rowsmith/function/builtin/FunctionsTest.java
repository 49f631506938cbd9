package io.rowsmith.function.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.function.Definition;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FunctionsTest {
  private static final Map<String, String> NAMES =
      Map.ofEntries(
          Map.entry(
              "Math",
              "abs sign round round_even trunc floor ceil mod div power sqrt cbrt exp ln log10 log2 pi sin cos tan asin acos atan atan2 radians degrees clamp width_bucket is_nan bit_and bit_or bit_xor"),
          Map.entry(
              "Text",
              "upper lower snake_case title_case trim ltrim rtrim normalize_space length octet_length concat concat_ws substring left right lpad rpad replace translate reverse repeat split split_part strpos contains starts_with ends_with truncate mask strip_accents normalize slugify levenshtein parse_currency format_number"),
          Map.entry(
              "Date and time",
              "year quarter month day hour minute second week day_of_week day_of_year date_add date_diff date_trunc last_day make_date make_timestamp parse_date parse_timestamp format_date to_epoch from_epoch convert_timezone now current_date started_at"),
          Map.entry("Conditional", "if_else coalesce nullif greatest least is_blank try fail"),
          Map.entry("Aggregate", "sum avg min max count count_distinct median stddev any all"),
          Map.entry(
              "Array",
              "array array_length array_contains array_join array_distinct array_sort element_at"),
          Map.entry(
              "Window",
              "previous changed delta window_start window_end running_sum moving_avg rank"),
          Map.entry(
              "Regex",
              "regex_match regex_extract regex_extract_all regex_replace regex_split regex_count"),
          Map.entry(
              "JSON",
              "json_extract json_query json_exists json_valid json_type json_length json_keys json_object json_array json_remove to_json from_json struct"),
          Map.entry(
              "Hashing and encoding",
              "sha256 sha512 sha1 md5 hmac_sha256 crc32 bucket uuid uuid5 to_base64 from_base64 to_hex from_hex url_encode url_decode"),
          Map.entry(
              "Event",
              "op topic table table_schema key source_time header source record_timestamp"));

  @Test
  void everyCategoryHoldsItsFunctions() {
    assertThat(Functions.CATEGORIES)
        .extracting(Functions.FunctionGroup::name)
        .containsExactlyInAnyOrderElementsOf(NAMES.keySet());
    for (Functions.FunctionGroup category : Functions.CATEGORIES) {
      assertThat(category.functions())
          .extracting(Definition::name)
          .containsExactlyInAnyOrder(NAMES.get(category.name()).split(" "));
    }
    assertThat(
            Functions.CATEGORIES.stream()
                .flatMap(category -> category.functions().stream())
                .map(Definition::name))
        .doesNotHaveDuplicates()
        .hasSize(168);
  }

  @Test
  void everyTextFunctionAnswersToAPrefixInAnyLetterCase() {
    for (String name : NAMES.get("Text").split(" ")) {
      assertThat(Functions.named("STRING_" + name.toUpperCase(Locale.ROOT)).name()).isEqualTo(name);
    }
  }
}
