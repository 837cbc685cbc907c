package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.io.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An exported graph runs on the inputs for which it is the model, and on no others. */
final class GuardsTest {
  @TempDir Path scratch;

  private static Program load(String name) throws IOException {
    return Program.load(Models.file(name + ".pt2"));
  }

  private static Tensor number(long value) {
    return Ops.scalarTensor(value, DType.INT64);
  }

  /** The programs here add up their inputs. */
  private static void assertRuns(Program program, int... lengths) {
    assertThat(run(program, lengths)).isEqualTo(IntStream.of(lengths).sum());
  }

  private static double run(Program program, int... lengths) {
    Tensor[] inputs = IntStream.of(lengths).mapToObj(n -> Ops.ones(n)).toArray(Tensor[]::new);
    return program.run(inputs).get(0).getDouble();
  }

  @ParameterizedTest
  @CsvSource({
    "guard-even,           6, 1, 7, 4",
    "guard-two-longer,     7, 5, 7, 6",
    "guard-not-one-longer, 1, 1, 7, 6",
    "guard-rounded,       10, 3, 11, 3",
    "guard-rounded,        6, 3, 5, 3"
  })
  void aGuardIsEnforcedHereAndOnceSaved(String name, int x, int y, int badX, int badY)
      throws IOException {
    for (Program program : List.of(load(name), SavedProgramTest.sent(load(name)))) {
      assertRuns(program, x, y);
      assertRefused(() -> run(program, badX, badY), "the program takes", " is " + badX);
    }
  }

  @Test
  void eachGuardIsCheckedOnItsOwnInputWhateverThatIsCalled() throws IOException {
    Program program = load("guard-names");
    int[] lengths = IntStream.rangeClosed(2, 9).toArray();
    assertRuns(program, lengths);
    for (int i = 0; i < lengths.length; i++) {
      int[] spoiled = lengths.clone();
      spoiled[i]++;
      assertRefused(() -> run(program, spoiled), "% " + lengths[i] + " == 0");
    }
  }

  /** X stands for the first input's length, which is 1 here, and Y for the second's, which is 3. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          X != 1 | true
          1 != X | true
          X > 1 | true
          2 <= X | true
          not (X == 1) | true
          X*X != 1 | true
          X + Y >= 5 | false
          X >= 3 | false
          Y - X != 2 | false
          Y // 2 != 1 | false
          X % 2 != 1 | false
          X != 1 and Y == 3 | true
          X != 1 and Y == 4 | false
          IsNonOverlappingAndDenseIndicator((X // 2), 4, 8, 1) == 1 | true
          L['x'].stride()[0] == 7 | true
          L['x'].storage_offset() == 7 and Y == 4 | false
          """)
  void onlyWhatFollowsFromSizesOfTwoOrConcernsLayoutIsWaived(String guard, boolean runs)
      throws IOException {
    Program program = Program.load(guardedBy(guard));
    if (runs) {
      assertRuns(program, 1, 3);
    } else {
      assertRefused(() -> run(program, 1, 3), "the program takes");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "L['z'].size()[0] != 1",
    "L['x'].size()[1] != 1",
    "L['x'].item() >= 2",
    "gcd(X) != 1",
    "2 <= Y <= 2",
    "L['x'].stride()[0] == 1 and gcd(X) != 1"
  })
  void aGuardThatCannotBeReadStopsTheLoad(String guard) throws IOException {
    Samples.assertUnreadable(Program::load, guardedBy(guard), "cannot be checked here");
  }

  @Test
  void anIntegerMayComeBeforeTheTensorWhoseSizeItIs() throws IOException {
    Program program = load("number-first");
    assertThat(program.run(number(3), Ops.ones(3)).get(0).toFloatArray())
        .isEqualTo(new float[] {3, 3, 3});
    assertRefused(() -> program.run(number(2), Ops.ones(4)), "the program needs");
  }

  @Test
  void nothingIsAssumedOfAnInteger() throws IOException {
    Program program = load("number-range");
    assertThat(program.run(Ops.ones(2), number(2)).get(0).getDouble(0)).isEqualTo(2);
    assertRefused(() -> program.run(Ops.ones(2), number(1)), ">= 2");
  }

  private Path guardedBy(String guard) throws IOException {
    return Models.edited(
        "guard-even.pt2",
        "model.json",
        "(L['x'].size()[0] % 2) != 1",
        guard.replace("X", "L['x'].size()[0]").replace("Y", "L['y'].size()[0]"),
        scratch.resolve("guarded.pt2"));
  }
}
