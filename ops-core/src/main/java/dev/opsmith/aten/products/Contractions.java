package dev.opsmith.aten.products;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Name;
import dev.opsmith.annotation.Op;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Products over chosen dimensions, and products of vectors. */
public final class Contractions {
  private Contractions() {}

  /**
   * Sums the products over pairs of dimensions. The result has the other dimensions of {@code
   * self}, and then those of {@code other}.
   */
  @Op("tensordot")
  @Composite
  public static Tensor tensordot(Tensor self, Tensor other, long[] dimsSelf, long[] dimsOther) {
    check(
        dimsSelf.length == dimsOther.length,
        "%s and %s must list as many dimensions",
        dimsSelf,
        dimsOther);
    Arguments.sameDtype(self, other);
    long[] left = besides(self, dimsSelf);
    long[] right = besides(other, dimsOther);
    long[] summed = Arguments.broadcast(sizes(self, dimsSelf), sizes(other, dimsOther));
    long[] rows = sizes(self, left);
    long[] columns = sizes(other, right);
    long depth = Arguments.count(summed);
    Tensor a =
        self.permute(Sizes.join(left, dimsSelf))
            .expand(Sizes.join(rows, summed))
            .reshape(Arguments.count(rows), depth);
    Tensor b =
        other
            .permute(Sizes.join(right, dimsOther))
            .expand(Sizes.join(columns, summed))
            .reshape(Arguments.count(columns), depth);
    return a.mm(b.t()).view(Sizes.join(rows, columns));
  }

  /**
   * Sums the products over the last dimension of each tensor. One with no dimensions just
   * multiplies.
   */
  @Op("inner")
  @Composite
  public static Tensor inner(Tensor self, Tensor other) {
    if (self.dim() == 0 || other.dim() == 0) {
      return self.mul(other);
    }
    check(self.size(-1) == other.size(-1), "%s and %s must have one last size", self, other);
    return self.tensordot(other, new long[] {-1}, new long[] {-1});
  }

  /** Does {@code dot} with the conjugate of the first vector. */
  @Op("vdot")
  @Composite
  public static Tensor vdot(Tensor self, Tensor other) {
    return self.conj().dot(other);
  }

  /** Does {@code vdot} along a dimension of two tensors, which broadcast. */
  @Op("linalg_vecdot")
  @Composite
  public static Tensor vecdot(Tensor x, Tensor y, @KeywordOnly @Default("-1") long dim) {
    Arguments.sameDtype(x, y);
    check(x.dtype().realType().isFloatingPoint(), "%s must have a floating-point dtype", x);
    return Precision.round(Precision.widen(x).conj().mul(Precision.widen(y)).sum(dim), x.dtype());
  }

  /**
   * Returns the cross products of the vectors of length 3 along a dimension. The others broadcast.
   */
  @Op("linalg_cross")
  @Composite
  public static Tensor cross(Tensor self, Tensor other, @KeywordOnly @Default("-1") long dim) {
    Arguments.sameDtype(self, other);
    check(
        self.dim() == other.dim() && Sizes.along(self, dim) == 3 && Sizes.along(other, dim) == 3,
        "%s and %s must have as many dimensions, and size 3 in dimension %s",
        self,
        other,
        dim);
    BiFunction<Tensor, Long, Tensor> turned =
        (vectors, shift) -> Precision.widen(vectors).roll(new long[] {shift}, new long[] {dim});
    return turned
        .apply(self, -1L)
        .mul(turned.apply(other, 1L))
        .sub(turned.apply(self, 1L).mul(turned.apply(other, -1L)))
        .to(self.dtype());
  }

  /** Does {@code linalg_cross}, by default along the first dimension of size 3. */
  @Op("cross")
  @Composite
  public static Tensor cross(Tensor self, Tensor other, @Default("None") @Nullable Long dim) {
    return Ops.linalgCross(
        self,
        other,
        dim != null
            ? dim
            : IntStream.range(0, self.dim())
                .filter(each -> self.size(each) == 3)
                .findFirst()
                .orElse(0));
  }

