package dev.opsmith.aten.reductions;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.ComplexNumber;
import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Reduce;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sums and products, whose error does not grow with the length. Integers and bools give int64 by
 * default.
 */
@ParamDoc(
    name = "dim",
    text = "the dimensions to reduce, where -1 is the last; null or an empty list means all")
@ParamDoc(
    name = "dtype",
    text =
        "the dtype of the result; null means int64 if {@code self} holds integers or"
            + " bools, and otherwise the dtype of {@code self}")
public final class Sums {
  private Sums() {}

  /**
   * Sums the elements over the given dimensions. The rounding error does not grow with the number
   * of elements.
   *
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
   */
  @Op("sum")
  @Overload("dim_IntList")
  public static Tensor sum(
      Tensor self,
      @Length(1) long @Nullable [] dim,
      @Default("False") boolean keepdim,
      @KeywordOnly @Default("None") @Nullable DType dtype) {
    Tensor result = ReductionShapes.sum(self, dim, keepdim, dtype);
    DType type = result.dtype();
    boolean[] along = Arguments.dimsOrAll(self, dim);
    if (FloatReduction.SUM.fill(result, self, along)) {
      return result;
    }
    if (self.dtype().isComplex() || type.isComplex()) {
      Elements.copy(complexSum(self, along, keepdim, type), result);
      return result;
    }
    return Folding.into(result, Fold.SUM, terms(self, type), along);
  }

  /**
   * Sums all elements of a tensor. The rounding error does not grow with the number of elements.
   *
   * @return a tensor with no dimensions
   */
  @Op("sum")
  @Composite
  public static Tensor sum(Tensor self, @KeywordOnly @Default("None") @Nullable DType dtype) {
    return self.sum(null, false, dtype);
  }

  /**
   * Computes the arithmetic mean over the given dimensions.
   *
   * @param dtype the dtype of the result, which must be floating-point or complex; null means the
   *     dtype of {@code self}, so it must be given for integers and bools
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
   */
  @Op("mean")
  @Overload("dim")
  @Composite
  public static Tensor mean(
      Tensor self,
      @Length(1) long @Nullable [] dim,
      @Default("False") boolean keepdim,
      @KeywordOnly @Default("None") @Nullable DType dtype) {
    DType type = dtype == null ? self.dtype() : dtype;
    check(
        type.realType().isFloatingPoint(),
        "the mean of %s needs a floating-point dtype, not %s",
        self,
        type);
    Tensor total = self.sum(dim, keepdim, Precision.isHalf(type) ? DType.FLOAT32 : dtype);
    return Precision.round(total.div(self.numel() / Math.max(1, total.numel())), type);
  }

  /**
   * Computes the arithmetic mean of all elements.
   *
   * @param dtype the dtype of the result, which must be floating-point or complex; null means the
   *     dtype of {@code self}, so it must be given for integers and bools
   * @return a tensor with no dimensions
   */
  @Op("mean")
  @Composite
  public static Tensor mean(Tensor self, @KeywordOnly @Default("None") @Nullable DType dtype) {
    return self.mean(null, false, dtype);
  }

