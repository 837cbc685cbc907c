package dev.opsmith.aten.factories;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Generator;
import dev.opsmith.Layout;
import dev.opsmith.Meta;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.sizes.ElementChecks;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Draws from the distributions that {@code torch.distributions} rests on. */
@ParamDoc(name = "self", text = "the floating-point tensor to fill")
@ParamDoc(name = "mean", text = "the mean of the distribution")
@ParamDoc(
    name = "std",
    text = "the standard deviation of the distribution, which must not be negative")
public final class Distributions {
  private Distributions() {}

  /**
   * Fills a tensor with random numbers that are uniformly distributed from {@code from} up to, but
   * not including, {@code to}.
   *
   * @param from the lower bound, which is included
   * @param to the upper bound, which is excluded and must not be less than the lower one
   * @return {@code self}
   */
  @Op("uniform_")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor uniformInPlace(
      Tensor self,
      @Default("0") double from,
      @Default("1") double to,
      @KeywordOnly @Default("None") @Nullable Generator generator) {
    Arguments.anyFloating(self);
    check(from <= to && Double.isFinite(to - from), "there is no range from %s to %s", from, to);
    Tensor draws = Ops.rand(self.shape(), generator, self.dtype(), null, self.device());
    // Rounding may carry a draw up to the end of the range.
    Tensor scaled = from == 0 && to == 1 ? draws : draws.mul_(to - from).add_(from);
    return self.copy_(from == 0 && to == 1 ? scaled : scaled.maskedFill(scaled.ge(to), from));
  }

  /**
   * Fills a tensor with random numbers from a normal distribution.
   *
   * @return {@code self}
   */
  @Op("normal_")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor normalInPlace(
      Tensor self,
      @Default("0") double mean,
      @Default("1") double std,
      @KeywordOnly @Default("None") @Nullable Generator generator) {
    return self.copy_(self.normalFunctional(mean, std, generator));
  }

  /**
   * Draws random numbers from a normal distribution, in the shape of a given tensor. It gives the
   * result of {@code normal_} without changing {@code self}.
   *
   * @param self the floating-point tensor whose shape, dtype and device the result takes; its
   *     elements are not read
   * @return a new tensor with the shape of {@code self}
   */
  @Op("normal_functional")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor normalFunctional(
      Tensor self,
      @Default("0") double mean,
      @Default("1") double std,
      @KeywordOnly @Default("None") @Nullable Generator generator) {
    return Ops.normal(mean, std, self.shape(), generator, self.dtype(), null, self.device());
  }

  /**
   * Creates a tensor of random numbers from a normal distribution.
   *
   * @param dtype the floating-point dtype of the result; null means float32
   * @return a new tensor of shape {@code size}
   */
  @Op("normal")
  @Overload("float_float")
  @Composite
  @Tags(Tag.RANDOM)
  public static Tensor normal(
      double mean,
      double std,
      long[] size,
      @KeywordOnly @Default("None") @Nullable Generator generator,
      @Default("None") @Nullable DType dtype,
      @Default("None") @Nullable Layout layout,
      @Default("None") @Nullable Device device,
      @Default("None") @Nullable Boolean pinMemory) {
    check(std >= 0, "std is %s, and must not be negative", std);
    Tensor draws = Ops.randn(size, generator, dtype, layout, device, pinMemory);
    return mean == 0 && std == 1 ? draws : draws.mul_(std).add_(mean);
  }

  /**
   * Draws one random number from a normal distribution for each element of a tensor of means.
   *
   * @param mean the mean of each element, in a floating-point dtype
   * @param std the standard deviation of all the elements, which must not be negative
   * @return a new tensor with the shape and dtype of {@code mean}
   */
  @Op("normal")
  @Overload("Tensor_float")
  @Composite
  @Tags(Tag.RANDOM)
  public static Tensor normal(
      Tensor mean,
      @Default("1") double std,
      @KeywordOnly @Default("None") @Nullable Generator generator) {
    return mean.add(mean.normalFunctional(0, std, generator));
  }

