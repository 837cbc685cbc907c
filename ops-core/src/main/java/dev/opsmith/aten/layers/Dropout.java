package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Tags;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.result.Dropped;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * When training, these clear elements with chance {@code p}, and scale the rest to keep the mean.
 * Otherwise they change nothing.
 */
public final class Dropout {
  private Dropout() {}

  /** Returns a copy in which, when training, each element may be cleared. */
  @Op("dropout")
  @Composite
  @Tags({Tag.RANDOM, Tag.TRACEABLE})
  public static Tensor dropout(Tensor input, double p, boolean train) {
    return dropped(input, input.shape(), p, train);
  }

  /** Does {@code dropout} in place. */
  @Op("dropout_")
  @Composite
  @Tags({Tag.RANDOM, Tag.TRACEABLE})
  public static Tensor dropoutInPlace(Tensor self, double p, boolean train) {
    return !train && p >= 0 && p <= 1 ? self : self.copy_(Ops.dropout(self, p, train));
  }

  /** Returns a copy in which, when training, each whole channel may be cleared. */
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
   * Does {@code dropout}, and also returns which elements it kept. Null for {@code train} means
   * true.
   */
  @Op("native_dropout")
  @Composite
  @Tags({Tag.RANDOM, Tag.TRACEABLE})
  public static Dropped nativeDropout(Tensor input, double p, @Nullable Boolean train) {
    check(p >= 0 && p <= 1, "p is %s, and must be from 0 to 1", p);
    if (Boolean.FALSE.equals(train)) {
      return new Dropped(input.clone(), input.onesLike(DType.BOOL));
    }
    Arguments.anyFloating(input);
    Tensor kept = Ops.rand(input.shape(), input.dtype().computeType(), null, input.device()).ge(p);
    return new Dropped(Ops.nativeDropoutBackward(input, kept, p == 1 ? 0 : 1 / (1 - p)), kept);
  }

  /** Returns the gradient of {@code native_dropout}. */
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
