package dev.opsmith.schema;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class SchemaTest {
  @Test
  void exposesEveryPart() {
    Schema schema =
        Schema.parse(
            "t::pool.out(Tensor?[] xs, SymInt[2]? size=None, *, Tensor(a!) out) -> (Tensor(a!) y, int)");

    assertThat(schema.name()).isEqualTo("t::pool.out");
    assertThat(List.of(schema.namespace(), schema.operatorName(), schema.overloadName()))
        .containsExactly("t", "pool", "out")
        .inOrder();
    Type xs = schema.arguments().get(0).type();
    assertThat(List.of(xs.isList(), xs.isElementOptional(), xs.isOptional()))
        .containsExactly(true, true, false)
        .inOrder();
    Argument size = schema.arguments().get(1);
    assertThat(size.type().kind()).isEqualTo(Type.Kind.INT);
    assertThat(size.type().length()).hasValue(2);
    assertThat(size.type().isOptional()).isTrue();
    assertThat(size.defaultValue()).hasValue("None");
    assertThat(size.isKeywordOnly()).isFalse();
    assertThat(schema.arguments().get(2).isOut()).isTrue();
    assertThat(schema.returns().get(0).name()).hasValue("y");
    assertThat(schema.returns().get(1).name()).isEmpty();
  }

  @Test
  void readsAliasSets() {
    Alias alias = Type.parse("Tensor(a|b! -> *)").alias().orElseThrow();

    assertThat(alias.sets()).containsExactly("a", "b").inOrder();
    assertThat(alias.setsAfter()).containsExactly("*");
    assertThat(alias.isMutable()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Tensor!",
        "Tensor!?",
        "Tensor![]",
        "Tensor!?[]",
        "Tensor[]!",
        "Tensor[]!?",
        "Tensor[](a!)"
      })
  void readsPyTorchsOtherWaysToSayMutable(String type) {
    String text = "t::f(" + type + " x) -> ()";
    Schema schema = Schema.parse(text);

    assertThat(schema.arguments().get(0).type().isMutable()).isTrue();
    assertThat(schema.toString()).isEqualTo(text);
  }

  @Test
  void eachBareAnnotationIsASetOfItsOwn() {
    Schema schema = Schema.parse("t::f(Tensor! x, Tensor(a!) y, Tensor! z) -> ()");

    assertThat(
            schema.arguments().stream()
                .flatMap(each -> each.type().alias().orElseThrow().sets().stream())
                .toList())
        .containsExactly("$0", "a", "$1")
        .inOrder();
  }

  @Test
  void symIntKeepsItsSpellingAndEqualsInt() {
    Schema symbolic = Schema.parse("t::f(SymInt[] n) -> SymInt");
    Schema plain = Schema.parse("t::f(int[] n) -> int");

    assertThat(symbolic.toString()).isEqualTo("t::f(SymInt[] n) -> SymInt");
    assertThat(symbolic).isEqualTo(plain);
    assertThat(symbolic.hashCode()).isEqualTo(plain.hashCode());
    assertThat(symbolic).isNotEqualTo(Schema.parse("t::f(float[] n) -> int"));
  }

  @Test
  void spacingIsMadeRegular() {
    assertThat(Schema.parse("  t::f( Tensor(a->*) x ,* ,int k = 1 )->( Tensor(a)[] )\r").toString())
        .isEqualTo("t::f(Tensor(a -> *) x, *, int k=1) -> Tensor(a)[]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          ``;                                    1; expected an operator's name but found the end
          t::f;                                  5; expected '('
          t::f.(int a) -> ();                    6; expected an overload's name
          t::f(Tensr x) -> ();                   6; unknown type 'Tensr'
          t::f(Tensor) -> ();                   12; expected an argument's name but found ')'
          t::f(int a int b) -> ();              12; expected ',' or ')'
          t::f(int a,) -> ();                   12; expected a type
          t::f(int a, int a) -> ();             17; the name 'a' is used twice
          t::f(int a=1, int b) -> ();           15; 'b' follows a default
          t::f(*, int a, *, int b) -> ();       16; a schema has at most one '*'
          t::f(int a, *) -> ();                 14; expected an argument after '*'
          t::f(int a=) -> ();                   12; expected a value
          t::f(int a=1e) -> ();                 14; expected the digits of an exponent
          t::f(int a=99999999999999999999) -> (); 12; the number is out of range
          t::f(float a=1e-400) -> ();           14; the number is too close to zero
          t::f(int[] a=[[1]]) -> ();            15; expected a value but found '['
          t::f(int[0] a) -> ();                 10; a list's length is from 1 to 255
          t::f(str a="x) -> ();                 12; the string has no closing quote
          t::f(str a="\\q") -> ();              13; unknown escape
          t::f(str a="\\400") -> ();            13; an octal escape has three digits
          t::f(Tensor(!) a) -> ();              13; expected an alias set
          t::f(Tensor?! a) -> ();               13; expected an argument's name
          t::f(Tensor(a!)! a) -> ();            16; expected an argument's name
          t::f(int a);                          12; expected '->' but found the end
          t::f() -> Tensor a b;                 20; expected the end but found 'b'
          """)
  void badTextGetsTheColumnAndTheCause(String text, int column, String cause) {
    var e = assertThrows(IllegalArgumentException.class, () -> Schema.parse(text));

    assertThat(e).hasMessageThat().startsWith("column " + column + ": " + cause);
  }

  @Test
  @EnabledIfSystemProperty(named = "opsmith.reference", matches = ".+")
  void everyAtenSchemaPrintsBackUnchanged() throws IOException {
    List<String> lines =
        Files.readAllLines(Path.of(System.getProperty("opsmith.reference"), "all-schemas.txt"));

    assertThat(lines).hasSize(3101);
    for (String line : lines) {
      assertThat(Schema.parse(line).toString()).isEqualTo(line);
    }
  }
}
