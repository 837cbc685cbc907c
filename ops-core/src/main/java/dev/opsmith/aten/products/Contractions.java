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
   * Contracts two tensors, by summing the products of their elements over pairs of dimensions.
   * Paired dimensions must have the same size, unless one has size 1 and is broadcast.
   *
   * @param self the first tensor
   * @param other the second tensor, in the dtype of {@code self}
   * @param dimsSelf the dimensions of {@code self} to sum over; -1 is the last
   * @param dimsOther the dimension of {@code other} that is paired with each of {@code dimsSelf}
   * @return a tensor with the remaining dimensions of {@code self}, followed by the remaining
   *     dimensions of {@code other}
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
   * Computes the inner product of two tensors, by summing the products of their elements over the
   * last dimension of each. If either has no dimensions, it simply multiplies the other.
   *
   * @param self a tensor of shape {@code [..., k]}, or one with no dimensions
   * @param other a tensor with the same last size and dtype as {@code self}, or one with no
   *     dimensions
   * @return a tensor with the leading dimensions of {@code self}, followed by the leading
   *     dimensions of {@code other}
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

  /**
   * Computes the dot product of two vectors, with the complex conjugate of the first. For real
   * vectors, it is the same as {@code dot}.
   *
   * @param self a vector of shape {@code [n]}
   * @param other a vector of shape {@code [n]}, in the dtype of {@code self}
   * @return a tensor with no dimensions
   */
  @Op("vdot")
  @Composite
  public static Tensor vdot(Tensor self, Tensor other) {
    return self.conj().dot(other);
  }

  /**
   * Computes the dot products of matching vectors of two tensors, with the complex conjugate of the
   * first.
   *
   * @param x the first vectors, in a floating-point or complex dtype
   * @param y the second vectors, which have the dtype of {@code x} and are broadcast with it
   * @param dim the dimension of the broadcast shape along which the vectors lie; -1 is the last
   * @return a tensor with the broadcast shape of {@code x} and {@code y}, without {@code dim}
   */
  @Op("linalg_vecdot")
  @Composite
  public static Tensor vecdot(Tensor x, Tensor y, @KeywordOnly @Default("-1") long dim) {
    Arguments.sameDtype(x, y);
    check(x.dtype().realType().isFloatingPoint(), "%s must have a floating-point dtype", x);
    return Precision.round(Precision.widen(x).conj().mul(Precision.widen(y)).sum(dim), x.dtype());
  }

  /**
   * Computes the cross products of matching three-dimensional vectors of two tensors.
   *
   * @param self the first vectors, with size 3 in {@code dim}
   * @param other the second vectors, with the dtype and the number of dimensions of {@code self}
   *     and with size 3 in {@code dim}; the other dimensions broadcast
   * @param dim the dimension along which the vectors lie; -1 is the last
   * @return a tensor with the broadcast shape of {@code self} and {@code other}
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

  /**
   * Computes the cross products of matching three-dimensional vectors of two tensors, by default
   * along the first dimension of size 3. Apart from that default, it is the same as {@code
   * linalg_cross}.
   *
   * @param self the first vectors, with size 3 in {@code dim}
   * @param other the second vectors, with the dtype and the number of dimensions of {@code self}
   *     and with size 3 in {@code dim}; the other dimensions broadcast
   * @param dim the dimension along which the vectors lie, where -1 is the last; null means the
   *     first dimension of {@code self} that has size 3
   * @return a tensor with the broadcast shape of {@code self} and {@code other}
   */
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

  /**
   * Applies a bilinear layer to two inputs. For each pair of input vectors, output {@code k} is the
   * matrix product {@code input1^T weight[k] input2} plus {@code bias[k]}. All tensors must have
   * the same dtype.
   *
   * @param input1 the first vectors, of shape {@code [..., n]}
   * @param input2 the second vectors, of shape {@code [..., m]} with the same leading dimensions as
   *     the first
   * @param weight a matrix for each output, of shape {@code [outputs, n, m]}
   * @param bias the number to add to each output, of shape {@code [outputs]}; null means none
   * @return a tensor of shape {@code [..., outputs]}
   */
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
   * Multiplies a chain of matrices, and groups the products in the way that takes the least
   * arithmetic.
   *
   * @param tensors at least two matrices of one dtype, each with as many columns as the next has
   *     rows; the first may be a vector that is taken as a row, and the last a vector that is taken
   *     as a column
   * @return a matrix with the rows of the first tensor and the columns of the last; an end of the
   *     chain that is a vector contributes no dimension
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

  /**
   * Builds a Vandermonde matrix, whose rows hold the powers from 0 to {@code n - 1} of each
   * element.
   *
   * @param x a vector, or a batch of them, of shape {@code [..., m]}; it must not be bool
   * @param n the number of powers, which must be at least 2; null means {@code m}
   * @return a tensor of shape {@code [..., m, n]}; integers give int64
   */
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
