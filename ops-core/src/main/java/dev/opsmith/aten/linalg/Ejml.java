package dev.opsmith.aten.linalg;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.result.CheckedLuFactors;
import dev.opsmith.result.Eigensystem;
import dev.opsmith.result.Qr;
import dev.opsmith.result.Svd;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;
import org.ejml.dense.row.decomposition.eig.SymmetricQRAlgorithmDecomposition_DDRM;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;
import org.ejml.dense.row.decomposition.qr.QRDecompositionHouseholderColumn_DDRM;
import org.ejml.dense.row.decomposition.svd.SvdImplicitQrDecompose_DDRM;
import org.jspecify.annotations.Nullable;

/**
 * Runs EJML on each matrix of a batch. Only this class names the library, so that it is loaded on
 * first use.
 */
final class Ejml {
  private Ejml() {}

  static void lu(Tensor a, CheckedLuFactors result) {
    int rank = (int) MatrixShapes.rank(a);
    forEach(
        a,
        (number, matrix) -> {
          LUDecompositionAlt_DDRM lu = new LUDecompositionAlt_DDRM();
          lu.decompose(matrix);
          store(lu.getLU(), result.lu(), number);
          for (int i = rank - 1; i >= 0; i--) {
            result.pivots().storage().setLong(number * rank + i, lu.getIndx()[i] + 1L);
            if (lu.getLU().get(i, i) == 0) {
              result.info().storage().setLong(number, i + 1L);
            }
          }
        });
  }

  static void cholesky(Tensor a, Tensor lower, Tensor info) {
    forEach(
        a.tril().add(a.tril(-1).mT()),
        (number, matrix) -> {
          DMatrixRMaj factor = choleskyOf(matrix, matrix.numRows);
          if (factor != null) {
            store(factor, lower, number);
            return;
          }
          // The library does not say where it failed, so that is found by bisection.
          int good = 0;
          for (int bad = matrix.numRows; bad - good > 1; ) {
            int middle = (good + bad) / 2;
            if (choleskyOf(matrix, middle) == null) {
              bad = middle;
            } else {
              good = middle;
            }
          }
          info.storage().setLong(number, good + 1L);
        });
  }

  /** Overwrites a batch of right-hand sides with the solutions for upper triangles. */
  static void solveUpper(Tensor triangles, Tensor sides) {
    double[] values = sides.toDoubleArray();
    int size = (int) sides.size(-2);
    int width = (int) sides.size(-1);
    forEach(
        triangles,
        (number, matrix) ->
            TriangularSolver_DDRM.solveU(
                matrix.data, 0, size, size, values, number * size * width, width, width));
    Elements.copy(Tensor.wrap(values, sides.shape()), sides);
  }

  static void qr(Tensor a, Qr result) {
    boolean isCompact = result.r().size(-2) == MatrixShapes.rank(a);
    fillWithIdentity(result.q());
    forEach(
        a,
        (number, matrix) -> {
          QRDecompositionHouseholderColumn_DDRM qr = new QRDecompositionHouseholderColumn_DDRM();
          // It reports a column of zeros as a failure, but goes on correctly.
          qr.decompose(matrix);
          store(qr.getR(null, isCompact), result.r(), number);
          if (result.q().dim() > 1) {
            store(qr.getQ(null, isCompact), result.q(), number);
          }
        });
  }

  static void svd(Tensor a, boolean isFull, boolean wantsVectors, Svd result) {
    fillWithIdentity(result.u());
    fillWithIdentity(result.vh());
    forEach(
        a,
        (number, matrix) -> {
          double scale = normalize(matrix);
          SvdImplicitQrDecompose_DDRM svd =
              new SvdImplicitQrDecompose_DDRM(!isFull, wantsVectors, wantsVectors, false);
          Arguments.check(svd.decompose(matrix), "the decomposition did not converge");
          double[] values = Arrays.copyOf(svd.getSingularValues(), svd.numberOfSingularValues());
          int[] order = storeSorted(values, -scale, result.s(), number);
          if (wantsVectors) {
            store(reordered(svd.getU(null, true), order), result.u().mT(), number);
            store(reordered(svd.getV(null, true), order), result.vh(), number);
          }
        });
  }

