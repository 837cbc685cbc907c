package dev.opsmith.aten;

import static dev.opsmith.testing.TensorAssertions.assertClose;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.result.Eigensystem;
import dev.opsmith.result.Plu;
import dev.opsmith.result.Qr;
import dev.opsmith.result.Svd;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The factors of a matrix are not unique, so each is held to the property that defines it. */
final class DecompositionsTest {
  static Stream<Tensor> matrices() {
    return Stream.of(
        noise(2, 40, 17),
        noise(17, 40),
        noise(3, 9, 9),
        noise(1, 5),
        noise(5, 1),
        noise(12, 2).mm(noise(2, 12)), // of rank 2
        Ops.zeros(4, 3).to(DType.FLOAT64),
        Ops.eye(6).to(DType.FLOAT64), // every eigenvalue is the same
        noise(6, 6).mul(1e200),
        noise(6, 6).mul(1e-200),
        noise(30, 20).to(DType.FLOAT32).t());
  }

  @ParameterizedTest
  @MethodSource("matrices")
  void singularValuesDescendBetweenOrthonormalFactors(Tensor a) {
    for (boolean isFull : new boolean[] {false, true}) {
      Svd svd = Ops.linalgSvd(a, isFull);
      long count = svd.s().size(-1);
      assertOrthonormal(svd.u());
      assertOrthonormal(transposed(svd.vh()));
      assertClose(svd.s(), svd.s().abs().sort(-1, true).values(), 0, 0);
      assertSame(
          svd.u()
              .narrow(-1, 0, count)
              .mul(svd.s().unsqueeze(-2))
              .matmul(svd.vh().narrow(-2, 0, count)),
          a);
    }
  }

  @ParameterizedTest
  @MethodSource("matrices")
  void qIsOrthonormalAndRIsTriangular(Tensor a) {
    for (String mode : List.of("reduced", "complete")) {
      Qr qr = Ops.linalgQr(a, mode);
      assertOrthonormal(qr.q());
      assertClose(qr.r(), qr.r().triu(), 0, 0);
      assertSame(qr.q().matmul(qr.r()), a);
    }
  }

  @ParameterizedTest
  @MethodSource("matrices")
  void eigenvaluesAscendAndOnlyOneTriangleIsRead(Tensor a) {
    long side = Math.min(a.size(-1), a.size(-2));
    Tensor square = a.narrow(-1, 0, side).narrow(-2, 0, side);
    Eigensystem system = Ops.linalgEigh(square, "U");
    Tensor vectors = system.eigenvectors();
    assertOrthonormal(vectors);
    assertClose(system.eigenvalues(), system.eigenvalues().sort().values(), 0, 0);
    assertSame(
        vectors.mul(system.eigenvalues().unsqueeze(-2)).matmul(transposed(vectors)),
        square.triu().add(transposed(square.triu(1))));
  }

  @ParameterizedTest
  @MethodSource("matrices")
  void pivotingKeepsTheMultipliersSmall(Tensor a) {
    Plu factors = Ops.linalgLu(a);
    assertOrthonormal(factors.p());
    assertClose(factors.l(), factors.l().tril().clamp(-1, 1), 0, 0);
    assertClose(factors.u(), factors.u().triu(), 0, 0);
    assertSame(factors.p().matmul(factors.l()).matmul(factors.u()), a);
  }

  private static void assertOrthonormal(Tensor columns) {
    Tensor products = transposed(columns).matmul(columns);
    assertSame(products, Ops.eye(columns.size(-1)).to(columns.dtype()).expandAs(products));
  }

  private static void assertSame(Tensor actual, Tensor expected) {
    double precision = expected.dtype() == DType.FLOAT32 ? 1e-5 : 1e-13;
    assertClose(actual, expected, 0, precision * expected.abs().max().getDouble());
  }

  private static Tensor transposed(Tensor a) {
    return a.transpose(-2, -1);
  }

  private static Tensor noise(long... shape) {
    return Ops.randn(shape, Generator.seeded(Arrays.hashCode(shape))).to(DType.FLOAT64);
  }
}
