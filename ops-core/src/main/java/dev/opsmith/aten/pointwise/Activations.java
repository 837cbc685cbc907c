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
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.DoubleMath;
import dev.opsmith.kernel.FloatMath;
import dev.opsmith.kernel.Vectors;
import java.util.stream.LongStream;

/** The nonlinear steps of a neural network. */
public final class Activations {
  private static final double ROOT_HALF = 0.7071067811865476;

  /** The root of 2 / pi. */
  private static final double GELU_LINEAR = 0.7978845608028654;

  private static final double GELU_CUBIC = 0.044715 * GELU_LINEAR;

  private Activations() {}

  /** Replaces what is negative by zero. */
  @Op("relu")
  @Pointwise(refuses = Pointwise.Kind.BOOL)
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

  @Pointwise
  public static float leakyRelu(float self, Scalar negativeSlope) {
    return self > 0 ? self : self * negativeSlope.floatValue();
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
        * (self > 0
            ? self
            : alpha.doubleValue() * DoubleMath.expm1(inputScale.doubleValue() * self));
  }

  @Pointwise
  public static float elu(float self, Scalar alpha, Scalar scale, Scalar inputScale) {
    return scale.floatValue()
        * (self > 0 ? self : alpha.floatValue() * FloatMath.expm1(inputScale.floatValue() * self));
  }

  /** Computes {@code 1 / (1 + exp(-self))}. */
  @Op("sigmoid")
  @Pointwise
  public static double sigmoid(double self) {
    return DoubleMath.sigmoid(self);
  }

  @Pointwise
  public static float sigmoid(float self) {
    return FloatMath.sigmoid(self);
  }

  /** Multiplies each element by its sigmoid. */
  @Op("silu")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  public static double silu(double self) {
    return self * sigmoid(self);
  }

  @Pointwise
  public static float silu(float self) {
    return self * sigmoid(self);
  }

  /**
   * Multiplies each element by the chance that a standard normal value is below it.
   *
   * @param approximate {@code "none"}, or {@code "tanh"} for the formula of Hendrycks and Gimpel
   */
  @Op("gelu")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  public static double gelu(
      double self, @Uniform @KeywordOnly @Default("'none'") String approximate) {
    // (1 + tanh(x)) / 2 is sigmoid(2x).
    return isExact(approximate)
        ? self * 0.5 * (1 + DoubleMath.erf(self * ROOT_HALF))
        : self * sigmoid(self * (2 * GELU_LINEAR + 2 * GELU_CUBIC * (self * self)));
  }

  @Pointwise
  public static float gelu(float self, String approximate) {
    float half = self * 0.5f;
    float step =
        isExact(approximate)
            ? FloatMath.erf(self * (float) ROOT_HALF)
            : FloatMath.tanh(
                Vectors.fma(self * self, (float) GELU_CUBIC, (float) GELU_LINEAR) * self);
    return Vectors.fma(half, step, half);
  }

  /** Rises evenly from 0 at -3 to 1 at 3. */
  @Op("hardsigmoid")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  public static double hardsigmoid(double self) {
    return self <= -3 ? 0 : self >= 3 ? 1 : (self + 3) / 6;
  }

  @Pointwise
  public static float hardsigmoid(float self) {
    return self <= -3 ? 0 : self >= 3 ? 1 : (self + 3) / 6;
  }

  /** Multiplies each element by its {@code hardsigmoid}. */
  @Op("hardswish")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  public static double hardswish(double self) {
    return self * hardsigmoid(self);
  }

  @Pointwise
  public static float hardswish(float self) {
    return self * (self <= -3 ? 0 : self >= 3 ? 6 : self + 3) / 6;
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
  @Op(value = "mish", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor mish(Tensor self) {
    Tensor wide = Precision.widen(self);
    return Precision.round(wide.mul(wide.softplus().tanh()), self.dtype());
  }

  /** Takes the logarithm of the sigmoid, without losing small ones. */
  @Op("log_sigmoid")
  @Composite
  public static Tensor logSigmoid(Tensor self) {
    return self.softplus(-1, 50);
  }

  /** Does {@code elu} with the constants of Klambauer and others (2017). */
  @Op(value = "selu", variants = Op.Variant.IN_PLACE)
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

  /** Makes zero of what is no further from zero than {@code lambd}. */
  @Op("hardshrink")
  @Pointwise(
      inPlace = Pointwise.OMIT,
      refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  public static double hardshrink(double self, @Uniform @Default("0.5") Scalar lambd) {
    return Math.abs(self) <= lambd.doubleValue() ? 0 : self;
  }

  @Pointwise
  public static float hardshrink(float self, Scalar lambd) {
    return Math.abs(self) <= lambd.floatValue() ? 0 : self;
  }

  /** Moves each element toward zero by {@code lambd}, but not past it. */
  @Op("softshrink")
  @Composite
  public static Tensor softshrink(Tensor self, @Default("0.5") Scalar lambd) {
    Arguments.anyFloating(self);
    check(lambd.doubleValue() >= 0, "lambd is %s, and must not be negative", lambd);
    return self.sub(self.clamp(-lambd.doubleValue(), lambd));
  }

  private static boolean isExact(String approximate) {
    check(
        approximate.equals("none") || approximate.equals("tanh"),
        "approximate is \"%s\", and must be \"none\" or \"tanh\"",
        approximate);
    return approximate.equals("none");
  }

  /**
   * Returns the gradient of {@code threshold} or of {@code relu}: zero wherever {@code self} is not
   * above the threshold.
   */
  @Op("threshold_backward")
  @Pointwise(
      out = Pointwise.OMIT,
      inPlace = Pointwise.OMIT,
      refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  public static double thresholdBackward(
      double gradOutput, double self, @Uniform Scalar threshold) {
    return self <= threshold.doubleValue() ? 0 : gradOutput;
  }

  /** The same in float32. */
  @Pointwise
  public static float thresholdBackward(float gradOutput, float self, Scalar threshold) {
    return self <= threshold.floatValue() ? 0 : gradOutput;
  }
}