  static void eigh(Tensor symmetric, boolean wantsVectors, Eigensystem result) {
    forEach(
        symmetric,
        (number, matrix) -> {
          double scale = normalize(matrix);
          int size = matrix.numRows;
          SymmetricQRAlgorithmDecomposition_DDRM eigen =
              new SymmetricQRAlgorithmDecomposition_DDRM(wantsVectors);
          // This way keeps the vectors of equal eigenvalues orthogonal.
          if (wantsVectors) {
            eigen.setComputeVectorsWithValues(true);
          }
          Arguments.check(eigen.decompose(matrix), "the decomposition did not converge");
          int[] order =
              storeSorted(
                  IntStream.range(0, size).mapToDouble(i -> eigen.getEigenvalue(i).real).toArray(),
                  scale,
                  result.eigenvalues(),
                  number);
          if (wantsVectors) {
            double[][] vectors =
                IntStream.of(order)
                    .mapToObj(i -> requireNonNull(eigen.getEigenVector(i)).data)
                    .toArray(double[][]::new);
            store(new DMatrixRMaj(vectors), result.eigenvectors().mT(), number);
          }
        });
  }

  private interface Work {
    void run(int number, DMatrixRMaj matrix);
  }

  private static void forEach(Tensor batch, Work work) {
    if (batch.numel() == 0) {
      return;
    }
    double[] all = batch.toDoubleArray();
    int rows = (int) batch.size(-2);
    int columns = (int) batch.size(-1);
    int area = rows * columns;
    Parallel.forEach(
        all.length / area,
        (double) area * Math.min(rows, columns),
        (from, to) -> {
          for (int i = from; i < to; i++) {
            work.run(
                i,
                DMatrixRMaj.wrap(rows, columns, Arrays.copyOfRange(all, i * area, (i + 1) * area)));
          }
        });
  }

  /** Writes one matrix of a new batch, whose matrices may have been transposed. */
  private static void store(DMatrixRMaj matrix, Tensor batch, int number) {
    long[] shape = {matrix.numRows, matrix.numCols};
    Elements.copy(
        Tensor.wrap(Arrays.copyOf(matrix.data, matrix.getNumElements()), shape),
        Tensor.over(
            batch.storage(),
            (long) number * matrix.getNumElements(),
            shape,
            new long[] {batch.stride(-2), batch.stride(-1)}));
  }

  /**
   * Stores values times the size of a scale, in descending order if it is negative, and returns
   * where each was.
   */
  private static int[] storeSorted(double[] values, double scale, Tensor batch, int number) {
    int[] order =
        IntStream.range(0, values.length)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> values[i] * Math.signum(scale)))
            .mapToInt(i -> i)
            .toArray();
    for (int i = 0; i < order.length; i++) {
      batch.storage().setDouble(number * order.length + i, values[order[i]] * Math.abs(scale));
    }
    return order;
  }

  private static DMatrixRMaj reordered(DMatrixRMaj rows, int[] order) {
    DMatrixRMaj result = rows.copy();
    for (int i = 0; i < order.length; i++) {
      System.arraycopy(
          rows.data, order[i] * rows.numCols, result.data, i * rows.numCols, rows.numCols);
    }
    return result;
  }

  /**
   * Divides a matrix by a power of two near its largest element, so that no square overflows, and
   * returns that.
   */
  private static double normalize(DMatrixRMaj matrix) {
    double largest = Arrays.stream(matrix.data).map(Math::abs).max().orElseThrow();
    Arguments.check(Double.isFinite(largest), "a matrix has an element that is not finite");
    double scale = Math.scalb(1.0, Math.getExponent(largest));
    Arrays.setAll(matrix.data, i -> matrix.data[i] / scale);
    return scale;
  }

  private static @Nullable DMatrixRMaj choleskyOf(DMatrixRMaj matrix, int order) {
    DMatrixRMaj minor = new DMatrixRMaj(order, order);
    Arrays.setAll(minor.data, i -> matrix.get(i / order, i % order));
    // The library lets a NaN pass, which then reaches the last element.
    return new CholeskyDecompositionInner_DDRM(true).decompose(minor)
            && minor.get(order - 1, order - 1) > 0
        ? minor
        : null;
  }

  /** These are the vectors of a matrix that has no elements. */
  private static void fillWithIdentity(Tensor vectors) {
    if (vectors.dim() > 1) {
      vectors.diagonal(0, -2, -1).fill_(1);
    }
  }
}