  /**
   * Draws one random number from a normal distribution for each element of a tensor of standard
   * deviations.
   *
   * @param mean the mean of all the elements
   * @param std the standard deviation of each element, in a floating-point dtype; none may be
   *     negative or NaN
   * @return a new tensor with the shape and dtype of {@code std}
   */
  @Op("normal")
  @Overload("float_Tensor")
  @Composite
  @Tags(Tag.RANDOM)
  public static Tensor normal(
      double mean, Tensor std, @KeywordOnly @Default("None") @Nullable Generator generator) {
    return Ops.normal(std.newFull(new long[0], mean), std, generator);
  }

  /**
   * Draws one random number from a normal distribution for each pair of a mean and a standard
   * deviation.
   *
   * @param mean the mean of each element, in a floating-point dtype
   * @param std the standard deviation of each element, in a floating-point dtype; none may be
   *     negative or NaN
   * @return a new tensor with the shape that {@code mean} and {@code std} broadcast to, in the
   *     dtype that they promote to
   */
  @Op("normal")
  @Overload("Tensor_Tensor")
  @Composite
  @Tags(Tag.RANDOM)
  public static Tensor normal(
      Tensor mean, Tensor std, @KeywordOnly @Default("None") @Nullable Generator generator) {
    Arguments.anyFloating(std);
    ElementChecks.require(std.ge(0), "a deviation is negative or NaN");
    return mean.add(
        std.mul(
            Ops.randn(
                Arguments.broadcast(mean.shape(), std.shape()),
                generator,
                mean.dtype(),
                null,
                mean.device())));
  }

  /**
   * Fills a tensor with random numbers from a log-normal distribution, whose logarithms are
   * normally distributed.
   *
   * @param mean the mean of the logarithms
   * @param std the standard deviation of the logarithms, which must not be negative
   * @return {@code self}
   */
  @Op("log_normal_")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor logNormalInPlace(
      Tensor self,
      @Default("1") double mean,
      @Default("2") double std,
      @KeywordOnly @Default("None") @Nullable Generator generator) {
    Arguments.anyFloating(self);
    return self.copy_(Precision.widen(self.detach()).normalFunctional(mean, std, generator).exp_());
  }

  /**
   * Draws random numbers from an exponential distribution, one for each element of a tensor. The
   * density is {@code lambd * exp(-lambd * x)}.
   *
   * @param self the floating-point tensor whose shape, dtype and device the result takes; its
   *     elements are not read
   * @param lambd the rate, which is one over the mean and must be positive
   * @return a tensor with the shape of {@code self}
   */
  @Op(value = "exponential", variants = Op.Variant.IN_PLACE)
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor exponential(
      Tensor self,
      @Default("1") double lambd,
      @KeywordOnly @Default("None") @Nullable Generator generator) {
    Arguments.anyFloating(self);
    check(lambd > 0, "lambd is %s, and must be positive", lambd);
    // The least draw is moved off zero, since callers divide by these.
    return fractions(self, generator)
        .neg_()
        .log1p_()
        .div_(-lambd)
        .to(self.dtype())
        .clampMin(leastNormal(self.dtype()));
  }

  /**
   * Fills a tensor with random numbers from a Cauchy distribution.
   *
   * @param median the centre of the distribution
   * @param sigma the scale, which is the distance from the median to each quartile and must be
   *     positive
   * @return {@code self}
   */
  @Op("cauchy_")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor cauchyInPlace(
      Tensor self,
      @Default("0") double median,
      @Default("1") double sigma,
      @KeywordOnly @Default("None") @Nullable Generator generator) {
    Arguments.anyFloating(self);
    check(sigma > 0, "sigma is %s, and must be positive", sigma);
    return self.copy_(
        fractions(self, generator).sub_(0.5).mul_(Math.PI).tan_().mul_(sigma).add_(median));
  }