  /**
   * Computes the variance over the given dimensions, with any correction to the count of elements.
   * This is the sum of squared deviations from the mean, divided by {@code max(0, count -
   * correction)}.
   *
   * @param self the input tensor, which must have a floating-point dtype
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
   */
  @Op("var")
  @Overload("correction")
  public static Tensor var(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] dim,
      @KeywordOnly @Default("None") @Nullable Scalar correction,
      @Default("False") boolean keepdim) {
    return Variance.into(
        ReductionShapes.var(self, dim, correction, keepdim),
        self,
        dim,
        correction,
        variance -> variance);
  }

  /**
   * Multiplies all elements of a tensor together.
   *
   * @return a tensor with no dimensions
   */
  @Op("prod")
  public static Tensor prod(Tensor self, @KeywordOnly @Default("None") @Nullable DType dtype) {
    return product(ReductionShapes.prod(self, dtype), self, Arguments.dimsOrAll(self, null));
  }

  /**
   * Multiplies the elements along a dimension together.
   *
   * @param dim the dimension to reduce; -1 is the last
   * @return a tensor with the shape of {@code self} without {@code dim}, or with size 1 there if
   *     {@code keepdim} is true
   */
  @Op("prod")
  @Overload("dim_int")
  public static Tensor prod(
      Tensor self,
      long dim,
      @Default("False") boolean keepdim,
      @KeywordOnly @Default("None") @Nullable DType dtype) {
    return product(
        ReductionShapes.prodAlong(self, dim, keepdim, dtype), self, Arguments.dims(self, dim));
  }

  /**
   * Computes the differences between neighbouring elements along a dimension, as {@code self[i + 1]
   * - self[i]}. For bools, the result is true where two neighbours differ.
   *
   * @param self the input tensor, which must have at least one dimension
   * @param n how many times to take differences; 0 gives a copy of {@code self} with nothing joined
   *     to it
   * @param dim the dimension to take differences along; -1 is the last
   * @param prepend values to join to the start of {@code self} along {@code dim} first, with the
   *     same sizes in the other dimensions; null means none
   * @param append values to join to the end of {@code self} along {@code dim} first, with the same
   *     sizes in the other dimensions; null means none
   * @return a tensor with the shape of the joined input, but with {@code n} fewer elements along
   *     {@code dim}, or none if it has too few
   */
  @Op("diff")
  @Composite
  public static Tensor diff(
      Tensor self,
      @Default("1") long n,
      @Default("-1") long dim,
      @Default("None") @Nullable Tensor prepend,
      @Default("None") @Nullable Tensor append) {
    check(self.dim() > 0 && n >= 0, "cannot take %s differences of %s", n, self);
    int at = Arguments.dim(self, dim);
    List<Tensor> parts = Stream.of(prepend, self, append).filter(Objects::nonNull).toList();
    Tensor result = n == 0 ? self.clone() : Ops.cat(parts, at);
    for (long i = 0; i < n && result.size(at) > 0; i++) {
      Tensor later = result.slice(at, 1L);
      Tensor earlier = result.slice(at, 0L, -1L);
      result = result.dtype() == DType.BOOL ? later.logicalXor(earlier) : later.sub(earlier);
    }
    return result;
  }

  /**
   * Sums the elements over the given dimensions, and counts each NaN as zero.
   *
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
   */
  @Op("nansum")
  @Composite
  public static Tensor nansum(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] dim,
      @Default("False") boolean keepdim,
      @KeywordOnly @Default("None") @Nullable DType dtype) {
    return self.maskedFill(self.ne(self), 0).sum(dim, keepdim, dtype);
  }

  /**
   * Computes the arithmetic mean of the elements that are not NaN over the given dimensions. The
   * result is NaN if all of the elements are.
   *
   * @param self the input tensor, which must have a floating-point or complex dtype
   * @param dtype the dtype of the result, which must be floating-point or complex; null means the
   *     dtype of {@code self}
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
   */
  @Op("nanmean")
  @Composite
  public static Tensor nanmean(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] dim,
      @Default("False") boolean keepdim,
      @KeywordOnly @Default("None") @Nullable DType dtype) {
    DType type = dtype == null ? self.dtype() : dtype;
    check(
        self.dtype().realType().isFloatingPoint() && type.realType().isFloatingPoint(),
        "the mean of %s needs floating-point dtypes, not %s",
        self,
        type);
    return Precision.round(
        self.nansum(dim, keepdim, type.computeType()).div(self.eq(self).sum(dim, keepdim)), type);
  }

  /**
   * Counts the elements that are not zero over the given dimensions.
   *
   * @param dim the dimensions to reduce, where -1 is the last; an empty list means all
   * @return an int64 tensor with the shape of {@code self} without the reduced dimensions
   */
  @Op("count_nonzero")
  @Overload("dim_IntList")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor countNonzero(Tensor self, long[] dim) {
    return self.to(DType.BOOL).sum(dim, false);
  }

  /**
   * Counts the elements that are not zero along a dimension, or in the whole tensor.
   *
   * @param dim the dimension to reduce, where -1 is the last; null means all dimensions
   * @return an int64 tensor with the shape of {@code self} without the reduced dimensions
   */
  @Op("count_nonzero")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor countNonzero(Tensor self, @Default("None") @Nullable Long dim) {
    return self.countNonzero(ReductionShapes.listOf(dim));
  }

  /**
   * Sums a tensor down to a shape that broadcasts to its own. It sums over each dimension that
   * broadcasting would add or stretch, as the gradient of a broadcast does.
   *
   * @param size the shape of the result, which must broadcast to the shape of {@code self}
   * @return a tensor of shape {@code size}; integers and bools give int64 if they are summed
   */
  @Op("sum_to_size")
  @Composite
  public static Tensor sumToSize(Tensor self, long[] size) {
    check(
        Arrays.equals(Arguments.broadcast(size, self.shape()), self.shape()),
        "shape %s does not stretch to %s",
        size,
        self);
    int added = self.dim() - size.length;
    long[] dims =
        IntStream.range(0, self.dim())
            .filter(dim -> dim < added || size[dim - added] != self.size(dim))
            .asLongStream()
            .toArray();
    return dims.length == 0 && size.length > 0 ? self.clone() : self.sum(dims, true).view(size);
  }

  private static Tensor complexSum(Tensor self, boolean[] along, boolean keepdim, DType dtype) {
    Tensor parts = Elements.parts(self.dtype().isComplex() ? self : self.to(dtype));
    Tensor sums =
        Reduce.along(
            parts,
            Arrays.copyOf(along, parts.dim()),
            keepdim,
            DType.FLOAT64,
            (line, out) -> out.setDouble(0, line.sum()));
    return Tensor.over(sums.storage().asComplex(), Arrays.copyOf(sums.shape(), sums.dim() - 1));
  }

  private static Tensor product(Tensor result, Tensor self, boolean[] along) {
    if (!result.dtype().isComplex()) {
      return Folding.into(
          result,
          result.dtype() == DType.BOOL ? Fold.MIN : Fold.PROD,
          terms(self, result.dtype()),
          along);
    }
    return Reduce.into(
        result,
        self,
        along,
        (line, out) -> {
          ComplexNumber product = new ComplexNumber(1, 0);
          for (long i = 0; i < line.length(); i++) {
            product = product.times(line.getComplex(i));
          }
          out.setComplex(0, product);
        });
  }

  /** A fraction counts as true, though it would be cast to the integer zero. */
  private static Tensor terms(Tensor self, DType dtype) {
    return dtype == DType.BOOL ? self.to(DType.BOOL) : self;
  }
}
