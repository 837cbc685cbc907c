package dev.opsmith.pointwise;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Promotion;
import dev.opsmith.shape.Shapes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks a pointwise operator's tensors and decides their dtype and shape, in the same way on every
 * backend.
 */
public abstract class OperandTypes {
  private final boolean isPredicate;

  protected OperandTypes(boolean isPredicate) {
    this.isPredicate = isPredicate;
  }

  /**
   * Returns the dtype in which operands of this promoted one are computed, or null to refuse them.
   */
  protected abstract @Nullable DType loopFor(DType promoted);

  protected abstract boolean takesMask(int operand);

  public static long[] shapeOf(Tensor[] operands) {
    long[] shape = operands[0].shape();
    for (int i = 1; i < operands.length; i++) {
      shape = Shapes.broadcast(shape, operands[i].shape());
    }
    return shape;
  }

  /**
   * Checks that {@code out} can take a result, which may be cast to a dtype of the same or a higher
   * kind.
   */
  public static void checkOut(Tensor out, DType result, long[] shape) {
    Arguments.check(
        Promotion.canStore(result, out.dtype()),
        "the result is %s, which %s cannot hold",
        result,
        out);
    Outputs.check(out, out.dtype(), shape);
  }

  /** Returns the dtype that the operands are cast to, which may be narrower than the loop's. */
  public final DType dtypeOf(Tensor[] operands) {
    List<Tensor> values = new ArrayList<>(operands.length);
    for (int i = 0; i < operands.length; i++) {
      if (!takesMask(i)) {
        values.add(operands[i]);
      } else if (!Arguments.isMask(operands[i])) {
        throw Arguments.refuse("the mask is %s, and must be bool", operands[i]);
      }
    }
    DType promoted = Promotion.of(values);
    for (Tensor value : values) {
      // PyTorch would wrap such a number around.
      if (promoted.computeType() == DType.INT32
          && value.dtype() == DType.INT64
          && !value.device().equals(Device.META)
          && value.getLong() != (int) value.getLong()) {
        boolean isWidened = isPredicate || loopFor(DType.INT32) != DType.INT32;
        Arguments.check(
            isWidened, "the result is %s, which does not hold %s", promoted, value.getLong());
        promoted = DType.INT64;
      }
    }
    DType computed = loopFor(promoted.computeType());
    if (computed == null) {
      throw Arguments.refuse("there is no such operation on %s", promoted);
    }
    return computed == promoted.computeType() ? promoted : computed;
  }

  /**
   * Returns whether an operand is rounded to a narrow dtype before it is computed in a wider one.
   * As in PyTorch, a number wraps around to a small integer, and keeps all of its digits in
   * arithmetic on halves. Integers are compared exactly, but a half is compared with the nearest
   * half, or else {@code x == 0.1} could never be true.
   */
  public final boolean isNarrowed(Tensor operand, DType narrow) {
    return narrow.isInteger()
        ? !isPredicate && operand.dim() == 0
        : isPredicate || operand.dim() > 0;
  }
}
