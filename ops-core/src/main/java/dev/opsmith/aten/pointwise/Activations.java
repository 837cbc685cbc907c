package dev.opsmith.aten.pointwise;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Uniform;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.DoubleMath;
import dev.opsmith.kernel.FloatMath;
import dev.opsmith.kernel.Vectors;
import java.util.stream.LongStream;

/** The nonlinear steps of a neural network. */
@ParamDoc(name = "self", text = "the input tensor, which must have a floating-point dtype")
public final class Activations {
  private static final double ROOT_HALF = 0.7071067811865476;

  /** The root of 2 / pi. */
  private static final double GELU_LINEAR = 0.7978845608028654;

  private static final double GELU_CUBIC = 0.044715 * GELU_LINEAR;

  private Activations() {}

  /**
   * Applies the rectified linear unit (ReLU), which replaces each negative element with zero.
   *
   * @param self the input tensor, of any real dtype but bool
   */
  @Op("relu")
  @Pointwise(refuses = Pointwise.Kind.BOOL)
  public static double relu(double self) {
    return self < 0 ? 0 : self;
  }

  @Pointwise
  public static long relu(long self) {
    return Math.max(self, 0);
  }

  /**
   * Applies the leaky rectified linear unit, which multiplies each negative element by {@code
   * negativeSlope} and keeps the others.
   *
   * @param negativeSlope the factor by which negative elements are multiplied
   */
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
   * Applies the exponential linear unit (ELU) to each element. A positive element {@code x} gives
   * {@code scale * x}, and any other gives {@code scale * alpha * expm1(inputScale * x)}.
   *
   * @param alpha the factor of the exponential part, which applies to elements that are not
   *     positive
   * @param scale the factor by which the whole result is multiplied
   * @param inputScale the factor by which an element is multiplied before its exponential is taken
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

  /**
   * Computes the logistic sigmoid of each element, {@code 1 / (1 + exp(-self))}. Integer inputs
   * give a float32 result.
   *
   * @param self the input tensor
   */
  @Op("sigmoid")
  @Pointwise
  public static double sigmoid(double self) {
    return DoubleMath.sigmoid(self);
  }

  @Pointwise
  public static float sigmoid(float self) {
    return FloatMath.sigmoid(self);
  }

  /**
   * Applies the sigmoid linear unit (SiLU, also called swish), which multiplies each element by its
   * sigmoid.
   */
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
   * Applies the Gaussian error linear unit (GELU), which multiplies each element by the probability
   * that a standard normal value is below it.
   *
   * @param approximate {@code "none"} for the exact function, or {@code "tanh"} for the
   *     approximation of Hendrycks and Gimpel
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

  /**
   * Applies a piecewise linear approximation of the sigmoid to each element. The result is 0 up to
   * -3, is 1 from 3 on, and is {@code (self + 3) / 6} in between.
   */
  @Op("hardsigmoid")
  @Pointwise(refuses = {Pointwise.Kind.BOOL, Pointwise.Kind.INTEGER})
  public static double hardsigmoid(double self) {
    return self <= -3 ? 0 : self >= 3 ? 1 : (self + 3) / 6;
  }

  @Pointwise
  public static float hardsigmoid(float self) {
    return self <= -3 ? 0 : self >= 3 ? 1 : (self + 3) / 6;
  }

  /**
   * Applies the hard swish activation, which multiplies each element by its {@code hardsigmoid}.
   */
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
   * Applies the softplus function, {@code log(1 + exp(beta * self)) / beta}, which is a smooth
   * approximation of ReLU.
   *
   * @param beta the sharpness of the bend; a larger value brings the function closer to ReLU
   * @param threshold the value of {@code beta * self} above which an element is returned unchanged,
   *     so that the exponential does not overflow
   * @return a tensor with the shape and dtype of {@code self}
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

  /**
   * Applies the Mish activation, {@code self * tanh(softplus(self))}, to each element.
   *
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op(value = "mish", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor mish(Tensor self) {
    Tensor wide = Precision.widen(self);
    return Precision.round(wide.mul(wide.softplus().tanh()), self.dtype());
  }

  /**
   * Computes the logarithm of the sigmoid of each element. It stays accurate where the sigmoid
   * itself would round to 0 or 1.
   *
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op("log_sigmoid")
  @Composite
  public static Tensor logSigmoid(Tensor self) {
    return self.softplus(-1, 50);
  }

  /**
   * Applies the scaled exponential linear unit (SELU) to each element. This is {@code elu} with the
   * constants of Klambauer and others (2017): an alpha of about 1.6733 and a scale of about 1.0507.
   *
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op(value = "selu", variants = Op.Variant.IN_PLACE)
  @Composite
  public static Tensor selu(Tensor self) {
    return self.elu(1.6732632423543772, 1.0507009873554805);
  }

  /**
   * Applies the continuously differentiable exponential linear unit (CELU) to each element. A
   * positive element is kept, and any other element {@code x} gives {@code alpha * expm1(x /
   * alpha)}, so the slope at zero is 1 for every {@code alpha}.
   *
   * @param alpha the scale of the exponential part, which must not be zero
   * @return a tensor with the shape and dtype of {@code self}
   */
  @Op("celu")
  @Composite
  public static Tensor celu(Tensor self, @Default("1.0") Scalar alpha) {
    check(alpha.doubleValue() != 0, "alpha is 0");
    return self.elu(alpha, 1, 1 / alpha.doubleValue());
  }

  /**
   * Applies the parametric rectified linear unit (PReLU), which multiplies each negative element by
   * the weight of its channel.
   *
   * @param self the floating-point input, of shape {@code [batch, channels, ...]}, or of any shape
   *     if there is only one weight
   * @param weight the slopes for negative elements, in the dtype of {@code self}: a vector of shape
   *     {@code [channels]}, or a single element for all channels
   * @return a tensor with the shape and dtype of {@code self}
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

  /**
   * Applies the gated linear unit (GLU), which splits a dimension in two and multiplies the first
   * half by the sigmoid of the second.
   *
   * @param dim the dimension to split, whose size must be even; -1 is the last
   * @return a tensor with the shape of {@code self}, except that {@code dim} is half as long
   */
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

  /**
   * Replaces each element whose absolute value is at most {@code lambd} with zero, and keeps the
   * others.
   *
   * @param lambd the largest absolute value that becomes zero
   */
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

  /**
   * Moves each element toward zero by {@code lambd}. An element whose absolute value is at most
   * {@code lambd} becomes zero.
   *
   * @param lambd the amount to shrink by, which must not be negative
   * @return a tensor with the shape and dtype of {@code self}
   */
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
   * Computes the gradient of the input of {@code threshold} or {@code relu}. The result is zero
   * where {@code self} is at most the threshold, and {@code gradOutput} elsewhere.
   *
   * @param self the floating-point input of the forward operator
   * @param threshold the threshold of the forward operator, which is 0 for {@code relu}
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
