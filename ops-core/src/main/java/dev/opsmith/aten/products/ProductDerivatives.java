package dev.opsmith.aten.products;

import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.ShapeOnly;
import java.util.stream.LongStream;

/** The gradients of matrix products and convolutions. */
final class ProductDerivatives {
  private ProductDerivatives() {}

  @Derivative(of = "aten::mm", wrt = "self")
  static Tensor mmSelf(Tensor grad, Tensor mat2) {
    return grad.mm(mat2.t());
  }

  @Derivative(of = "aten::mm", wrt = "mat2")
  static Tensor mmOther(Tensor grad, Tensor self) {
    return self.t().mm(grad);
  }

  @Derivative(of = "aten::bmm", wrt = "self")
  static Tensor bmmSelf(Tensor grad, Tensor mat2) {
    return grad.bmm(mat2.transpose(1, 2));
  }

  @Derivative(of = "aten::bmm", wrt = "mat2")
  static Tensor bmmOther(Tensor grad, Tensor self) {
    return self.transpose(1, 2).bmm(grad);
  }

  @Derivative(of = "aten::addmm", wrt = "self", ignores = "alpha")
  static Tensor addmmSelf(Tensor grad, Scalar beta) {
    return grad.mul(beta);
  }

  @Derivative(of = "aten::addmm", wrt = "mat1", ignores = "beta")
  static Tensor addmmLeft(Tensor grad, Tensor mat2, Scalar alpha) {
    return mmSelf(grad, mat2).mul(alpha);
  }

  @Derivative(of = "aten::addmm", wrt = "mat2", ignores = "beta")
  static Tensor addmmRight(Tensor grad, Tensor mat1, Scalar alpha) {
    return mmOther(grad, mat1).mul(alpha);
  }

  /** A convolution and its transpose are each other's gradients. */
  @Derivative(of = "aten::convolution", wrt = "input")
  static Tensor convolutionInput(
      Tensor grad,
      @ShapeOnly Tensor input,
      Tensor weight,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean transposed,
      long groups) {
    if (grad.numel() == 0 || input.numel() == 0) {
      return grad.newZeros(input.shape());
    }
    long[] extra = new long[input.dim() - 2];
    for (int i = 0; i < extra.length && !transposed; i++) {
      long reach = at(dilation, i) * (weight.size(i + 2) - 1) + 1;
      extra[i] = (input.size(i + 2) + 2 * at(padding, i) - reach) % at(stride, i);
    }
    return cropped(
        Ops.convolution(grad, weight, null, stride, padding, dilation, !transposed, extra, groups),
        input.shape());
  }

  /** With the batch as channels, the one side is convolved by the other. */
  @Derivative(of = "aten::convolution", wrt = "weight")
  static Tensor convolutionWeight(
      Tensor grad,
      Tensor input,
      @ShapeOnly Tensor weight,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean transposed,
      long groups) {
    if (grad.numel() == 0 || input.numel() == 0) {
      return grad.newZeros(weight.shape());
    }
    Tensor large = transposed ? grad : input;
    Tensor small = transposed ? input : grad;
    long[] byGroup =
        LongStream.concat(
                LongStream.of(large.size(0), groups, -1), LongStream.of(large.shape()).skip(2))
            .toArray();
    Tensor images = large.reshape(byGroup).transpose(0, 2).flatten(1, 2);
    Tensor sums =
        Ops.convolution(
            images,
            small.transpose(0, 1),
            null,
            /* stride= */ dilation,
            padding,
            /* dilation= */ stride,
            false,
            new long[1],
            groups);
    return cropped(sums.transpose(0, 1), weight.shape());
  }

  @Derivative(of = "aten::convolution", wrt = "bias")
  static Tensor convolutionBias(Tensor grad) {
    return grad.sum(LongStream.range(0, grad.dim()).filter(dim -> dim != 1).toArray());
  }

  private static Tensor cropped(Tensor tensor, long[] shape) {
    return tensor.asStrided(shape, tensor.strides());
  }

  private static long at(long[] values, int dim) {
    return values[values.length == 1 ? 0 : dim];
  }
}
