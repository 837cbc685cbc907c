package dev.opsmith.aten.products;

import static dev.opsmith.aten.products.BatchShapes.batchOf;
import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Meta;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The Meta kernels of products and convolutions. The CPU's kernels call them for the tensors to
 * fill.
 */
final class ProductShapes {
  private ProductShapes() {}

  @Kernel(value = "aten::mm", backend = Meta.class)
  static Tensor mm(Tensor self, Tensor mat2) {
    checkOperands(self, mat2, 2);
    return Outputs.allocateOn(self.device(), self.dtype(), self.size(0), mat2.size(1));
  }

  @Kernel(value = "aten::bmm", backend = Meta.class)
  static Tensor bmm(Tensor self, Tensor mat2) {
    checkOperands(self, mat2, 3);
    return Outputs.allocateOn(
        self.device(), self.dtype(), self.size(0), self.size(1), mat2.size(2));
  }

  @Kernel(value = "aten::convolution", backend = Meta.class)
  static Tensor convolution(
      Tensor input,
      Tensor weight,
      @Nullable Tensor bias,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean transposed,
      long[] outputPadding,
      long groups) {
    long outputs = checkTensors(input, weight, bias, transposed, groups);
    Patches.Axis[] axes = axes(input, weight, stride, padding, dilation, transposed, outputPadding);
    long[] shape = input.shape();
    shape[1] = outputs;
    for (int dim = 0; dim < axes.length; dim++) {
      shape[dim + 2] = axes[dim].outputSize();
    }
    return Outputs.allocateOn(input.device(), input.dtype(), shape);
  }

  static Patches.Axis[] axes(
      Tensor input,
      Tensor weight,
      long[] stride,
      long[] padding,
      long[] dilation,
      boolean transposed,
      long[] outputPadding) {
    int dims = weight.dim() - 2;
    long[] strides = Arguments.perDimension("stride", stride, dims, 1);
    long[] paddings = Arguments.perDimension("padding", padding, dims, 0);
    long[] dilations = Arguments.perDimension("dilation", dilation, dims, 1);
    long[] extras =
        transposed
            ? Arguments.perDimension("output_padding", outputPadding, dims, 0)
            : new long[dims];
    Patches.Axis[] axes = new Patches.Axis[dims];
    for (int dim = 0; dim < dims; dim++) {
      Patches.Axis axis =
          new Patches.Axis(
              input.size(dim + 2),
              weight.size(dim + 2),
              strides[dim],
              paddings[dim],
              dilations[dim],
              extras[dim],
              transposed);
      check(
          axis.extra() < Math.max(axis.stride(), axis.dilation()),
          "output_padding %s must be below the stride or the dilation",
          outputPadding);
      check(
          axis.outputSize() > 0 && axis.kernel() > 0 && (axis.size() > 0 || input.size(0) == 0),
          "weight %s does not fit in input %s with padding %s and dilation %s",
          weight,
          input,
          padding,
          dilation);
      axes[dim] = axis;
    }
    return axes;
  }

  /** Returns the number of the result's channels. */
  static long checkTensors(
      Tensor input, Tensor weight, @Nullable Tensor bias, boolean transposed, long groups) {
    int dims = weight.dim() - 2;
    check(
        dims >= 1 && dims <= 3 && input.dim() == weight.dim(),
        "input %s and weight %s must both have 3, 4 or 5 dimensions",
        input,
        weight);
    Arguments.sameDtype(input, weight);
    Arguments.sameDtype(input, bias);
    check(
        input.dtype() != DType.BOOL && !input.dtype().isComplex(),
        "there is no such operation on %s",
        input.dtype());
    check(
        groups > 0
            && weight.size(0) >= groups
            && weight.size(0) % groups == 0
            && input.size(1) == (transposed ? weight.size(0) : weight.size(1) * groups),
        "weight %s does not fit input %s in %s groups",
        weight,
        input,
        groups);
    long outputs = transposed ? weight.size(1) * groups : weight.size(0);
    check(
        bias == null || Arrays.equals(bias.shape(), new long[] {outputs}),
        "bias is %s, but there are %s outputs",
        bias,
        outputs);
    return outputs;
  }

  private static void checkOperands(Tensor left, Tensor right, int dims) {
    check(
        left.dim() == dims && right.dim() == dims,
        "%s and %s must each have %s dimensions",
        left,
        right,
        dims);
    check(
        left.size(-1) == right.size(-2) && Arrays.equals(batchOf(left), batchOf(right)),
        "%s and %s cannot be multiplied",
        left,
        right);
    Arguments.sameDtype(left, right);
    check(left.dtype() != DType.BOOL, "there is no such operation on bool");
  }
}
