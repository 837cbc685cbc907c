package dev.opsmith.aten.pointwise;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Uniform;
import dev.opsmith.aten.floats.FloatMath;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Vectors;
import java.util.stream.LongStream;

/** The nonlinear steps of a neural network. */
public final class Activations {
  private Activations() {}

  /** Replaces what is negative by zero. */
  @Op("relu")
  @Pointwise(refuses = Pointwise.Kind.BOOL, vector = VectorFunctions.class)
  public static double relu(double self) {
    return self < 0 ? 0 : self;
  }

  @Pointwise
  public static long relu(long self) {
    return Math.max(self, 0);
  }

  /** Scales what is negative. */
  @Op("leaky_relu")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  public static double leakyRelu(double self, @Uniform @Default("0.01") Scalar negativeSlope) {
    return self > 0 ? self : self * negativeSlope.doubleValue();
  }

  /**
   * Returns {@code scale} times: what is positive, or else {@code alpha * expm1(inputScale *
   * self)}.
   */
  @Op("elu")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  public static double elu(
      double self,
      @Uniform @Default("1") Scalar alpha,
      @Uniform @Default("1") Scalar scale,
      @Uniform @Default("1") Scalar inputScale) {
    return scale.doubleValue()
        * (self > 0 ? self : alpha.doubleValue() * Math.expm1(inputScale.doubleValue() * self));
  }

  /** Computes {@code 1 / (1 + exp(-self))}. */
  @Op("sigmoid")
  @Pointwise(vector = VectorFunctions.class)
  public static double sigmoid(double self) {
    return 1 / (1 + Math.exp(-self));
  }

  @Pointwise
  public static float sigmoid(float self) {
    return 1 / (FloatMath.exp(-self) + 1);
  }

  /** Multiplies each element by its sigmoid. */
  @Op("silu")
  @Pointwise(
      refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER},
      vector = VectorFunctions.class)
  public static double silu(double self) {
    return self * sigmoid(self);
  }

  @Pointwise
  public static float silu(float self) {
    return self / (FloatMath.exp(-self) + 1);
  }

  /**
   * Multiplies each element by the chance that a standard normal value is below it.
   *
   * @param approximate {@code "none"}, or {@code "tanh"} for the formula of Hendrycks and Gimpel
   */
  @Op("gelu")
  @Pointwise(
      refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER},
      vector = VectorFunctions.class)
  public static double gelu(
      double self, @Uniform @KeywordOnly @Default("'none'") String approximate) {
    // (1 + tanh(x)) / 2 is sigmoid(2x).
    return Gelu.isExact(approximate)
        ? self / 2 * (1 + Erf.of(self * Math.sqrt(0.5)))
        : self * sigmoid(Math.sqrt(8 / Math.PI) * (self + 0.044715 * self * self * self));
  }

  @Pointwise
  public static float gelu(float self, String approximate) {
    float half = self * 0.5f;
    return Vectors.fma(
        half,
        Gelu.isExact(approximate)
            ? FloatMath.erf(self * Gelu.ROOT_HALF)
            : FloatMath.tanh(Vectors.fma(self * self, Gelu.CUBIC, Gelu.LINEAR) * self),
        half);
  }

  /** Rises evenly from 0 at -3 to 1 at 3. */
  @Op("hardsigmoid")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  public static double hardsigmoid(double self) {
    return (self < -3 ? 0 : self > 3 ? 6 : self + 3) / 6;
  }

  /** Multiplies each element by its {@code hardsigmoid}. */
  @Op("hardswish")
  @Pointwise(
      refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER},
      vector = VectorFunctions.class)
  public static double hardswish(double self) {
    return self * hardsigmoid(self);
  }

  @Pointwise
  public static float hardswish(float self) {
    return self * FloatMath.clamp(self + 3, 0, 6) / 6;
  }

  /**
   * Computes {@code log(1 + exp(beta * self)) / beta}; once that exponent is over the threshold,
   * {@code self}.
   */
  @Op("softplus")
  @Composite
  public static Tensor softplus(
      Tensor self, @Default("1") Scalar beta, @Default("20") Scalar threshold) {
    Arguments.anyFloating(self);
    Tensor wide = Precision.widen(self);
    Tensor scaled = wide.mul(beta);
    Tensor isLinear = scaled.gt(threshold);
    return Precision.round(
        Ops.where(isLinear, wide, scaled.maskedFill(isLinear, 0).exp().log1p().div(beta)),
        self.dtype());
  }

  /** Multiplies each element by the hyperbolic tangent of its {@code softplus}. */
  @Op("mish")
  @Composite
  public static Tensor mish(Tensor self) {
    Tensor wide = Precision.widen(self);
    return Precision.round(wide.mul(wide.softplus().tanh()), self.dtype());
  }

  /** Does {@code mish} in place. */
  @Op("mish_")
  @Composite
  public static Tensor mishInPlace(Tensor self) {
    return self.copy_(self.clone().mish());
  }

  /** Takes the logarithm of the sigmoid, without losing small ones. */
  @Op("log_sigmoid")
  @Composite
  public static Tensor logSigmoid(Tensor self) {
    return self.softplus(-1, 50);
  }

  /** Does {@code elu} with the constants of Klambauer and others (2017). */
  @Op("selu")
  @Composite
  public static Tensor selu(Tensor self) {
    return self.elu(1.6732632423543772, 1.0507009873554805);
  }

  /** Does {@code elu} with a slope of 1 at zero, whatever {@code alpha} is. */
  @Op("celu")
  @Composite
  public static Tensor celu(Tensor self, @Default("1.0") Scalar alpha) {
    check(alpha.doubleValue() != 0, "alpha is 0");
    return self.elu(alpha, 1, 1 / alpha.doubleValue());
  }

  /**
   * Scales what is negative by a weight for each channel, which is dimension 1, or by one for all.
   */
  @Op("prelu")
  @Composite
  public static Tensor prelu(Tensor self, Tensor weight) {
    Arguments.anyFloating(self);
    Arguments.sameDtype(self, weight);
    check(
        weight.dim() <= 1
            && (weight.numel() == 1 || (self.dim() > 1 && weight.numel() == self.size(1))),
        "weight %s does not fit the channels of %s",
        weight,
        self);
    long[] shape =
        LongStream.range(0, self.dim()).map(dim -> dim == 1 ? weight.numel() : 1).toArray();
    return Ops.where(self.gt(0), self, self.mul(weight.view(shape)));
  }

  /** Multiplies the first half of a dimension by the sigmoid of the second. */
  @Op("glu")
  @Composite
  public static Tensor glu(Tensor self, @Default("-1") long dim) {
    Arguments.anyFloating(self);
    int at = Arguments.dim(self, dim);
    check(self.dim() > 0 && self.size(at) % 2 == 0, "dimension %s of %s has no halves", dim, self);
    long half = self.size(at) / 2;
    Tensor gate = Precision.widen(self.narrow(at, half, half)).sigmoid();
    return Precision.round(self.narrow(at, 0, half).mul(gate), self.dtype());
  }

  /** Applies the scaled exponential linear unit in place. */
  @Op("selu_")
  @Composite
  public static Tensor seluInPlace(Tensor self) {
    return self.copy_(self.clone().selu());
  }
}
