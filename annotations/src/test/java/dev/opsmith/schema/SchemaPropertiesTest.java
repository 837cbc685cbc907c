package dev.opsmith.schema;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.opsmith.syntax.Literal;
import dev.opsmith.syntax.Strings;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

final class SchemaPropertiesTest {
  @Property(seed = "1", tries = 500)
  void whatIsParsedPrintsBack(@ForAll("schemas") String text) {
    assertThat(Schema.parse(text).toString()).isEqualTo(text);
  }

  @Property(seed = "2", tries = 500)
  void aQuotedStringReadsBackAndStaysOnOneLine(@ForAll String value) {
    String quoted = Strings.quote(value);

    assertThat(Literal.parse(quoted)).isEqualTo(new Literal.Text(value));
    assertThat(quoted).doesNotContainMatch("\\R");
  }

  @Property(seed = "3", tries = 300)
  void damagedTextIsReadOrRefusedWithAColumn(@ForAll("schemas") String text, @ForAll long seed) {
    Random random = new Random(seed);
    assertTimeoutPreemptively(
        Duration.ofSeconds(30),
        () -> {
          for (int i = 0; i < 100; i++) {
            assertReadOrRefused(damage(text, random));
          }
        });
  }

  @Example
  void hugeTextNeitherHangsNorOverflowsTheStack() {
    assertTimeoutPreemptively(
        Duration.ofSeconds(30),
        () -> {
          for (String head :
              List.of(
                  "", "t::f(", "t::f(Tensor(", "t::f(int a=", "t::f(float a=0.", "t::f(str a='")) {
            for (String piece : List.of("(", "[", "0", "1", "a|", " ", "\\", "\\101", "int[]")) {
              assertReadOrRefused(head + piece.repeat(200_000));
              assertReadOrRefused(head + piece.repeat(200_000) + "e-999999");
            }
          }
        });
  }

  private static void assertReadOrRefused(String text) {
    Schema schema;
    try {
      schema = Schema.parse(text);
    } catch (IllegalArgumentException e) {
      assertThat(e).hasMessageThat().matches("column \\d+: .*");
      return;
    }
    assertThat(Schema.parse(schema.toString())).isEqualTo(schema);
  }

  private static String damage(String text, Random random) {
    String alphabet = "()[]?!*,.:=-> '\"\\|019eaT\n\0\u2028\ud83d";
    StringBuilder damaged = new StringBuilder(text);
    for (int edits = 1 + random.nextInt(3); edits > 0 && !damaged.isEmpty(); edits--) {
      int at = random.nextInt(damaged.length());
      switch (random.nextInt(4)) {
        case 0 -> damaged.deleteCharAt(at);
        case 1 -> damaged.setLength(at);
        case 2 -> damaged.insert(at, damaged.substring(random.nextInt(at + 1), at));
        default -> damaged.insert(at, alphabet.charAt(random.nextInt(alphabet.length())));
      }
    }
    return damaged.toString();
  }

  @Provide
  Arbitrary<String> schemas() {
    Arbitrary<String> names = Arbitraries.of("f", "t::f", "ns_1::__and__.Tensor", "t::größe.out");
    return Combinators.combine(
            names,
            types().list().ofMaxSize(6),
            defaults().list().ofSize(6),
            Arbitraries.integers().between(0, 6),
            Arbitraries.integers().between(0, 6),
            types().list().ofMaxSize(3))
        .as(SchemaPropertiesTest::schema);
  }

  private static String schema(
      String name,
      List<String> types,
      List<String> defaults,
      int firstDefault,
      int star,
      List<String> returns) {
    StringJoiner arguments = new StringJoiner(", ", name + "(", ") -> ");
    for (int i = 0; i < types.size(); i++) {
      String argument = types.get(i) + " a" + i + (i >= firstDefault ? "=" + defaults.get(i) : "");
      arguments.add(i == star ? "*, " + argument : argument);
    }
    return arguments
        + (returns.size() == 1 ? returns.get(0) : "(" + String.join(", ", returns) + ")");
  }

  private static Arbitrary<String> types() {
    return Combinators.combine(
            Arbitraries.oneOf(
                Arbitraries.of(Type.Kind.class).map(Type.Kind::toString),
                Arbitraries.just("SymInt")),
            Arbitraries.of("", "", "(a)", "(b!)", "(a -> *)", "(a! -> a|b)"),
            Arbitraries.of("", "?", "[]", "[3]", "?[]", "[]?", "?[2]?"))
        .as((kind, alias, suffix) -> kind + alias + suffix);
  }

  private static Arbitrary<String> defaults() {
    return Arbitraries.oneOf(
        Arbitraries.of("None", "True", "Mean", "[]", "[0,1]", "[-2, -1]", "1e-05", "1.", "'a\\'b'"),
        Arbitraries.longs().map(String::valueOf),
        Arbitraries.doubles().map(String::valueOf),
        Arbitraries.strings().ofMaxLength(8).map(Strings::quote));
  }
}