  /**
   * Fills a tensor with random numbers from a geometric distribution. Each is the number of trials
   * up to and including the first success, so it is at least 1.
   *
   * @param self the tensor to fill, which may have an integer or a floating-point dtype
   * @param p the probability that a trial succeeds, which must be above 0 and below 1
   * @return {@code self}
   */
  @Op("geometric_")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor geometricInPlace(
      Tensor self, double p, @KeywordOnly @Default("None") @Nullable Generator generator) {
    check(p > 0 && p < 1, "p is %s, and must be between 0 and 1", p);
    return self.copy_(
        fractions(self, generator).neg_().log1p_().div_(Math.log1p(-p)).floor_().add_(1));
  }

  /**
   * Draws 1 with the probability that each element of a tensor gives, and otherwise 0.
   *
   * @param self the probabilities, each from 0 to 1, in a floating-point dtype
   * @return a new tensor of zeros and ones, with the shape and dtype of {@code self}
   */
  @Op("bernoulli")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor bernoulli(
      Tensor self, @KeywordOnly @Default("None") @Nullable Generator generator) {
    Arguments.anyFloating(self);
    return self.bernoulli(self, generator);
  }

  /**
   * Draws 1 or 0 for each element of a tensor, with probabilities that a second tensor gives.
   *
   * @param self the tensor whose shape, dtype and device the result takes; its elements are not
   *     read
   * @param p the probability of a 1, from 0 to 1, as a floating-point tensor that broadcasts to the
   *     shape of {@code self}
   * @return a tensor of zeros and ones, with the shape and dtype of {@code self}
   */
  @Op(value = "bernoulli", variants = Op.Variant.IN_PLACE)
  @Overload("Tensor")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor bernoulli(
      Tensor self, Tensor p, @KeywordOnly @Default("None") @Nullable Generator generator) {
    Arguments.anyFloating(p);
    ElementChecks.require(p.ge(0).logicalAnd(p.le(1)), "each probability must be from 0 to 1");
    return fractions(p.expand(self.shape()), generator).lt(p).to(self.dtype());
  }

  /**
   * Draws 1 or 0 for each element of a tensor, with the same probability for all.
   *
   * @param self the tensor whose shape, dtype and device the result takes; its elements are not
   *     read
   * @param p the probability of a 1, from 0 to 1
   * @return a tensor of zeros and ones, with the shape and dtype of {@code self}
   */
  @Op("bernoulli")
  @Overload("p")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor bernoulli(
      Tensor self, double p, @KeywordOnly @Default("None") @Nullable Generator generator) {
    check(p >= 0 && p <= 1, "p is %s, and must be from 0 to 1", p);
    return fractions(self, generator).lt(p).to(self.dtype());
  }

  /**
   * Fills a tensor with random zeros and ones, where each element is 1 with probability {@code p}.
   *
   * @param self the tensor to fill
   * @param p the probability of a 1, from 0 to 1
   * @return {@code self}
   */
  @Op("bernoulli_")
  @Overload("float")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor bernoulliInPlace(
      Tensor self,
      @Default("0.5") double p,
      @KeywordOnly @Default("None") @Nullable Generator generator) {
    return self.copy_(self.bernoulli(p, generator));
  }

  /**
   * Draws a count from a Poisson distribution for each element of a tensor of rates.
   *
   * @param self the rates, which are the means of the distributions, in a floating-point dtype;
   *     none may be negative or NaN
   * @return a new tensor of whole numbers, with the shape and dtype of {@code self}
   */
  @Op("poisson")
  @Tags(Tag.RANDOM)
  public static Tensor poisson(Tensor self, @Default("None") @Nullable Generator generator) {
    Tensor result = poissonShape(self, generator);
    double[] means = self.toDoubleArray();
    check(Arrays.stream(means).allMatch(mean -> mean >= 0), "a mean is negative or NaN");
    return each(result, generator, (variates, i) -> variates.poisson(means[i]));
  }

