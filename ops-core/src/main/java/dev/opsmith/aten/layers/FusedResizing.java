package dev.opsmith.aten.layers;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Row;
import dev.opsmith.kernel.Rows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resizes float32 images plane by plane, with no tensor between the two passes. */
final class FusedResizing {
  private FusedResizing() {}

  @Kernel(value = "aten::upsample_nearest2d.vec", backend = Cpu.class)
  static Tensor floor(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return resize(input, Resampling.of(input, 2, outputSize, scaleFactors, Filter.FLOOR, false));
  }

  @Kernel(value = "aten::upsample_bilinear2d.vec", backend = Cpu.class)
  static Tensor linear(
      Tensor input,
      long @Nullable [] outputSize,
      boolean alignCorners,
      double @Nullable [] scaleFactors) {
    return resize(
        input, Resampling.of(input, 2, outputSize, scaleFactors, Filter.LINEAR, alignCorners));
  }

  @Kernel(value = "aten::upsample_bicubic2d.vec", backend = Cpu.class)
  static Tensor cubic(
      Tensor input,
      long @Nullable [] outputSize,
      boolean alignCorners,
      double @Nullable [] scaleFactors) {
    return resize(
        input, Resampling.of(input, 2, outputSize, scaleFactors, Filter.CUBIC, alignCorners));
  }

  @Kernel(value = "aten::_upsample_nearest_exact2d.vec", backend = Cpu.class)
  static Tensor nearest(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return resize(input, Resampling.of(input, 2, outputSize, scaleFactors, Filter.NEAREST, false));
  }

  @Kernel(value = "aten::_upsample_bilinear2d_aa.vec", backend = Cpu.class)
  static Tensor smoothLinear(
      Tensor input,
      long @Nullable [] outputSize,
      boolean alignCorners,
      double @Nullable [] scaleFactors) {
    return resize(
        input,
        Resampling.of(input, 2, outputSize, scaleFactors, Filter.SMOOTH_LINEAR, alignCorners));
  }

  @Kernel(value = "aten::_upsample_bicubic2d_aa.vec", backend = Cpu.class)
  static Tensor smoothCubic(
      Tensor input,
      long @Nullable [] outputSize,
      boolean alignCorners,
      double @Nullable [] scaleFactors) {
    return resize(
        input,
        Resampling.of(input, 2, outputSize, scaleFactors, Filter.SMOOTH_CUBIC, alignCorners));
  }

  @Kernel(value = "aten::_upsample_bilinear2d_aa", backend = Cpu.class)
  static Tensor smoothLinearToSize(
      Tensor self,
      long[] outputSize,
      boolean alignCorners,
      @Nullable Double scalesH,
      @Nullable Double scalesW) {
    return resize(
        self,
        Resampling.to(self, outputSize, scalesH, scalesW, Filter.SMOOTH_LINEAR, alignCorners));
  }

  @Kernel(value = "aten::_upsample_bicubic2d_aa", backend = Cpu.class)
  static Tensor smoothCubicToSize(
      Tensor self,
      long[] outputSize,
      boolean alignCorners,
      @Nullable Double scalesH,
      @Nullable Double scalesW) {
    return resize(
        self, Resampling.to(self, outputSize, scalesH, scalesW, Filter.SMOOTH_CUBIC, alignCorners));
  }

  private static Tensor resize(Tensor input, Resampling resampling) {
    if (input.dtype() != DType.FLOAT32 || input.numel() == 0) {
      return resampling.apply(input);
    }
    Pass down = new Pass(resampling.along(2));
    Pass across = new Pass(resampling.along(3));
    int height = (int) input.size(2);
    int width = (int) input.size(3);
    Tensor result =
        Outputs.allocate(DType.FLOAT32, input.size(0), input.size(1), down.size, across.size);
    // The pass across is scalar, so it gets whichever has fewer rows.
    boolean isDownFirst = down.size < height;
    int between = isDownFirst ? down.size * width : height * across.size;
    Rows.forEach(
        Arguments.dims(input, 2, 3),
        List.of(input),
        List.of(result),
        (number, planes) -> {
          float[] halfway = new float[between];
          if (isDownFirst) {
            down.rows(planes[0].floats(), planes[0].offset(), halfway, 0, width);
            across.columns(halfway, 0, width, planes[1].floats(), planes[1].offset(), down.size);
          } else {
            across.columns(planes[0].floats(), planes[0].offset(), width, halfway, 0, height);
            down.rows(halfway, 0, planes[1].floats(), planes[1].offset(), across.size);
          }
        });
    return result;
  }

  private static final class Pass {
    final int size;
    private final int count;
    private final int[] sources;
    private final float[] weights;

    Pass(Taps taps) {
      size = (int) taps.size();
      count = taps.count();
      sources = taps.sources().to(DType.INT32).storage().ints();
      weights = taps.weights().toFloatArray();
    }

    /** Makes each row of the result from whole rows of the input. */
    void rows(float[] in, int from, float[] out, int to, int width) {
      Row source = Row.wrap(in, from, width);
      Row target = Row.wrap(out, to, width);
      for (int row = 0; row < size; row++) {
        target
            .moveTo(to + row * width)
            .setScaled(source.moveTo(from + sources[row] * width), weights[row]);
        for (int at = row + size; at < sources.length; at += size) {
          target.setSum(target, weights[at], source.moveTo(from + sources[at] * width));
        }
      }
    }

    void columns(float[] in, int from, int width, float[] out, int to, int height) {
      for (int row = 0; row < height; row++) {
        int origin = from + row * width;
        int target = to + row * size;
        for (int i = 0; i < size; i++) {
          out[target + i] = in[origin + sources[i]] * weights[i];
        }
        for (int tap = 1; tap < count; tap++) {
          for (int i = 0, at = tap * size; i < size; i++) {
            out[target + i] += in[origin + sources[at + i]] * weights[at + i];
          }
        }
      }
    }
  }
}
