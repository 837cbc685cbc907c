package dev.opsmith.program.expression;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.Scalar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SizeExpressionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          1 + 2 * n - 3; 12
          -n // 2; -4
          -n % 4; 1
          n - (n - 1) - 1; 0
          2 ** 3 ** 2; 512
          -2 ** 2; -4
          (-2) ** 2; 4
          n / 2; 3.5
          math.trunc(-n / 2); -3
          ceil(n / 2) << 1; 8
          n > 9 and 1 // 0 == 0; false
          not n == 7 or n != 7; false
          (n > 1) & (n < 9); true
          1 if n < 0 else 2 if n == 7 else 3; 2
          round(n / 2) + round(5 / 2); 6
          round(n / 8, 2); 0.88
          round(25, -1); 20
          n ^ 2 & 3; 5
          n < math.inf; true
          ite(n < 0, 1 // 0, 5); 5
          Add(Mul(Integer(2), n), Integer(-1), Max(Integer(3), n)); 20
          """)
  void meansWhatPythonDoesAndPrintsAsItIsRead(String text, String value) {
    SizeExpression expression = SizeExpressionParser.parse(text);
    assertThat(expression.evaluate(name -> Scalar.of(7)).toString()).isEqualTo(value);
    assertThat(SizeExpressionParser.parse(expression.toString())).isEqualTo(expression);
  }

  @Test
  void refusesWhatItCannotReadOrHold() {
    assertRefused(() -> SizeExpressionParser.parse("n +"), "ends too soon");
    assertRefused(() -> SizeExpressionParser.parse("exec(n)"), "unexpected exec");
    assertRefused(() -> SizeExpressionParser.parse("max(n)"), "takes 2");
    assertRefused(() -> SizeExpressionParser.parse("(".repeat(100_000)), "at most 500");
    assertThrows(
        ArithmeticException.class, () -> SizeExpressionParser.parse("9 ** 9 ** 9").evaluate(null));
  }
}
