package dev.opsmith.aten.products;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Epilogue;
import dev.opsmith.kernel.Outputs;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how to convolve float32 images whose channels come last. The choice depends on the shapes
 * alone.
 */
public final class ChannelsLastConvolution {
  private ChannelsLastConvolution() {}

  /**
   * Returns a contiguous tensor of shape {@code [batch, height, width, outputs]}. The arguments are
   * contiguous, and not empty.
   *
   * @param operator the name under which an epilogue is offered
   * @param filters of shape {@code [height, width, channels / groups, outputs]}
   */
  public static Tensor run(
      String operator,
      Tensor images,
      Tensor filters,
      @Nullable Tensor bias,
      long[] stride,
      long[] padding,
      long[] dilation,
      long groups) {
    Tensor input = images.permute(0, 3, 1, 2);
    Tensor weight = filters.permute(3, 2, 0, 1);
    long outputs = ProductShapes.checkTensors(input, weight, bias, false, groups);
    Patches.Axis[] axes =
        ProductShapes.axes(input, weight, stride, padding, dilation, false, new long[1]);
    Tensor result =
        Outputs.allocateUncleared(
            Device.CPU,
            DType.FLOAT32,
            images.size(0),
            axes[0].outputSize(),
            axes[1].outputSize(),
            outputs);
    ImageGeometry geometry =
        new ImageGeometry(
            (int) images.size(0),
            (int) images.size(3),
            ImageGeometry.Side.of(axes[0]),
            ImageGeometry.Side.of(axes[1]));
    Epilogue epilogue = Epilogue.take(operator, result);
    if (groups == outputs && groups == geometry.channels()) {
      new ChannelsLastDepthwise(geometry, images, filters, bias, result).run(epilogue);
    } else if (groups == 1 && WinogradConvolution.suits(geometry, (int) outputs)) {
      new WinogradConvolution(geometry, images, filters, bias, result).run(epilogue);
    } else {
      for (int group = 0; group < groups; group++) {
        multiply(
            geometry, images, filters, bias, group, (int) (outputs / groups), result, epilogue);
      }
    }
    return result;
  }

  private static void multiply(
      ImageGeometry geometry,
      Tensor images,
      Tensor filters,
      @Nullable Tensor bias,
      int group,
      int width,
      Tensor result,
      Epilogue epilogue) {
    int channels = (int) filters.size(2);
    int outputs = (int) filters.size(3);
    int origin = (int) images.storageOffset() + group * channels;
    FloatProduct.Factors patches =
        geometry.down().isPointwise() && geometry.across().isPointwise()
            ? new FloatMatrix(images.storage(), origin, geometry.channels(), 1)::loadFactors
            : new ImagePatches(images.storage().floats(), origin, geometry, channels);
    FloatMatrix biases = LayerProduct.asRow(bias);
    LayerProduct.run(
        patches,
        new FloatMatrix(
            filters.storage(), (int) filters.storageOffset() + group * width, outputs, 1),
        biases == null ? null : biases.from(0, group * width),
        new FloatMatrix(result.storage(), group * width, outputs, 1),
        geometry.outputPositions(),
        (int) (filters.numel() / outputs),
        width,
        epilogue);
  }
}
