package dev.opsmith.aten.reductions;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Promotion;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Integrals and derivatives of a function that is known at some points. */
@ParamDoc(name = "y", text = "the values of the function, which must not be bool")
@ParamDoc(
    name = "x",
    text =
        "the coordinates of the points: a vector with one for each position of"
            + " {@code dim}, or a tensor that has as many along {@code dim} and broadcasts with"
            + " {@code y} in the other dimensions")
@ParamDoc(name = "dx", text = "the distance between neighbouring points")
@ParamDoc(name = "dim", text = "the dimension to integrate along; -1 is the last")
@ParamDoc(name = "self", text = "the values of the function, which must not be bool")
@ParamDoc(
    name = "edgeOrder",
    text =
        "the order of the one-sided differences at the two ends, 1 or 2; each"
            + " differentiated dimension must have more elements than this")
public final class Calculus {
  private Calculus() {}

  /**
   * Integrates a sampled function along a dimension by the trapezoid rule, given the coordinates of
   * the points.
   *
   * @return a tensor with the shape of {@code y}, broadcast with {@code x} if that is not a vector,
   *     and without {@code dim}; integers give float32
   */
  @Op("trapezoid")
  @Overload("x")
  @Composite
  public static Tensor trapezoid(Tensor y, Tensor x, @KeywordOnly @Default("-1") long dim) {
    return areas(y, widths(y, x, dim), dim).sum(fromEnd(y, dim));
  }

  /**
   * Integrates a sampled function along a dimension by the trapezoid rule, for evenly spaced
   * points.
   *
   * @return a tensor with the shape of {@code y} without {@code dim}; integers give float32
   */
  @Op("trapezoid")
  @Overload("dx")
  @Composite
  public static Tensor trapezoid(
      Tensor y, @KeywordOnly @Default("1") Scalar dx, @Default("-1") long dim) {
    return areas(y, Tensor.number(dx), dim).sum(dim);
  }

  /**
   * Integrates a sampled function along a dimension by the trapezoid rule, given the coordinates of
   * the points. It is the same as {@code trapezoid}.
   *
   * @return a tensor with the shape of {@code y}, broadcast with {@code x} if that is not a vector,
   *     and without {@code dim}; integers give float32
   */
  @Op("trapz")
  @Overload("x")
  @Composite
  public static Tensor trapz(Tensor y, Tensor x, @KeywordOnly @Default("-1") long dim) {
    return Ops.trapezoid(y, x, dim);
  }

  /**
   * Integrates a sampled function along a dimension by the trapezoid rule, for evenly spaced
   * points. It is the same as {@code trapezoid}.
   *
   * @return a tensor with the shape of {@code y} without {@code dim}; integers give float32
   */
  @Op("trapz")
  @Overload("dx")
  @Composite
  public static Tensor trapz(
      Tensor y, @KeywordOnly @Default("1") double dx, @Default("-1") long dim) {
    return Ops.trapezoid(y, dx, dim);
  }

  /**
   * Computes the running integral of a sampled function by the trapezoid rule, given the
   * coordinates of the points. Element {@code i} of the result is the integral from the first point
   * to point {@code i + 1}.
   *
   * @return a tensor with the shape of {@code y}, broadcast with {@code x} if that is not a vector,
   *     and with one element fewer along {@code dim}; integers give float32
   */
  @Op("cumulative_trapezoid")
  @Overload("x")
  @Composite
  public static Tensor cumulativeTrapezoid(
      Tensor y, Tensor x, @KeywordOnly @Default("-1") long dim) {
    return areas(y, widths(y, x, dim), dim).cumsum(fromEnd(y, dim));
  }

  /**
   * Computes the running integral of a sampled function by the trapezoid rule, for evenly spaced
   * points. Element {@code i} of the result is the integral from the first point to point {@code i
   * + 1}.
   *
   * @return a tensor with the shape of {@code y}, but with one element fewer along {@code dim};
   *     integers give float32
   */
  @Op("cumulative_trapezoid")
  @Overload("dx")
  @Composite
  public static Tensor cumulativeTrapezoid(
      Tensor y, @KeywordOnly @Default("1") Scalar dx, @Default("-1") long dim) {
    return areas(y, Tensor.number(dx), dim).cumsum(dim);
  }

