package dev.opsmith.testing;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import java.util.Random;

/** Makes the tensors of generated calls. */
final class SampleTensors {
  private static final double[] SPECIAL = {
    Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0.0, -0.0, 1, -1
  };

  private final Random random;
  private final boolean isAwkward;

  /** Takes whether to make empty and strided tensors and special values too. */
  SampleTensors(Random random, boolean isAwkward) {
    this.random = random;
    this.isAwkward = isAwkward;
  }

  long size() {
    return !isAwkward ? 2 + random.nextInt(4) : random.nextInt(16) == 0 ? 0 : 1 + random.nextInt(5);
  }

  Tensor of(DType dtype, long[] shape) {
    Tensor tensor = Tensor.zeros(dtype, shape);
    Storage parts = tensor.storage().asReal();
    int style = random.nextInt(isAwkward ? 5 : 3);
    for (int i = 0; i < parts.size(); i++) {
      // Sixty-fourths add up exactly, so the order of a sum does not matter.
      double value = random.nextInt(-192, 193) / 64.0;
      switch (style) {
        case 0 -> parts.setDouble(i, dtype == DType.BOOL ? Math.max(0, value) : value);
        case 1 ->
            parts.setDouble(i, Math.abs(value) + (parts.dtype().isFloatingPoint() ? 0.25 : 1));
        // These suit positions and probabilities.
        case 2 ->
            parts.setDouble(
                i,
                parts.dtype().isFloatingPoint() ? random.nextInt(1, 64) / 64.0 : random.nextInt(2));
        default -> parts.setDouble(i, random.nextBoolean() ? special(parts.dtype()) : value);
      }
    }
    return isAwkward ? laidOut(tensor) : tensor;
  }

  private double special(DType dtype) {
    return dtype.isFloatingPoint()
        ? SPECIAL[random.nextInt(SPECIAL.length)]
        : random.nextBoolean() ? dtype.min() : dtype.max();
  }

  private Tensor laidOut(Tensor tensor) {
    long[] strides = tensor.strides();
    return switch (tensor.dim() == 0 ? random.nextInt(2) : random.nextInt(6)) {
      case 1 -> Values.scatter(tensor);
      case 2 -> Values.pack(tensor.transpose(0, -1)).transpose(0, -1);
      case 3 -> {
        strides[random.nextInt(strides.length)] = 0;
        yield Tensor.over(tensor.storage(), 0, tensor.shape(), strides);
      }
      default -> tensor;
    };
  }
}
