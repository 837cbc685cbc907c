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
import dev.opsmith.aten.floats.Means;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Line;
import dev.opsmith.kernel.Lines;
import dev.opsmith.kernel.Reduce;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sums and products, whose error does not grow with the length. Integers and bools give int64 by
 * default.
 */
public final class Sums {
  private Sums() {}

  /** Sums over dimensions; null or none means all. */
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
    return Reduce.into(
        result,
        self,
        along,
        (line, out) -> {
          if (type.isFloatingPoint()) {
            out.setDouble(0, line.sum());
          } else {
            long total = 0;
            for (long i = 0; i < line.length(); i++) {
              total += whole(line, i, type);
            }
            out.setLong(0, total);
          }
        });
  }

  /** Sums all elements. */
  @Op("sum")
  @Composite
  public static Tensor sum(Tensor self, @KeywordOnly @Default("None") @Nullable DType dtype) {
    return self.sum(null, false, dtype);
  }

  /**
   * Averages over dimensions; null or none means all. Integers need a floating-point {@code dtype}.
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

  /** Averages all elements. Integers need a floating-point {@code dtype}. */
  @Op("mean")
  @Composite
  public static Tensor mean(Tensor self, @KeywordOnly @Default("None") @Nullable DType dtype) {
    return self.mean(null, false, dtype);
  }

  /**
   * Returns the variance over dimensions; null or none means all.
   *
   * @param correction what to take from the number of elements before dividing by it; by default, 1
   */
  @Op("var")
  @Overload("correction")
  public static Tensor var(
      Tensor self,
      @Length(1) @Default("None") long @Nullable [] dim,
      @KeywordOnly @Default("None") @Nullable Scalar correction,
      @Default("False") boolean keepdim) {
    return Reduce.into(
        ReductionShapes.var(self, dim, correction, keepdim),
        self,
        Arguments.dimsOrAll(self, dim),
        (line, out) -> out.setDouble(0, variance(line, correction)));
  }

  static double variance(Line line, @Nullable Scalar correction) {
    double mean = Means.of(line);
    double squares =
        line.length() == 0 ? Double.NaN : line.sum(value -> (value - mean) * (value - mean));
    double lost = correction == null ? 1 : correction.doubleValue();
    return squares / Math.max(0, (double) line.length() - lost);
  }

  /** Multiplies all elements. */
  @Op("prod")
  public static Tensor prod(Tensor self, @KeywordOnly @Default("None") @Nullable DType dtype) {
    return Reduce.into(
        ReductionShapes.prod(self, dtype), self, Arguments.dimsOrAll(self, null), Sums::product);
  }

  /** Multiplies along a dimension. */
  @Op("prod")
  @Overload("dim_int")
  public static Tensor prod(
      Tensor self,
      long dim,
      @Default("False") boolean keepdim,
      @KeywordOnly @Default("None") @Nullable DType dtype) {
    return Reduce.into(
        ReductionShapes.prodAlong(self, dim, keepdim, dtype),
        self,
        Arguments.dims(self, dim),
        Sums::product);
  }

  /** Returns the running totals along a dimension. */
  @Op("cumsum")
  public static Tensor cumsum(
      Tensor self, long dim, @KeywordOnly @Default("None") @Nullable DType dtype) {
    Tensor result = ReductionShapes.cumsum(self, dim, dtype);
    DType type = result.dtype();
    Lines.forEach(
        Arguments.dims(self, dim),
        lines -> {
          double real = 0;
          double imag = 0;
          long whole = 0;
          for (long i = 0; i < lines[0].length(); i++) {
            if (type.isComplex()) {
              ComplexNumber term = lines[0].getComplex(i);
              real += term.real();
              imag += term.imag();
              lines[1].setComplex(i, new ComplexNumber(real, imag));
            } else if (type.isFloatingPoint()) {
              real += lines[0].getDouble(i);
              lines[1].setDouble(i, real);
            } else {
              whole += lines[0].getLong(i);
              lines[1].setLong(i, whole);
            }
          }
        },
        self,
        result);
    return result;
  }

  /**
   * Subtracts each element from the next, {@code n} times over, after joining on what is given.
   * Bools are compared.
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

  private static void product(Line line, Line out) {
    if (out.dtype().isComplex()) {
      ComplexNumber product = new ComplexNumber(1, 0);
      for (long i = 0; i < line.length(); i++) {
        product = product.times(line.getComplex(i));
      }
      out.setComplex(0, product);
    } else if (out.dtype().isFloatingPoint()) {
      double product = 1;
      for (long i = 0; i < line.length(); i++) {
        product *= line.getDouble(i);
      }
      out.setDouble(0, product);
    } else {
      long product = 1;
      for (long i = 0; i < line.length(); i++) {
        product *= whole(line, i, out.dtype());
      }
      out.setLong(0, product);
    }
  }

  /** An element as it is once cast to an integer dtype or to bool. */
  private static long whole(Line line, long index, DType dtype) {
    return dtype != DType.BOOL ? line.getLong(index) : line.getDouble(index) != 0 ? 1 : 0;
  }
}
