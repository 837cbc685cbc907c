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
public final class Calculus {
  private Calculus() {}

  /** Integrates along a dimension by the trapezoid rule, at these points. */
  @Op("trapezoid")
  @Overload("x")
  @Composite
  public static Tensor trapezoid(Tensor y, Tensor x, @KeywordOnly @Default("-1") long dim) {
    return areas(y, widths(y, x, dim), dim).sum(fromEnd(y, dim));
  }

  /** Integrates along a dimension by the trapezoid rule, at points that are {@code dx} apart. */
  @Op("trapezoid")
  @Overload("dx")
  @Composite
  public static Tensor trapezoid(
      Tensor y, @KeywordOnly @Default("1") Scalar dx, @Default("-1") long dim) {
    return areas(y, Tensor.number(dx), dim).sum(dim);
  }

  /** Another name for {@code trapezoid}. */
  @Op("trapz")
  @Overload("x")
  @Composite
  public static Tensor trapz(Tensor y, Tensor x, @KeywordOnly @Default("-1") long dim) {
    return Ops.trapezoid(y, x, dim);
  }

  /** Another name for {@code trapezoid}. */
  @Op("trapz")
  @Overload("dx")
  @Composite
  public static Tensor trapz(
      Tensor y, @KeywordOnly @Default("1") double dx, @Default("-1") long dim) {
    return Ops.trapezoid(y, dx, dim);
  }

  /** Returns the running totals of {@code trapezoid}, at these points. */
  @Op("cumulative_trapezoid")
  @Overload("x")
  @Composite
  public static Tensor cumulativeTrapezoid(
      Tensor y, Tensor x, @KeywordOnly @Default("-1") long dim) {
    return areas(y, widths(y, x, dim), dim).cumsum(fromEnd(y, dim));
  }

  /** Returns the running totals of {@code trapezoid}, at points that are {@code dx} apart. */
  @Op("cumulative_trapezoid")
  @Overload("dx")
  @Composite
  public static Tensor cumulativeTrapezoid(
      Tensor y, @KeywordOnly @Default("1") Scalar dx, @Default("-1") long dim) {
    return areas(y, Tensor.number(dx), dim).cumsum(dim);
  }

  /**
   * Estimates the derivative along a dimension, or along each, by central differences.
   *
   * @param spacing how far apart the points are; by default, 1
   * @param edgeOrder the order of the one-sided differences at the ends, 1 or 2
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

  /** Does {@code gradient} along these dimensions. */
  @Op("gradient")
  @Overload("scalararray")
  @Composite
  public static List<Tensor> gradient(
      Tensor self, @KeywordOnly Scalar spacing, long[] dim, @Default("1") long edgeOrder) {
    return evenly(self, Collections.nCopies(dim.length, spacing), dim, edgeOrder);
  }

  /** Does {@code gradient} with a spacing for each dimension. */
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

  /** Does {@code gradient} along these dimensions, with a spacing for each. */
  @Op("gradient")
  @Overload("scalarrayarray")
  @Composite
  public static List<Tensor> gradient(
      Tensor self, @KeywordOnly Scalar[] spacing, long[] dim, @Default("1") long edgeOrder) {
    return evenly(self, List.of(spacing), dim, edgeOrder);
  }

  /**
   * Does {@code gradient} along these dimensions, with the coordinates of the points along each.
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