  /** Computes {@code input1 * weight[k] * input2 + bias[k]} for each output {@code k}. */
  @Op("bilinear")
  @Composite
  public static Tensor bilinear(
      Tensor input1, Tensor input2, Tensor weight, @Default("None") @Nullable Tensor bias) {
    check(
        weight.dim() == 3
            && input1.dim() > 0
            && input1.dim() == input2.dim()
            && input1.size(-1) == weight.size(1)
            && Arrays.equals(Sizes.with(input1, -1, weight.size(2)), input2.shape()),
        "%s and %s do not fit the weight %s",
        input1,
        input2,
        weight);
    Stream.of(input2, weight, bias).forEach(each -> Arguments.sameDtype(input1, each));
    check(
        bias == null || Arrays.equals(bias.shape(), new long[] {weight.size(0)}),
        "bias is %s, but there are %s outputs",
        bias,
        weight.size(0));
    Tensor halfway =
        Precision.widen(input1).tensordot(Precision.widen(weight), new long[] {-1}, new long[] {1});
    Tensor result = halfway.mul(input2.unsqueeze(-2)).sum(-1);
    return (bias == null ? result : result.add(bias)).to(input1.dtype());
  }

  /**
   * Multiplies a chain of matrices in the order that takes least work. The first and the last may
   * be vectors.
   */
  @Op("linalg_multi_dot")
  @Composite
  public static Tensor multiDot(List<Tensor> tensors) {
    check(tensors.size() >= 2, "needs at least two tensors, but got %s", tensors.size());
    int last = tensors.size() - 1;
    for (int i = 0; i <= last; i++) {
      check(
          tensors.get(i).dim() == 2 || (tensors.get(i).dim() == 1 && (i == 0 || i == last)),
          "%s is no matrix",
          tensors.get(i));
    }
    // Chain i to j is the product of those tensors, and its split is where its last multiplication
    // is.
    double[] sides =
        IntStream.rangeClosed(0, last + 1)
            .mapToDouble(
                i ->
                    i == 0
                        ? side(tensors.get(0), 0)
                        : i > last ? side(tensors.get(last), 1) : (double) tensors.get(i).size(0))
            .toArray();
    double[][] costs = new double[last + 1][last + 1];
    int[][] splits = new int[last + 1][last + 1];
    for (int i = last - 1; i >= 0; i--) {
      for (int j = i + 1; j <= last; j++) {
        costs[i][j] = Double.POSITIVE_INFINITY;
        for (int k = i; k < j; k++) {
          double cost = costs[i][k] + costs[k + 1][j] + sides[i] * sides[k + 1] * sides[j + 1];
          splits[i][j] = cost < costs[i][j] ? k : splits[i][j];
          costs[i][j] = Math.min(costs[i][j], cost);
        }
      }
    }
    return chain(tensors, splits, 0, last);
  }

  /** Returns the powers from 0 to {@code n - 1} of each element, along a new last dimension. */
  @Op("linalg_vander")
  @Composite
  public static Tensor vander(Tensor x, @KeywordOnly @Default("None") @Name("N") @Nullable Long n) {
    check(x.dtype() != DType.BOOL, "there is no such operation on bool");
    long count = n == null ? Sizes.along(x, -1) : n;
    check(count > 1, "N is %s, and must be more than 1", count);
    Tensor bases = x.dim() == 0 ? x.unsqueeze(0) : x;
    return bases
        .unsqueeze(-1)
        .expand(Sizes.join(bases.shape(), count - 1))
        .cumprod(-1)
        .constantPadNd(new long[] {1, 0}, 1);
  }

  private static double side(Tensor end, int dim) {
    return end.dim() == 1 ? 1 : (double) end.size(dim);
  }

  private static Tensor chain(List<Tensor> tensors, int[][] splits, int first, int last) {
    int split = splits[first][last];
    return first == last
        ? tensors.get(first)
        : chain(tensors, splits, first, split).matmul(chain(tensors, splits, split + 1, last));
  }

  private static long[] besides(Tensor tensor, long[] dims) {
    check(tensor.dim() > 0 || dims.length == 0, "%s has no dimensions %s", tensor, dims);
    boolean[] listed = Arguments.dims(tensor, dims);
    return IntStream.range(0, listed.length).filter(dim -> !listed[dim]).asLongStream().toArray();
  }

  private static long[] sizes(Tensor tensor, long[] dims) {
    return LongStream.of(dims).map(dim -> Sizes.along(tensor, dim)).toArray();
  }
}
