package dev.opsmith.io.json;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.gson.Gson;
import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ListingJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The build runs the tests with this tag a second time, on the oldest Gson that we work with. */
@Tag("json")
final class JsonTest {
  private static Json parse(String text) throws IOException {
    return Json.parse("text", text.getBytes(UTF_8));
  }

  @Test
  @EnabledIfSystemProperty(named = "expected.gson", matches = ".+")
  void theGsonIsTheOneThatTheBuildAskedFor() {
    assertThat(Gson.class.getProtectionDomain().getCodeSource().getLocation().getPath())
        .endsWith("gson-" + System.getProperty("expected.gson") + ".jar");
  }

  @Test
  void numbersKeepEveryBit() throws IOException {
    Json numbers = parse("[9223372036854775807, -0.0, 1e-320]");
    assertThat(numbers.item(0).whole()).isEqualTo(Long.MAX_VALUE);
    assertThat(numbers.item(1).real()).isEqualTo(-0.0);
    assertThat(numbers.item(2).real()).isEqualTo(1e-320);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{a: 1}", "{'a': 1}", "[1,]", "[1] 2", "[1", "[1] // more"})
  void refusesWhatIsNotJsonWithoutGsonsAdvice(String text) {
    String message = assertThrows(IOException.class, () -> parse(text)).getMessage();
    assertThat(message).startsWith("its text is corrupt: ");
    assertThat(message).doesNotContain("JsonReader");
  }

  @Test
  void saysWhatIsWrongAndWhere() {
    assertThat(assertThrows(IOException.class, () -> parse("[NaN]")))
        .hasMessageThat()
        .isEqualTo("its text is corrupt: malformed JSON at line 1 column 2 path $[0]");
  }

  @Test
  void nestingIsLimited() throws IOException {
    assertThat(parse("[".repeat(255) + "]".repeat(255)).items()).hasSize(1);
    assertThat(assertThrows(IOException.class, () -> parse("[".repeat(256) + "]".repeat(256))))
        .hasMessageThat()
        .contains("Nesting limit 255");
  }

  @Test
  void aListingIsRead() throws IOException {
    Listing listing = ListingJson.parse(Files.readString(Path.of("baseline/operators.json")));
    assertThat(listing.overloads().stream().map(each -> each.name()).toList())
        .contains("aten::add.Tensor");
  }
}
