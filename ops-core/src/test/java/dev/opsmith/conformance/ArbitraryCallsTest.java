package dev.opsmith.conformance;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.Generator;
import dev.opsmith.Interceptor;
import dev.opsmith.Operator;
import dev.opsmith.Operators;
import dev.opsmith.annotation.Tag;
import dev.opsmith.testing.OpCheck;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * Any call of any built-in operator gives a result that {@link OpCheck} accepts, or a refusal that
 * names the operator. {@code -Dopsmith.seed} and {@code -Dopsmith.trials} search further.
 */
final class ArbitraryCallsTest {
  private static final long SEED = Long.getLong("opsmith.seed", 1);
  private static final int TRIALS = Integer.getInteger("opsmith.trials", 25);

  /** An operator that accepts few of its calls gets more, until it has accepted some. */
  private static final int FEWEST_ACCEPTED = 3;

  private static final int MOST_TRIALS = 200 * TRIALS;

  @Test
  @org.junit.jupiter.api.Tag("heavy")
  void eachCallIsRightOrRefused() {
    Map<String, List<Case>> recorded =
        Cases.own().stream()
            .filter(each -> !each.isRefused())
            .collect(Collectors.groupingBy(each -> each.operator().name()));
    List<String> faults =
        Operators.all().stream()
            .filter(each -> each.name().startsWith("aten::"))
            .flatMap(
                each -> firstFault(each, recorded.getOrDefault(each.name(), List.of())).stream())
            .toList();
    assertWithMessage("%s", String.join("\n", faults)).that(faults.size()).isEqualTo(0);
  }

  private static Optional<String> firstFault(Operator operator, List<Case> recorded) {
    ArbitraryCalls calls = new ArbitraryCalls(operator, recorded, SEED);
    int accepted = 0;
    for (int trial = 0; trial < TRIALS || accepted < FEWEST_ACCEPTED; trial++) {
      if (trial == MOST_TRIALS) {
        return Optional.of(operator.name() + " refuses nearly everything");
      }
      Map<String, Object> arguments = calls.next();
      try {
        accepted += isAccepted(operator, arguments) ? 1 : 0;
      } catch (RuntimeException | AssertionError e) {
        return Optional.of(
            operator.name()
                + " on "
                + ArbitraryCalls.describe(arguments)
                + ":\n    "
                + e.toString().lines().limit(4).toList());
      }
    }
    return Optional.empty();
  }

  private static boolean isAccepted(Operator operator, Map<String, Object> arguments) {
    // The check compares several calls, which must all get the same draws.
    Interceptor reseeding =
        call -> {
          Generator.global().reseed(1);
          return call.proceed();
        };
    try (var scope = operator.tags().contains(Tag.RANDOM) ? Interceptor.install(reseeding) : null) {
      OpCheck check = Excuses.checkOf(operator);
      (Excuses.hasNoSlopeForSomeArguments(operator)
              ? check.skipping(OpCheck.Promise.GRADIENTS)
              : check)
          .check(arguments);
      return true;
    } catch (IllegalArgumentException | UnsupportedOperationException e) {
      // It must be this very call that is refused, and not one that the check derived from it.
      RuntimeException refusal =
          assertThrows(e.getClass(), () -> operator.callNamed(arguments), e::getMessage);
      assertThat(refusal)
          .hasMessageThat()
          .containsMatch("^" + Pattern.quote(operator.name()) + "[: ]");
      return false;
    }
  }
}