  /**
   * Draws a number from a gamma distribution with a scale of 1 for each element of a tensor of
   * shape parameters. No draw is zero.
   *
   * @param self the shape parameters, which are also called concentrations, in a floating-point
   *     dtype; none may be negative or NaN
   * @return a new tensor with the shape of {@code self}
   */
  @Op("_standard_gamma")
  @Tags(Tag.RANDOM)
  public static Tensor standardGamma(Tensor self, @Default("None") @Nullable Generator generator) {
    Tensor result = gammaShape(self, generator);
    double[] shapes = self.toDoubleArray();
    check(Arrays.stream(shapes).allMatch(shape -> shape >= 0), "a shape is negative or NaN");
    double least = leastNormal(self.dtype());
    return each(result, generator, (variates, i) -> Math.max(least, variates.gamma(shapes[i])));
  }

  /**
   * Draws a vector of probabilities from a Dirichlet distribution for each vector of
   * concentrations.
   *
   * @param self the floating-point concentrations, of shape {@code [..., categories]}; none may be
   *     negative or NaN
   * @return a new tensor with the shape of {@code self}, whose elements add up to 1 along the last
   *     dimension
   */
  @Op("_sample_dirichlet")
  @Composite
  @Tags({Tag.RANDOM, Tag.NON_DIFFERENTIABLE})
  public static Tensor sampleDirichlet(
      Tensor self, @Default("None") @Nullable Generator generator) {
    Arguments.anyFloating(self);
    Tensor draws = Ops.Internal.standardGamma(self.detach().to(DType.FLOAT64), generator);
    return draws.div(draws.sum(new long[] {-1}, true)).to(self.dtype());
  }

  /**
   * Draws the number of successes in a number of independent trials, which follows a binomial
   * distribution.
   *
   * @param count the numbers of trials, in a floating-point dtype; each is rounded down, and a
   *     negative one counts as 0
   * @param prob the probability that a trial succeeds, from 0 to 1, with the dtype of {@code count}
   * @return a new tensor of whole numbers with the dtype of {@code count}, in the shape that {@code
   *     count} and {@code prob} broadcast to
   */
  @Op("binomial")
  @Tags(Tag.RANDOM)
  public static Tensor binomial(
      Tensor count, Tensor prob, @Default("None") @Nullable Generator generator) {
    Tensor result = binomialShape(count, prob, generator);
    double[] trials = count.expand(result.shape()).toDoubleArray();
    double[] chances = prob.expand(result.shape()).toDoubleArray();
    return each(
        result,
        generator,
        (variates, i) -> variates.binomial(Math.max(0, Math.floor(trials[i])), chances[i]));
  }

  @Kernel(value = "aten::poisson", backend = Meta.class)
  static Tensor poissonShape(Tensor self, @Nullable Generator generator) {
    Arguments.anyFloating(self);
    return Outputs.allocateOn(self.device(), self.dtype(), self.shape());
  }

  @Kernel(value = "aten::_standard_gamma", backend = Meta.class)
  static Tensor gammaShape(Tensor self, @Nullable Generator generator) {
    return poissonShape(self, generator);
  }

  @Kernel(value = "aten::binomial", backend = Meta.class)
  static Tensor binomialShape(Tensor count, Tensor prob, @Nullable Generator generator) {
    Arguments.anyFloating(count);
    Arguments.sameDtype(count, prob);
    return Outputs.allocateOn(
        count.device(), count.dtype(), Arguments.broadcast(count.shape(), prob.shape()));
  }

  private interface Variate {
    double draw(Variates variates, int position);
  }

  private static Tensor each(Tensor result, @Nullable Generator generator, Variate variate) {
    return Draws.fill(
        result,
        generator,
        (key, first, values, count) -> {
          for (int i = 0; i < count; i++) {
            values[i] = variate.draw(new Variates(Generator.bits(key, first + i)), first + i);
          }
        });
  }

  private static Tensor fractions(Tensor like, @Nullable Generator generator) {
    return Ops.rand(
        like.shape(),
        generator,
        like.dtype() == DType.FLOAT64 ? DType.FLOAT64 : DType.FLOAT32,
        null,
        like.device());
  }

  private static double leastNormal(DType dtype) {
    return switch (dtype) {
      case FLOAT64 -> Double.MIN_NORMAL;
      case FLOAT16 -> 0x1p-14;
      default -> Float.MIN_NORMAL;
    };
  }
}
