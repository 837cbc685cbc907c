package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.result.DropoutResult;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * When training, these clear elements with chance {@code p}, and scale the rest to keep the mean.
 * Otherwise they change nothing.
 */
@ParamDoc(
    name = "input",
    text = "the input tensor, which must be floating-point if anything is to be dropped")
@ParamDoc(name = "p", text = "the probability that an element is set to zero, from 0 to 1")
@ParamDoc(
    name = "train",
    text = "whether the model is training; if false, nothing is dropped or scaled")
public final class Dropout {
  private Dropout() {}

  /**
   * Sets each element to zero with probability {@code p} when training. The other elements are
   * multiplied by {@code 1 / (1 - p)}, which keeps the expected value of each element.
   *
   * @return a new tensor with the shape of {@code input}, even if nothing is dropped
   */
  @Op("dropout")
  @Composite
  @Tags({Tag.RANDOM, Tag.TRACEABLE})
  public static Tensor dropout(Tensor input, double p, boolean train) {
    return dropped(input, input.shape(), p, train);
  }

  /**
   * Sets each element to zero with probability {@code p}, in place, when training. The other
   * elements are multiplied by {@code 1 / (1 - p)}, which keeps the expected value of each element.
   *
   * @param self the tensor to change, which must be floating-point if anything is to be dropped
   * @return {@code self}
   */
  @Op("dropout_")
  @Composite
  @Tags({Tag.RANDOM, Tag.TRACEABLE})
  public static Tensor dropoutInPlace(Tensor self, double p, boolean train) {
    return !train && p >= 0 && p <= 1 ? self : self.copy_(Ops.dropout(self, p, train));
  }

  /**
   * Sets whole channels to zero, each with probability {@code p}, when training. Each item of the
   * batch has its own draws. The other channels are multiplied by {@code 1 / (1 - p)}.
   *
   * @param input a floating-point tensor of shape {@code [batch, channels, ...]}
   * @param p the probability that a channel is set to zero, from 0 to 1
   * @return a new tensor with the shape of {@code input}, even if nothing is dropped
   */
  @Op("feature_dropout")
  @Composite
  @Tags({Tag.RANDOM, Tag.TRACEABLE})
  public static Tensor featureDropout(Tensor input, double p, boolean train) {
    return dropped(
        input,
        IntStream.range(0, input.dim()).mapToLong(dim -> dim < 2 ? input.size(dim) : 1).toArray(),
        p,
        train);
  }

  /**
   * Sets each element to zero with probability {@code p}, and also returns which elements were
   * kept. As in {@code dropout}, those are multiplied by {@code 1 / (1 - p)}.
   *
   * @param input the input tensor, which must be floating-point when training
   * @param train whether the model is training; if false, every element is kept unchanged; null
   *     means true
   * @return the {@code output}, and a bool {@code mask} that is true where an element was kept,
   *     both with the shape of {@code input}
   */
  @Op("native_dropout")
  @Composite
  @Tags({Tag.RANDOM, Tag.TRACEABLE})
  public static DropoutResult nativeDropout(Tensor input, double p, @Nullable Boolean train) {
    check(p >= 0 && p <= 1, "p is %s, and must be from 0 to 1", p);
    if (Boolean.FALSE.equals(train)) {
      return new DropoutResult(input.clone(), input.onesLike(DType.BOOL));
    }
    Arguments.anyFloating(input);
    Tensor kept = Ops.rand(input.shape(), input.dtype().computeType(), null, input.device()).ge(p);
    return new DropoutResult(
        Ops.nativeDropoutBackward(input, kept, p == 1 ? 0 : 1 / (1 - p)), kept);
  }

  /**
   * Computes the gradient of the input of {@code native_dropout}, which is {@code gradOutput * mask
   * * scale}.
   *
   * @param mask the mask that the forward operator returned, which is true where an element was
   *     kept
   * @param scale the factor by which the kept elements were multiplied, which is {@code 1 / (1 -
   *     p)}
   * @return a tensor with the shape that {@code gradOutput} and {@code mask} broadcast to
   */
  @Op("native_dropout_backward")
  @Composite
  public static Tensor nativeDropoutBackward(Tensor gradOutput, Tensor mask, double scale) {
    return gradOutput.mul(mask).mul(scale);
  }

  private static Tensor dropped(Tensor input, long[] draws, double p, boolean train) {
    check(p >= 0 && p <= 1, "p is %s, and must be from 0 to 1", p);
    if (!train || p == 0 || input.numel() == 0) {
      return input.clone();
    }
    Arguments.anyFloating(input);
    return input
        .mul(Ops.rand(draws, input.dtype().computeType(), null, input.device()).ge(p))
        .mul(p == 1 ? 0 : 1 / (1 - p));
  }
}
