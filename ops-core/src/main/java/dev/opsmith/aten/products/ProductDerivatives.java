package dev.opsmith.aten.products;

import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.ShapeOnly;
import dev.opsmith.aten.sizes.Sizes;

/** The gradients of matrix products and convolutions. */
final class ProductDerivatives {
  private ProductDerivatives() {}

  @Derivative(of = "aten::mm", wrt = "self", complex = true)
  static Tensor mmSelf(Tensor grad, Tensor mat2) {
    return grad.mm(mat2.t());
  }

  @Derivative(of = "aten::mm", wrt = "mat2", complex = true)
  static Tensor mmOther(Tensor grad, Tensor self) {
    return self.t().mm(grad);
  }

  @Derivative(of = "aten::bmm", wrt = "self", complex = true)
  static Tensor bmmSelf(Tensor grad, Tensor mat2) {
    return grad.bmm(mat2.transpose(1, 2));
  }

  @Derivative(of = "aten::bmm", wrt = "mat2", complex = true)
  static Tensor bmmOther(Tensor grad, Tensor self) {
    return self.transpose(1, 2).bmm(grad);
  }

  @Derivative(of = "aten::addmm", wrt = "self", ignores = "alpha", complex = true)
  static Tensor addmmSelf(Tensor grad, Scalar beta) {
    return scaled(grad, beta);
  }

  @Derivative(of = "aten::addmm", wrt = "mat1", ignores = "beta", complex = true)
  static Tensor addmmLeft(Tensor grad, Tensor mat2, Scalar alpha) {
    return scaled(mmSelf(grad, mat2), alpha);
  }

  @Derivative(of = "aten::addmm", wrt = "mat2", ignores = "beta", complex = true)
  static Tensor addmmRight(Tensor grad, Tensor mat1, Scalar alpha) {
    return scaled(mmOther(grad, mat1), alpha);
  }

  @Derivative(of = "aten::linear", wrt = "input", ignores = "bias", complex = true)
  static Tensor linearInput(Tensor grad, Tensor weight) {
    return weight.dim() == 1
        ? grad.unsqueeze(-1).mul(weight)
        : asRows(grad).mm(weight).view(Sizes.with(grad, -1, weight.size(1)));
  }

  @Derivative(of = "aten::linear", wrt = "weight", ignores = "bias", complex = true)
  static Tensor linearWeight(Tensor grad, Tensor input, @ShapeOnly Tensor weight) {
    return asRows(weight.dim() == 1 ? grad.unsqueeze(-1) : grad).t().mm(asRows(input));
  }

  @Derivative(of = "aten::linear", wrt = "bias", complex = true)
  static Tensor linearBias(Tensor grad) {
    return grad;
  }

  @Derivative(of = "aten::convolution", wrt = "input")
  static Tensor convolutionInput(
      Tensor grad,
      @ShapeOnly Tensor input,
      Tensor weight,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean transposed,
      long[] outputPadding,
      long groups) {
    return Ops.convolutionBackward(
            grad,
            Sizes.standIn(input, grad),
            weight,
            null,
            stride,
            padding,
            dilation,
            transposed,
            outputPadding,
            groups,
            new boolean[] {true, false, false})
        .input();
  }

  @Derivative(of = "aten::convolution", wrt = "weight")
  static Tensor convolutionWeight(
      Tensor grad,
      Tensor input,
      @ShapeOnly Tensor weight,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean transposed,
      long[] outputPadding,
      long groups) {
    return Ops.convolutionBackward(
            grad,
            input,
            Sizes.standIn(weight, grad),
            null,
            stride,
            padding,
            dilation,
            transposed,
            outputPadding,
            groups,
            new boolean[] {false, true, false})
        .weight();
  }

  @Derivative(of = "aten::convolution", wrt = "bias")
  static Tensor convolutionBias(Tensor grad) {
    return ConvolutionBackward.convolutionBias(grad);
  }

  private static Tensor asRows(Tensor batch) {
    return batch.dim() == 1 ? batch.unsqueeze(0) : batch.flatten(0, -2);
  }

  private static Tensor scaled(Tensor gradient, Scalar factor) {
    return factor.doubleValue() == 1 ? gradient : gradient.mul(factor);
  }
}