  /**
   * Estimates the derivatives of a sampled function along one dimension or all, for evenly spaced
   * points. It takes central differences at the inner points, and one-sided differences at the
   * ends.
   *
   * @param spacing the distance between neighbouring points; null means 1
   * @param dim the dimension to differentiate along, where -1 is the last; null means each
   *     dimension in turn
   * @return one tensor with the shape of {@code self} for each differentiated dimension; integers
   *     give float32
   */
  @Op("gradient")
  @Overload("scalarint")
  @Composite
  public static List<Tensor> gradient(
      Tensor self,
      @KeywordOnly @Default("None") @Nullable Scalar spacing,
      @Default("None") @Nullable Long dim,
      @Default("1") long edgeOrder) {
    return self.gradient(spacing == null ? 1 : spacing, listed(self, dim), edgeOrder);
  }

  /**
   * Estimates the derivatives of a sampled function along the given dimensions, with the same
   * spacing in all of them. It takes central differences at the inner points, and one-sided
   * differences at the ends.
   *
   * @param spacing the distance between neighbouring points
   * @param dim the dimensions to differentiate along; -1 is the last
   * @return one tensor with the shape of {@code self} for each differentiated dimension; integers
   *     give float32
   */
  @Op("gradient")
  @Overload("scalararray")
  @Composite
  public static List<Tensor> gradient(
      Tensor self, @KeywordOnly Scalar spacing, long[] dim, @Default("1") long edgeOrder) {
    return evenly(self, Collections.nCopies(dim.length, spacing), dim, edgeOrder);
  }

  /**
   * Estimates the derivatives of a sampled function along one dimension or all, with a spacing for
   * each. It takes central differences at the inner points, and one-sided differences at the ends.
   *
   * @param spacing the distance between neighbouring points, one for each differentiated dimension
   * @param dim the dimension to differentiate along, where -1 is the last; null means each
   *     dimension in turn
   * @return one tensor with the shape of {@code self} for each differentiated dimension; integers
   *     give float32
   */
  @Op("gradient")
  @Overload("scalarrayint")
  @Composite
  public static List<Tensor> gradient(
      Tensor self,
      @KeywordOnly List<Scalar> spacing,
      @Default("None") @Nullable Long dim,
      @Default("1") long edgeOrder) {
    return evenly(self, spacing, listed(self, dim), edgeOrder);
  }

  /**
   * Estimates the derivatives of a sampled function along the given dimensions, with a spacing for
   * each. It takes central differences at the inner points, and one-sided differences at the ends.
   *
   * @param spacing the distance between neighbouring points, one for each entry of {@code dim}
   * @param dim the dimensions to differentiate along; -1 is the last
   * @return one tensor with the shape of {@code self} for each differentiated dimension; integers
   *     give float32
   */
  @Op("gradient")
  @Overload("scalarrayarray")
  @Composite
  public static List<Tensor> gradient(
      Tensor self, @KeywordOnly Scalar[] spacing, long[] dim, @Default("1") long edgeOrder) {
    return evenly(self, List.of(spacing), dim, edgeOrder);
  }

  /**
   * Estimates the derivatives of a sampled function along the given dimensions, from the
   * coordinates of the points. It takes central differences at the inner points, and one-sided
   * differences at the ends.
   *
   * @param spacing the coordinates of the points: for each entry of {@code dim}, a vector that is
   *     as long as that dimension
   * @param dim the dimensions to differentiate along; -1 is the last
   * @return one tensor with the shape of {@code self} for each differentiated dimension; integers
   *     give float32
   */
  @Op("gradient")
  @Overload("tensorarray")
  @Composite
  public static List<Tensor> gradientAtPoints(
      Tensor self, @KeywordOnly List<Tensor> spacing, long[] dim, @Default("1") long edgeOrder) {
    checkGradient(self, spacing.size(), dim, edgeOrder);
    return IntStream.range(0, dim.length)
        .mapToObj(
            i -> {
              Tensor points = spacing.get(i);
              check(
                  points.dim() == 1 && points.numel() == Sizes.along(self, dim[i]),
                  "%s must have a coordinate for each position of dimension %s of %s",
                  points,
                  dim[i],
                  self);
              DType dtype = Precision.floatingType(Promotion.of(List.of(self, points)));
              return slopes(self, points.to(dtype.computeType()).diff(), dim[i], edgeOrder)
                  .to(dtype);
            })
        .toList();
  }

