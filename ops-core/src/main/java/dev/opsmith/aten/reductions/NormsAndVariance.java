package dev.opsmith.aten.reductions;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Moments;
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
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Promotion;
import dev.opsmith.result.DeviationAndMean;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How large elements are, and how far apart. A list of dimensions that is null or empty means all.
 */
@ParamDoc(name = "self", text = "the input tensor, which must have a floating-point dtype")
@ParamDoc(
    name = "dim",
    text = "the dimensions to reduce, where -1 is the last; null or an empty list means all")
@ParamDoc(
    name = "unbiased",
    text =
        "whether the sum of squared deviations from the mean is divided by one less than"
            + " the count of elements, which is Bessel's correction, and not by the count")
public final class NormsAndVariance {
  private NormsAndVariance() {}

  /**
   * Computes the variance over the given dimensions, with or without Bessel's correction.
   *
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
   */
  @Op("var")
  @Overload("dim")
  @Composite
  public static Tensor var(
      Tensor self,
      @Length(1) long @Nullable [] dim,
      @Default("True") boolean unbiased,
      @Default("False") boolean keepdim) {
    return self.var(dim, unbiased ? 1 : 0, keepdim);
  }

  /**
   * Computes the standard deviation over the given dimensions, with any correction to the count of
   * elements. The standard deviation is the square root of the variance.
   *
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
   */
  @Op("std")
  @Overload("correction")
  @Composite
  public static Tensor std(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] dim,
      @KeywordOnly @Default("None") @Nullable Scalar correction,
      @Default("False") boolean keepdim) {
    Arguments.anyFloating(self);
    // The variance may be too large for float32 where its root is not.
    return root(self.to(DType.FLOAT64).var(dim, correction, keepdim), 2).to(self.dtype());
  }

  /**
   * Computes the standard deviation over the given dimensions, with or without Bessel's correction.
   * The standard deviation is the square root of the variance.
   *
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
   */
  @Op("std")
  @Overload("dim")
  @Composite
  public static Tensor std(
      Tensor self,
      @Length(1) long @Nullable [] dim,
      @Default("True") boolean unbiased,
      @Default("False") boolean keepdim) {
    return self.std(dim, unbiased ? 1 : 0, keepdim);
  }

  /**
   * Computes the variance and the mean over the given dimensions, with any correction to the count
   * of elements.
   *
   * @return the {@code variance} and the {@code mean}, both with the shape of {@code self} without
   *     the reduced dimensions, or with size 1 in them if {@code keepdim} is true
   */
  @Op("var_mean")
  @Overload("correction")
  @Composite
  public static Moments varMean(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] dim,
      @KeywordOnly @Default("None") @Nullable Scalar correction,
      @Default("False") boolean keepdim) {
    return new Moments(self.var(dim, correction, keepdim), self.mean(dim, keepdim));
  }

  /**
   * Computes the vector norm over the given dimensions, {@code sum(abs(self)^ord)^(1 / ord)}.
   *
   * @param ord the order of the norm: 2 is the Euclidean norm, positive infinity gives the largest
   *     absolute value, negative infinity gives the smallest, and 0 counts the elements that are
   *     not zero
   * @param dtype the floating-point dtype to compute in and to return, which must be able to hold
   *     every value of the dtype of {@code self}; null means the dtype of {@code self}
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true
   */
  @Op("linalg_vector_norm")
  @Composite
  public static Tensor norm(
      Tensor self,
      @Default("2") Scalar ord,
      @Length(1) @Default("None") long @Nullable [] dim,
      @Default("False") boolean keepdim,
      @KeywordOnly @Default("None") @Nullable DType dtype) {
    DType type = normType(self, dtype);
    double order = ord.doubleValue();
    long[] dims = dim == null ? new long[0] : dim;
    if (Precision.isHalf(type)) {
      return self.linalgVectorNorm(ord, dim, keepdim, DType.FLOAT32).to(type);
    }
    Tensor sizes = self.to(type).abs();
    if (Double.isInfinite(order)) {
      return order > 0 ? sizes.amax(dims, keepdim) : sizes.amin(dims, keepdim);
    }
    // The corner of abs would hide the second derivative of a square at zero.
    return order == 0
        ? sizes.maskedFill(sizes.ne(0), 1).sum(dims, keepdim)
        : root(powers(order == 2 ? self.to(type) : sizes, order).sum(dims, keepdim), order);
  }

  static DType normType(Tensor self, @Nullable DType dtype) {
    Arguments.anyFloating(self);
    check(
        dtype == null || (dtype.isFloatingPoint() && dtype.promote(self.dtype()) == dtype),
        "%s does not hold the norm of %s",
        dtype,
        self);
    return dtype == null ? self.dtype() : dtype;
  }

  /** Below the first power, the slope at zero is infinite, and would make the gradient NaN. */
  private static Tensor powers(Tensor sizes, double order) {
    if (order >= 1) {
      return sizes.pow(order);
    }
    Tensor isZero = sizes.eq(0);
    return sizes.maskedFill(isZero, 1).pow(order).maskedFill(isZero, Math.pow(0, order));
  }

  /**
   * Computes {@code log(sum(exp(self)))} over the given dimensions, without overflow in the
   * exponentials.
   *
   * @param self the input tensor, which must not be complex
   * @param dim the dimensions to reduce, where -1 is the last; an empty list means all
   * @return a tensor with the shape of {@code self} without the reduced dimensions, or with size 1
   *     in them if {@code keepdim} is true; integers give float32
   */
  @Op("logsumexp")
  @Composite
  public static Tensor logSumExp(
      Tensor self, @Length(1) long[] dim, @Default("False") boolean keepdim) {
    if (self.numel() == 0) {
      return self.exp().sum(dim, keepdim).log();
    }
    check(!self.dtype().isComplex(), "there is no such operation on %s", self.dtype());
    Tensor scores = self.dtype().isFloatingPoint() ? Precision.widen(self) : self.to(DType.FLOAT32);
    Tensor shift = scores.detach().amax(dim, true).nanToNum(0.0, 0.0, 0.0);
    Tensor total = scores.sub(shift).exp().sum(dim, keepdim);
    return Precision.round(total.log().add(shift.view(total.shape())), self.dtype());
  }

  /**
   * Computes the variance and the mean over the given dimensions, with or without Bessel's
   * correction.
   *
   * @return the {@code variance} and the {@code mean}, both with the shape of {@code self} without
   *     the reduced dimensions, or with size 1 in them if {@code keepdim} is true
   */
  @Op("var_mean")
  @Overload("dim")
  @Composite
  public static Moments varMean(
      Tensor self,
      @Length(1) long @Nullable [] dim,
      @Default("True") boolean unbiased,
      @Default("False") boolean keepdim) {
    return self.varMean(dim, unbiased ? 1 : 0, keepdim);
  }

  /**
   * Computes the cosine of the angle between matching vectors of two tensors. This is their dot
   * product divided by the product of their Euclidean lengths. The inputs must promote to a
   * floating-point dtype.
   *
   * @param x1 the first vectors
   * @param x2 the second vectors, which are broadcast with the first
   * @param dim the dimension of the broadcast shape along which the vectors lie; -1 is the last
   * @param eps the smallest length that a vector counts as having, which avoids a division by zero
   * @return a tensor with the broadcast shape of the inputs, without {@code dim}
   */
  @Op("cosine_similarity")
  @Composite
  public static Tensor cosineSimilarity(
      Tensor x1, Tensor x2, @Default("1") long dim, @Default("1e-08") double eps) {
    DType dtype = Promotion.of(List.of(x1, x2));
    long[] shape = Arguments.broadcast(x1.shape(), x2.shape());
    List<Tensor> units =
        Stream.of(x1, x2)
            .map(each -> unitLines(Precision.widen(each.to(dtype)), shape, dim, eps))
            .toList();
    return Precision.round(Ops.einsum("...d,...d->...", units), dtype);
  }

  /**
   * Computes the variance of all elements.
   *
   * @return a tensor with no dimensions
   */
  @Op("var")
  @Composite
  public static Tensor var(Tensor self, @Default("True") boolean unbiased) {
    return self.var(null, unbiased, false);
  }

  /**
   * Computes the standard deviation of all elements. The standard deviation is the square root of
   * the variance.
   *
   * @return a tensor with no dimensions
   */
  @Op("std")
  @Composite
  public static Tensor std(Tensor self, @Default("True") boolean unbiased) {
    return self.std(null, unbiased, false);
  }

  /**
   * Computes the variance and the mean of all elements.
   *
   * @return the {@code variance} and the {@code mean}, both as tensors with no dimensions
   */
  @Op("var_mean")
  @Composite
  public static Moments varMean(Tensor self, @Default("True") boolean unbiased) {
    return self.varMean(null, unbiased, false);
  }

  /**
   * Computes the standard deviation and the mean over the given dimensions, with any correction to
   * the count of elements. The standard deviation is the square root of the variance.
   *
   * @return the {@code deviation} and the {@code mean}, both with the shape of {@code self} without
   *     the reduced dimensions, or with size 1 in them if {@code keepdim} is true
   */
  @Op("std_mean")
  @Overload("correction")
  @Composite
  public static DeviationAndMean stdMean(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] dim,
      @KeywordOnly @Default("None") @Nullable Scalar correction,
      @Default("False") boolean keepdim) {
    return new DeviationAndMean(self.std(dim, correction, keepdim), self.mean(dim, keepdim));
  }

  /**
   * Computes the standard deviation and the mean over the given dimensions, with or without
   * Bessel's correction. The standard deviation is the square root of the variance.
   *
   * @return the {@code deviation} and the {@code mean}, both with the shape of {@code self} without
   *     the reduced dimensions, or with size 1 in them if {@code keepdim} is true
   */
  @Op("std_mean")
  @Overload("dim")
  @Composite
  public static DeviationAndMean stdMean(
      Tensor self,
      @Length(1) long @Nullable [] dim,
      @Default("True") boolean unbiased,
      @Default("False") boolean keepdim) {
    return self.stdMean(dim, unbiased ? 1 : 0, keepdim);
  }

  /**
   * Computes the standard deviation and the mean of all elements. The standard deviation is the
   * square root of the variance.
   *
   * @return the {@code deviation} and the {@code mean}, both as tensors with no dimensions
   */
  @Op("std_mean")
  @Composite
  public static DeviationAndMean stdMean(Tensor self, @Default("True") boolean unbiased) {
    return self.stdMean(null, unbiased, false);
  }

  /**
   * Scales the lines along a dimension of the broadcast shape to length 1, and makes that dimension
   * the last. The operand is stretched along no other dimension, so it stays as small as it was.
   */
  private static Tensor unitLines(Tensor operand, long[] shape, long dim, double eps) {
    int along = Arguments.dim(operand.expand(shape), dim);
    int added = shape.length - operand.dim();
    long[] own =
        IntStream.range(0, shape.length)
            .mapToLong(i -> i == along ? shape[i] : i < added ? 1 : operand.size(i - added))
            .toArray();
    Tensor lines = own.length == 0 ? operand.unsqueeze(0) : operand.expand(own).movedim(along, -1);
    return lines.div(lines.linalgVectorNorm(2, new long[] {-1}, true).clampMin(eps));
  }

  /** The slope at zero is taken as zero, and not as infinite. */
  private static Tensor root(Tensor value, double order) {
    Tensor isZero = value.eq(0).logicalAnd(Tensor.number(Scalar.of(order > 0)));
    return value.maskedFill(isZero, 1).pow(1 / order).maskedFill(isZero, 0);
  }
}
