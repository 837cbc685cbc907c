package dev.opsmith.aten.special;

import static dev.opsmith.kernel.Arguments.check;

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

/** The gamma function and its relatives. */
@ParamDoc(
    name = "n",
    text =
        "the order of the derivative, which must not be negative; 0 gives the digamma"
            + " function itself")
public final class GammaFunctions {
  private GammaFunctions() {}

  /**
   * Computes the natural logarithm of the absolute value of the gamma function for each element.
   * Integer inputs give a float32 result.
   */
  @Op("lgamma")
  @Pointwise
  @Tags(Tag.SPECIALIZED)
  public static double lgamma(double self) {
    return Gamma.logOfAbs(self);
  }

  /**
   * Computes the digamma function of each element, which is the derivative of the logarithm of the
   * gamma function. Integer inputs give a float32 result.
   */
  @Op("digamma")
  @Pointwise
  @Tags(Tag.SPECIALIZED)
  public static double digamma(double self) {
    return Gamma.digamma(self);
  }

  /**
   * Computes the polygamma function of each element, which is the {@code n}-th derivative of the
   * digamma function.
   *
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("polygamma")
  @Composite
  public static Tensor polygamma(long n, Tensor self) {
    check(n >= 0, "n is %s, and must not be negative", n);
    if (n == 0) {
      return self.digamma();
    }
    Tensor x = self.to(DType.FLOAT64);
    double order = (double) n + 1;
    Tensor result =
        Ops.specialZeta(Tensor.number(order), x)
            .mul((n % 2 == 0 ? -1 : 1) * Math.exp(Gamma.logOfAbs(order)));
    return result.to(Precision.floatingType(self.dtype()));
  }

  /**
   * Computes the logarithm of the multivariate gamma function of dimension {@code p} for each
   * element. This is {@code p * (p - 1) / 4 * log(pi)} plus the sum of {@code lgamma(self - i /
   * 2.0)} for {@code i} from 0 to {@code p - 1}.
   *
   * @param self the points at which the function is evaluated, which must not be bool; the function
   *     is defined above {@code (p - 1) / 2.0}
   * @param p the dimension of the function, which must be at least 1
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("mvlgamma")
  @Composite
  public static Tensor mvlgamma(Tensor self, long p) {
    check(
        p >= 1 && self.dtype() != DType.BOOL,
        "there is no such function of %s in %s dimensions",
        self,
        p);
    Tensor wide = Precision.floating(self);
    Tensor shifts = Ops.arange(p, wide.dtype(), null, self.device()).mul(0.5);
    return Precision.round(
        wide.unsqueeze(-1)
            .sub(shifts)
            .lgamma()
            .sum(-1)
            .add((double) p * (double) (p - 1) * Math.log(Math.PI) / 4),
        self.dtype());
  }

  /**
   * Computes the regularized lower incomplete gamma function, element by element. This is the
   * integral of {@code t^(self - 1) * exp(-t)} from 0 to {@code other}, divided by the gamma
   * function of {@code self}. The inputs must promote to a floating-point dtype.
   *
   * @param self the shape parameters; a negative one gives NaN
   * @param other the upper limits of the integral, which are broadcast with {@code self}; a
   *     negative one gives NaN
   */
  @Op("igamma")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  @Tags(Tag.SPECIALIZED)
  public static double igamma(double self, double other) {
    return Gamma.lower(self, other);
  }

  /**
   * Computes the regularized upper incomplete gamma function, element by element. This is {@code 1
   * - igamma(self, other)}, computed without losing accuracy where the result is small. The inputs
   * must promote to a floating-point dtype.
   *
   * @param self the shape parameters; a negative one gives NaN
   * @param other the lower limits of the integral, which are broadcast with {@code self}; a
   *     negative one gives NaN
   */
  @Op("igammac")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  @Tags(Tag.SPECIALIZED)
  public static double igammac(double self, double other) {
    return Gamma.upper(self, other);
  }

  /**
   * Computes the Hurwitz zeta function, element by element. This is the sum of {@code (other +
   * k)^-self} over all integers {@code k} from 0 on. Integer inputs give a float32 result.
   *
   * @param self the exponents; 1 gives infinity, and a smaller value gives NaN
   * @param other the offsets, which are broadcast with {@code self}; 1 gives Riemann's zeta
   *     function
   */
  @Op("special_zeta")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double zeta(double self, double other) {
    return Gamma.zeta(self, other);
  }

  /**
   * Computes the polygamma function of each element, which is the {@code n}-th derivative of the
   * digamma function. It is the same as {@code polygamma}.
   *
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("special_polygamma")
  @Composite
  public static Tensor specialPolygamma(long n, Tensor self) {
    return Ops.polygamma(n, self);
  }

  /**
   * Computes the natural logarithm of the absolute value of the gamma function for each element. It
   * is the same as {@code lgamma}.
   *
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("special_gammaln")
  @Composite
  public static Tensor specialGammaln(Tensor self) {
    return self.lgamma();
  }

  /**
   * Computes the digamma function of each element, which is the derivative of the logarithm of the
   * gamma function. It is the same as {@code digamma}.
   *
   * @return a tensor with the shape of {@code self}; integers give float32
   */
  @Op("special_digamma")
  @Composite
  public static Tensor specialDigamma(Tensor self) {
    return self.digamma();
  }

  /**
   * Computes the regularized lower incomplete gamma function, element by element. This is the
   * integral of {@code t^(self - 1) * exp(-t)} from 0 to {@code other}, divided by the gamma
   * function of {@code self}. The inputs must promote to a floating-point dtype. It is the same as
   * {@code igamma}.
   *
   * @param self the shape parameters; a negative one gives NaN
   * @param other the upper limits of the integral, which are broadcast with {@code self}; a
   *     negative one gives NaN
   * @return a tensor with the broadcast shape of {@code self} and {@code other}, in the dtype that
   *     the operands promote to
   */
  @Op("special_gammainc")
  @Composite
  public static Tensor specialGammainc(Tensor self, Tensor other) {
    return self.igamma(other);
  }

  /**
   * Computes the regularized upper incomplete gamma function, element by element. This is {@code 1
   * - igamma(self, other)}, computed without losing accuracy where the result is small. The inputs
   * must promote to a floating-point dtype. It is the same as {@code igammac}.
   *
   * @param self the shape parameters; a negative one gives NaN
   * @param other the lower limits of the integral, which are broadcast with {@code self}; a
   *     negative one gives NaN
   * @return a tensor with the broadcast shape of {@code self} and {@code other}, in the dtype that
   *     the operands promote to
   */
  @Op("special_gammaincc")
  @Composite
  public static Tensor specialGammaincc(Tensor self, Tensor other) {
    return self.igammac(other);
  }
}
