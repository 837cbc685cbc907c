package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.DType.BFLOAT16;
import static dev.opsmith.DType.INT32;
import static dev.opsmith.DType.UINT8;
import static dev.opsmith.Refusals.assertRefused;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Interceptor;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Scope;
import dev.opsmith.Tensor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The model in {@code pixels.pt2} inverts a uint8 image, and uses weights of several dtypes. */
final class ProgramDtypesTest {
  private static final float[] X = {257};

  private static Tensor pixels(DType dtype) {
    return Tensor.of(new int[] {0, 3, 200}).to(dtype);
  }

  private static void assertIsThePixelModel(Program program, DType given, DType shown) {
    assertThat(program.inputs().get(0).dtype()).isEqualTo(shown);
    assertThat(program.outputs().get(0).dtype()).isEqualTo(shown);
    for (int run = 0; run < 2; run++) {
      Tensor image = pixels(given);
      List<Tensor> outputs = program.run(image, Tensor.of(X));

      assertThat(outputs.get(0).dtype()).isEqualTo(shown);
      assertThat(outputs.get(0).toLongArray()).isEqualTo(new long[] {255, 252, 55});
      assertThat(outputs.get(1).toLongArray()).isEqualTo(new long[] {-127, 127});
      assertThat(outputs.get(2).toFloatArray()).isEqualTo(new float[] {2.5f});
      assertThat(image.toLongArray()).isEqualTo(new long[] {251, 254, 195});
    }
  }

  @Test
  void callersSeeInt32UnlessTheyKeepDtypes() throws IOException {
    Program widened = Program.load(Models.file("pixels.pt2"));
    Program kept = Program.loader().keepDtypes().load(Models.file("pixels.pt2"));

    assertIsThePixelModel(widened, INT32, INT32);
    assertIsThePixelModel(widened, UINT8, INT32);
    assertIsThePixelModel(kept, UINT8, UINT8);
    assertRefused(() -> kept.run(pixels(INT32), Tensor.of(X)), "must be uint8");
    assertRefused(
        () -> widened.run(pixels(INT32).add(100), Tensor.of(X)), "is uint8 in the model", "300");
  }

  @Test
  void aSavedProgramKeepsTheChoice(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("pixels.opsmith");
    Program.load(Models.file("pixels.pt2")).save(file);
    assertIsThePixelModel(Program.load(file), INT32, INT32);
    assertIsThePixelModel(Program.loader().widenHalves().load(file), INT32, INT32);

    Program.loader().keepDtypes().load(file).save(file);
    assertIsThePixelModel(Program.load(file), UINT8, UINT8);
  }

  @Test
  void aCastToAHalfRoundsUnlessHalvesAreWidened() throws IOException {
    Path file = Models.file("pixels.pt2");

    assertThat(Program.load(file).run(pixels(UINT8), Tensor.of(X)).get(3).getDouble(0))
        .isEqualTo(1);
    assertThat(
            Program.loader()
                .widenHalves()
                .load(file)
                .run(pixels(UINT8), Tensor.of(X))
                .get(3)
                .getDouble(0))
        .isEqualTo(0);
  }

  @Test
  void aUsersOperatorGetsInt32AndItsResultHasTheTrueDtypeAgain() throws IOException {
    ProgramLoader loader =
        Program.loader().bind("aten::bitwise_not", Operators.get("fixture::invert_ints"));

    assertIsThePixelModel(loader.load(Models.file("pixels.pt2")), INT32, INT32);
    assertRefused(
        () -> loader.keepDtypes().load(Models.file("pixels.pt2")).run(pixels(UINT8), Tensor.of(X)),
        "expected int32 elements");
  }

  @Test
  void theViewsAndWritesOfAUsersOperatorReachTheTrueTensor() throws IOException {
    ProgramLoader loader =
        Program.loader()
            .bind("aten::narrow", Operators.get("fixture::head"))
            .bind("aten::copy_", Operators.get("fixture::bump_both"));

    for (ProgramLoader each : List.of(loader, loader.keepDtypes())) {
      Tensor result =
          each.load(Models.file("overlapping.pt2"))
              .run(Tensor.of(new int[] {0, 3, 253, 7}).to(UINT8))
              .get(0);
      assertThat(result.toLongArray()).isEqualTo(new long[] {12, 16, 0, 9});
    }
  }

  @ParameterizedTest
  @EnumSource
  void aTracedWeightOfAnyDtypeIsSavedAtItsWidth(DType dtype) throws IOException {
    Tensor weight = Ops.arange(6).to(dtype).view(2, 3).t();
    Program traced = Program.trace(x -> x.mul(weight), weight.onesLike());

    Tensor result = SavedProgramTest.sent(traced).run(weight.onesLike()).get(0);

    assertThat(result.dtype()).isEqualTo(dtype);
    assertThat(result.eq(weight).all().getLong()).isEqualTo(1);
  }

  @Test
  void largeHalvesShareAStorageUnlessTheProgramNamesAPlaceInOne() {
    Generator generator = Generator.seeded(1);
    List<Tensor> weights =
        Stream.generate(() -> Ops.randn(new long[] {512, 600}, generator, BFLOAT16))
            .limit(3)
            .toList();
    UnaryOperator<Tensor> function =
        x ->
            Ops.linear(x.mm(weights.get(0)), weights.get(1))
                .mm(weights.get(2).asStrided(new long[] {512, 2}, new long[] {1, 9}, 7L));
    Tensor x = Ops.randn(new long[] {2, 512}, generator, BFLOAT16);
    Program loaded = SavedProgramTest.sent(Program.trace(function, x));
    Set<Long> sizes = new HashSet<>();

    Tensor result;
    Scope scope =
        Interceptor.install(
            call -> {
              call.tensorsIn(call.arguments())
                  .forEach(tensor -> sizes.add(tensor.storage().size()));
              return call.proceed();
            });
    try (scope) {
      result = loaded.run(x).get(0);
    }

    assertThat(sizes).containsAtLeast(512 * 600L, 2 * 512 * 600L);
    assertThat(result.toFloatArray()).isEqualTo(function.apply(x).toFloatArray());
    assertThat(SavedProgramTest.sent(loaded).run(x).get(0).toFloatArray())
        .isEqualTo(result.toFloatArray());
  }

  @Test
  void anArrayIsNotReusedWhileAComplexViewHasIt() {
    UnaryOperator<Tensor> function =
        x -> {
          Tensor numbers = x.add(1).viewAsComplex();
          return numbers.mul(x.mul(3).viewAsComplex()).viewAsReal();
        };
    Tensor x = Ops.ones(4096, 2);

    assertThat(Program.trace(function, x).run(x).get(0).toFloatArray())
        .isEqualTo(function.apply(x).toFloatArray());
  }
}