  private static long fromEnd(Tensor y, long dim) {
    return Arguments.dim(y, dim) - Math.max(1L, y.dim());
  }

  private static Tensor widths(Tensor y, Tensor x, long dim) {
    check(
        x.dim() > 0 && x.dtype() != DType.BOOL,
        "the points are %s, and must be numbers along a dimension",
        x);
    if (x.dim() == 1) {
      check(
          x.numel() == Sizes.along(y, dim),
          "%s must have a point for each position of dimension %s of %s",
          x,
          dim,
          y);
      return Sizes.alignedWith(x.diff(), y, dim);
    }
    return x.view(
            Sizes.join(
                LongStream.generate(() -> 1).limit(Math.max(0, y.dim() - x.dim())).toArray(),
                x.shape()))
        .diff(1, fromEnd(y, dim));
  }

  private static Tensor areas(Tensor y, Tensor widths, long dim) {
    check(y.dtype() != DType.BOOL, "there is no such operation on bool");
    return y.slice(dim, 0L, -1L).add(y.slice(dim, 1L)).mul(widths).div(2);
  }

  private static long[] listed(Tensor self, @Nullable Long dim) {
    return dim == null ? LongStream.range(0, self.dim()).toArray() : new long[] {dim};
  }

  private static void checkGradient(Tensor self, int spacings, long[] dims, long edgeOrder) {
    check(
        self.dtype() != DType.BOOL && (edgeOrder == 1 || edgeOrder == 2),
        "there are no differences of order %s of %s",
        edgeOrder,
        self);
    check(spacings == dims.length, "there are %s spacings for the dimensions %s", spacings, dims);
    Arguments.dims(self, dims);
    for (long dim : dims) {
      check(
          Sizes.along(self, dim) > edgeOrder,
          "dimension %s of %s is too short for differences of order %s",
          dim,
          self,
          edgeOrder);
    }
  }

  private static List<Tensor> evenly(
      Tensor self, List<Scalar> spacings, long[] dims, long edgeOrder) {
    checkGradient(self, spacings.size(), dims, edgeOrder);
    DType dtype = Precision.floatingType(self.dtype());
    return IntStream.range(0, dims.length)
        .mapToObj(
            i -> {
              Tensor steps =
                  self.newFull(
                      new long[] {Sizes.along(self, dims[i]) - 1},
                      spacings.get(i).doubleValue(),
                      dtype.realType().computeType());
              return slopes(self, steps, dims[i], edgeOrder).to(dtype);
            })
        .toList();
  }

  /** Takes the slope of the parabola through each point and its two neighbours. */
  private static Tensor slopes(Tensor self, Tensor steps, long dim, long edgeOrder) {
    Tensor widths = Sizes.alignedWith(steps, self, dim);
    Tensor chords = self.to(steps.dtype().promote(self.dtype())).diff(1, dim).div(widths);
    long along = fromEnd(self, dim);
    Tensor before = widths.slice(along, 0L, -1L);
    Tensor curvatures = chords.diff(1, dim).div(before.add(widths.slice(along, 1L)));
    Tensor first = chords.narrow(dim, 0, 1);
    Tensor last = chords.narrow(dim, -1, 1);
    if (edgeOrder == 2) {
      first = first.sub(curvatures.narrow(dim, 0, 1).mul(widths.narrow(along, 0, 1)));
      last = last.add(curvatures.narrow(dim, -1, 1).mul(widths.narrow(along, -1, 1)));
    }
    return Ops.cat(
        List.of(first, chords.slice(dim, 0L, -1L).add(curvatures.mul(before)), last), dim);
  }
}
