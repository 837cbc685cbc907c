package dev.opsmith.samples.diagonal;

import dev.opsmith.Call;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Intercept;
import dev.opsmith.kernel.Arguments;

/** It has no storage. It answers two operators, and {@code matmul} and {@code linear} follow. */
final class Diagonal extends Tensor {
  private final Tensor entries;

  Diagonal(Tensor entries) {
    super(entries.dtype(), entries.numel(), entries.numel());
    this.entries = entries.flatten();
  }

  @Intercept("aten::mm")
  static Tensor multiply(Call call) {
    Tensor left = call.tensors().get(0);
    Tensor right = call.tensors().get(1);
    Arguments.check(
        left.dim() == 2 && right.dim() == 2 && left.size(1) == right.size(0),
        "%s and %s cannot be multiplied",
        left,
        right);
    if (left instanceof Diagonal first) {
      return right instanceof Diagonal second
          ? new Diagonal(first.entries.mul(second.entries))
          : first.entries.unsqueeze(1).mul(right);
    }
    return left.mul(((Diagonal) right).entries);
  }

  @Intercept("aten::t")
  static Tensor itself(Call call) {
    return call.tensors().get(0);
  }
}
