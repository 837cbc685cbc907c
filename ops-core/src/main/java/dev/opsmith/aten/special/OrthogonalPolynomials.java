package dev.opsmith.aten.special;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Promotion;
import java.util.List;
import java.util.function.BinaryOperator;

/** Orthogonal polynomials, from their recurrences of three terms. A degree loses its fraction. */
@ParamDoc(name = "x", text = "the points at which the polynomial is evaluated")
@ParamDoc(
    name = "n",
    text =
        "the degrees, which are broadcast with {@code x} and lose their fractions; a"
            + " negative degree gives 0, and a degree above 2^20 may give NaN")
public final class OrthogonalPolynomials {
  private static final int LONGEST_RECURRENCE = 64;

  /** A higher degree gives NaN, so that a stray value cannot take hours. */
  private static final int HIGHEST_DEGREE = 1 << 20;

  private OrthogonalPolynomials() {}

  /**
   * Evaluates the Chebyshev polynomial of the first kind of degree {@code n} at {@code x}, element
   * by element. Integer inputs give a float32 result.
   */
  @Op("special_chebyshev_polynomial_t")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double chebyshevPolynomialT(double x, double n) {
    return chebyshev(x, n, x);
  }

  /**
   * Evaluates the Chebyshev polynomial of the second kind of degree {@code n} at {@code x}, element
   * by element. Integer inputs give a float32 result.
   */
  @Op("special_chebyshev_polynomial_u")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double chebyshevPolynomialU(double x, double n) {
    return chebyshev(x, n, 2 * x);
  }

  /**
   * Evaluates the Chebyshev polynomial of the third kind of degree {@code n} at {@code x}, element
   * by element. Integer inputs give a float32 result.
   */
  @Op("special_chebyshev_polynomial_v")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double chebyshevPolynomialV(double x, double n) {
    return chebyshev(x, n, 2 * x - 1);
  }

  /**
   * Evaluates the Chebyshev polynomial of the fourth kind of degree {@code n} at {@code x}, element
   * by element. Integer inputs give a float32 result.
   */
  @Op("special_chebyshev_polynomial_w")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double chebyshevPolynomialW(double x, double n) {
    return chebyshev(x, n, 2 * x + 1);
  }

  /**
   * Evaluates the shifted Chebyshev polynomial of the first kind of degree {@code n} at {@code x},
   * element by element. This is the ordinary Chebyshev polynomial at {@code 2 * x - 1}.
   *
   * @return a tensor with the broadcast shape of {@code x} and {@code n}; integers give float32
   */
  @Op("special_shifted_chebyshev_polynomial_t")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor shiftedChebyshevPolynomialT(Tensor x, Tensor n) {
    return shifted(x, n, Ops::specialChebyshevPolynomialT);
  }

  /**
   * Evaluates the shifted Chebyshev polynomial of the second kind of degree {@code n} at {@code x},
   * element by element. This is the ordinary Chebyshev polynomial at {@code 2 * x - 1}.
   *
   * @return a tensor with the broadcast shape of {@code x} and {@code n}; integers give float32
   */
  @Op("special_shifted_chebyshev_polynomial_u")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor shiftedChebyshevPolynomialU(Tensor x, Tensor n) {
    return shifted(x, n, Ops::specialChebyshevPolynomialU);
  }

  /**
   * Evaluates the shifted Chebyshev polynomial of the third kind of degree {@code n} at {@code x},
   * element by element. This is the ordinary Chebyshev polynomial at {@code 2 * x - 1}.
   *
   * @return a tensor with the broadcast shape of {@code x} and {@code n}; integers give float32
   */
  @Op("special_shifted_chebyshev_polynomial_v")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor shiftedChebyshevPolynomialV(Tensor x, Tensor n) {
    return shifted(x, n, Ops::specialChebyshevPolynomialV);
  }

  /**
   * Evaluates the shifted Chebyshev polynomial of the fourth kind of degree {@code n} at {@code x},
   * element by element. This is the ordinary Chebyshev polynomial at {@code 2 * x - 1}.
   *
   * @return a tensor with the broadcast shape of {@code x} and {@code n}; integers give float32
   */
  @Op("special_shifted_chebyshev_polynomial_w")
  @Composite
  @Tags(Tag.NON_DIFFERENTIABLE)
  public static Tensor shiftedChebyshevPolynomialW(Tensor x, Tensor n) {
    return shifted(x, n, Ops::specialChebyshevPolynomialW);
  }

  /**
   * Evaluates the physicists' Hermite polynomial of degree {@code n} at {@code x}, element by
   * element. Integer inputs give a float32 result.
   */
  @Op("special_hermite_polynomial_h")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double hermitePolynomialH(double x, double n) {
    return recur(n, 2 * x, (k, before, last) -> 2 * x * last - 2 * k * before);
  }

  /**
   * Evaluates the probabilists' Hermite polynomial of degree {@code n} at {@code x}, element by
   * element. Integer inputs give a float32 result.
   */
  @Op("special_hermite_polynomial_he")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double hermitePolynomialHe(double x, double n) {
    return recur(n, x, (k, before, last) -> x * last - k * before);
  }

  /**
   * Evaluates the Laguerre polynomial of degree {@code n} at {@code x}, element by element. Integer
   * inputs give a float32 result.
   */
  @Op("special_laguerre_polynomial_l")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double laguerrePolynomialL(double x, double n) {
    return recur(n, 1 - x, (k, before, last) -> ((2 * k + 1 - x) * last - k * before) / (k + 1));
  }

  /**
   * Evaluates the Legendre polynomial of degree {@code n} at {@code x}, element by element. Integer
   * inputs give a float32 result.
   */
  @Op("special_legendre_polynomial_p")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double legendrePolynomialP(double x, double n) {
    return recur(n, x, (k, before, last) -> ((2 * k + 1) * x * last - k * before) / (k + 1));
  }

  /** Gives the polynomial of degree {@code k + 1} from the two before it. */
  private interface Recurrence {
    double next(double k, double before, double last);
  }

  private static double chebyshev(double x, double n, double first) {
    if (n > LONGEST_RECURRENCE && Math.abs(x) < 1) {
      double angle = Math.acos(x);
      double turned = Math.floor(n) * angle;
      return Math.cos(turned) + (first - x) * Math.sin(turned) / Math.sin(angle);
    }
    return recur(n, first, (k, before, last) -> 2 * x * last - before);
  }

  private static double recur(double degree, double first, Recurrence recurrence) {
    long n = (long) degree;
    if (n <= 0 || n > HIGHEST_DEGREE) {
      return n < 0 ? 0 : n == 0 ? 1 : Double.NaN;
    }
    double before = 1;
    double last = first;
    for (int k = 1; k < n && !Double.isNaN(last); k++) {
      double next = recurrence.next(k, before, last);
      before = last;
      last = next;
    }
    return last;
  }

  private static Tensor shifted(Tensor x, Tensor n, BinaryOperator<Tensor> polynomial) {
    DType dtype = Precision.floatingType(Promotion.of(List.of(x, n)));
    return polynomial
        .apply(x.detach().to(DType.FLOAT64).mul(2).sub(1), n.detach().to(DType.FLOAT64))
        .to(dtype);
  }
}
