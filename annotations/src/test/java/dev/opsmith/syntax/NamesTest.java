package dev.opsmith.syntax;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class NamesTest {
  @ParameterizedTest
  @CsvSource({
    "numSamples, num_samples",
    "rawHTMLText, raw_html_text",
    "mat2, mat2",
    "conv2dBias, conv2d_bias",
    "already_snake, already_snake",
    "N, n",
    "userID, user_id",
    "a$b, a_b",
    "αΒήτα, α_βήτα"
  })
  void snakeCase(String java, String schema) {
    assertThat(Names.snakeCase(java)).isEqualTo(schema);
  }

  @ParameterizedTest
  @CsvSource({
    "as_strided, asStrided",
    "index_put_, indexPut_",
    "_to_copy, _toCopy",
    "__and__, __and__",
    "atleast_1d, atleast1d"
  })
  void camelCase(String schema, String java) {
    assertThat(Names.camelCase(schema)).isEqualTo(java);
  }
}
