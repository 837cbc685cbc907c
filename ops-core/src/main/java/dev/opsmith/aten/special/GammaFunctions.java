package dev.opsmith.aten.special;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.Precision;

/** The gamma function and its relatives. */
public final class GammaFunctions {
  private GammaFunctions() {}

  /** Returns the logarithm of the absolute value of the gamma function. */
  @Op("lgamma")
  @Pointwise
  @Tags(Tag.SPECIALIZED)
  public static double lgamma(double self) {
    return Gamma.logOfAbs(self);
  }

  /** Returns the derivative of {@code lgamma}. */
  @Op("digamma")
  @Pointwise
  @Tags(Tag.SPECIALIZED)
  public static double digamma(double self) {
    return Gamma.digamma(self);
  }

  /** Returns the {@code n}-th derivative of {@code digamma}. */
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

  /** Returns the logarithm of the multivariate gamma function of dimension {@code p}. */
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
   * Returns the regularized lower incomplete gamma function of the shape {@code self} at {@code
   * other}.
   */
  @Op("igamma")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  @Tags(Tag.SPECIALIZED)
  public static double igamma(double self, double other) {
    return Gamma.lower(self, other);
  }

  /** Returns one minus {@code igamma}, without cancellation. */
  @Op("igammac")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  @Tags(Tag.SPECIALIZED)
  public static double igammac(double self, double other) {
    return Gamma.upper(self, other);
  }

  /**
   * Returns the Hurwitz zeta function: the sum of {@code (other + k)^-self} for {@code k} from 0
   * on.
   */
  @Op("special_zeta")
  @Pointwise(inPlace = Pointwise.OMIT)
  @Tags(Tag.SPECIALIZED)
  public static double zeta(double self, double other) {
    return Gamma.zeta(self, other);
  }

  /** Another name for {@code polygamma}. */
  @Op("special_polygamma")
  @Composite
  public static Tensor specialPolygamma(long n, Tensor self) {
    return Ops.polygamma(n, self);
  }

  /** Another name for {@code lgamma}. */
  @Op("special_gammaln")
  @Composite
  public static Tensor specialGammaln(Tensor self) {
    return self.lgamma();
  }

  /** Another name for {@code digamma}. */
  @Op("special_digamma")
  @Composite
  public static Tensor specialDigamma(Tensor self) {
    return self.digamma();
  }

  /** Another name for {@code igamma}. */
  @Op("special_gammainc")
  @Composite
  public static Tensor specialGammainc(Tensor self, Tensor other) {
    return self.igamma(other);
  }

  /** Another name for {@code igammac}. */
  @Op("special_gammaincc")
  @Composite
  public static Tensor specialGammaincc(Tensor self, Tensor other) {
    return self.igammac(other);
  }
}
