package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;
import static java.util.Objects.requireNonNull;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Outputs;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Batches of signals, images or volumes at another size, which is given outright or as factors.
 * With {@code alignCorners}, the centres of the corner elements stay in place, and otherwise the
 * edges do.
 */
public final class Upsampling {
  /** PyTorch has another kernel for a result whose height and width add up to at most this. */
  private static final int SMALL_IMAGE_SIDES = 128;

  private Upsampling() {}

  /** Resizes a signal by taking the element before each position. */
  @Op("upsample_nearest1d")
  @Overload("vec")
  @Composite
  public static Tensor nearest1d(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return resize(input, 1, outputSize, scaleFactors, Filter.FLOOR, false);
  }

  /** Resizes an image by taking the element before each position. */
  @Op("upsample_nearest2d")
  @Overload("vec")
  @Composite
  public static Tensor nearest2d(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return resize(input, 2, outputSize, scaleFactors, Filter.FLOOR, false);
  }

  /** Resizes a volume by taking the element before each position. */
  @Op("upsample_nearest3d")
  @Overload("vec")
  @Composite
  public static Tensor nearest3d(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return resize(input, 3, outputSize, scaleFactors, Filter.FLOOR, false);
  }

  /** Resizes an image by taking the nearest element. */
  @Op("_upsample_nearest_exact2d")
  @Overload("vec")
  @Composite
  public static Tensor nearestExact2d(
      Tensor input, long @Nullable [] outputSize, double @Nullable [] scaleFactors) {
    return resize(input, 2, outputSize, scaleFactors, Filter.NEAREST, false);
  }

  /** Resizes a signal by linear interpolation. */
  @Op("upsample_linear1d")
  @Overload("vec")
  @Composite
  public static Tensor linear1d(
      Tensor input,
      long @Nullable [] outputSize,
      boolean alignCorners,
      double @Nullable [] scaleFactors) {
    return resize(input, 1, outputSize, scaleFactors, Filter.LINEAR, alignCorners);
  }

  /** Resizes an image by linear interpolation. */
  @Op("upsample_bilinear2d")
  @Overload("vec")
  @Composite
  public static Tensor bilinear2d(
      Tensor input,
      long @Nullable [] outputSize,
      boolean alignCorners,
      double @Nullable [] scaleFactors) {
    return resize(input, 2, outputSize, scaleFactors, Filter.LINEAR, alignCorners);
  }

  /** Resizes a volume by linear interpolation. */
  @Op("upsample_trilinear3d")
  @Overload("vec")
  @Composite
  public static Tensor trilinear3d(
      Tensor input,
      long @Nullable [] outputSize,
      boolean alignCorners,
      double @Nullable [] scaleFactors) {
    return resize(input, 3, outputSize, scaleFactors, Filter.LINEAR, alignCorners);
  }

  /** Resizes an image by cubic convolution (Keys, 1981). */
  @Op("upsample_bicubic2d")
  @Overload("vec")
  @Composite
  public static Tensor bicubic2d(
      Tensor input,
      long @Nullable [] outputSize,
      boolean alignCorners,
      double @Nullable [] scaleFactors) {
    return resize(input, 2, outputSize, scaleFactors, Filter.CUBIC, alignCorners);
  }

  private enum Filter {
    FLOOR(1),
    NEAREST(1),
    LINEAR(2),
    CUBIC(4);

    /** The free parameter of Keys's kernel, as PyTorch sets it. */
    private static final double A = -0.75;

    final int taps;

    Filter(int taps) {
      this.taps = taps;
    }

    double weight(double distance) {
      double x = Math.abs(distance);
      if (this == LINEAR) {
        return 1 - x;
      }
      return x <= 1 ? ((A + 2) * x - (A + 3)) * x * x + 1 : (((x - 5) * x + 8) * x - 4) * A;
    }
  }

  private static Tensor resize(
      Tensor input,
      int dims,
      long @Nullable [] sizes,
      double @Nullable [] factors,
      Filter filter,
      boolean alignCorners) {
    boolean isImage = input.dtype() == DType.UINT8 && (filter.taps == 1 || dims == 2);
    if (!isImage) {
      Arguments.anyFloating(input);
    }
    check(input.dim() == dims + 2, "%s must have %s dimensions", input, dims + 2);
    check(
        sizes == null
            ? factors != null && factors.length == dims
            : factors == null && sizes.length == dims,
        "takes either output_size or scale_factors, with %s numbers",
        dims);
    long[] wanted = new long[dims];
    for (int i = 0; i < dims; i++) {
      long from = input.size(i + 2);
      wanted[i] = sizes != null ? sizes[i] : (long) ((double) from * requireNonNull(factors)[i]);
      check(
          from > 0 && wanted[i] > 0,
          "%s cannot be resized to %s in dimension %s",
          input,
          wanted[i],
          i + 2);
    }
    // Shrinking comes first, so that no tensor on the way is larger than the input and the result.
    // Bytes are rounded after each pass, so they keep PyTorch's order.
    boolean roundsEachPass = isImage && filter.taps > 1;
    List<Integer> order =
        IntStream.iterate(dims - 1, i -> i >= 0, i -> i - 1)
            .boxed()
            .sorted(Comparator.comparing(i -> !roundsEachPass && wanted[i] >= input.size(i + 2)))
            .toList();
    Tensor result = filter.taps == 1 ? input : Precision.widen(input);
    for (int i : order) {
      long from = input.size(i + 2);
      long to = wanted[i];
      double step =
          alignCorners
              ? (double) (from - 1) / (double) Math.max(1, to - 1)
              : factors == null || ignoresFactor(filter, from, to, wanted)
                  ? (double) from / (double) to
                  : 1 / factors[i];
      result = resample(result, i + 2, to, step, filter, alignCorners);
    }
    return Precision.round(result, input.dtype());
  }

  /** Whether PyTorch goes by the sizes alone, although they came from a factor with a fraction. */
  private static boolean ignoresFactor(Filter filter, long from, long to, long[] wanted) {
    boolean isSmallImage = wanted.length == 2 && wanted[0] + wanted[1] <= SMALL_IMAGE_SIDES;
    return switch (filter) {
      case LINEAR -> to == from;
      case FLOOR -> isSmallImage && (to == from || to == 2 * from);
      case NEAREST, CUBIC -> false;
    };
  }

  /** Each filter is separable, so one dimension at a time will do. */
  private static Tensor resample(
      Tensor input, int dim, long size, double step, Filter filter, boolean alignCorners) {
    // On the Meta device the tables may be of any size, and are never filled.
    boolean hasElements = !input.device().equals(Device.META);
    Device home = hasElements ? Device.CPU : Device.META;
    Tensor sources = Outputs.allocateOn(home, DType.INT64, filter.taps, size);
    boolean isBytes = input.dtype() == DType.UINT8 && filter.taps > 1;
    if (isBytes && size == input.size(dim)) {
      return input.clone();
    }
    DType precision = isBytes || input.dtype() == DType.FLOAT64 ? DType.FLOAT64 : DType.FLOAT32;
    Tensor weights = Outputs.allocateOn(home, precision, filter.taps, size);
    // Which element is nearest turns on rounding, so positions have the precision that PyTorch's
    // do.
    double rounded = precision == DType.FLOAT64 ? step : (float) step;
    for (int i = 0; hasElements && i < size; i++) {
      double centre = rounded * (alignCorners || filter == Filter.FLOOR ? i : i + 0.5);
      double position = filter.taps == 1 ? (float) centre : alignCorners ? centre : centre - 0.5;
      for (int tap = 0; tap < filter.taps; tap++) {
        long source = (long) Math.floor(position) - (filter.taps - 1) / 2 + tap;
        sources
            .storage()
            .setLong(tap * (int) size + i, Math.max(0, Math.min(source, input.size(dim) - 1)));
        weights
            .storage()
            .setDouble(tap * (int) size + i, filter.weight(position - (double) source));
      }
    }
    long[] along = LongStream.range(dim, input.dim()).map(each -> each == dim ? size : 1).toArray();
    if (isBytes && hasElements) {
      toFixedPoint(weights.storage().doubles(), sources.storage().longs(), (int) size);
    }
    Tensor sums =
        IntStream.range(0, filter.taps)
            .mapToObj(
                tap -> {
                  Tensor taken = input.indexSelect(dim, sources.get(tap).to(input.device()));
                  return filter.taps == 1
                      ? taken
                      : taken.mul(weights.get(tap).view(along).to(input.device()));
                })
            .reduce(Tensor::add)
            .orElseThrow();
    return isBytes ? sums.add(0.5).clamp(0, 255).to(DType.UINT8) : sums;
  }

  /**
   * Rounds the weights of an image of bytes to the 16 bits that PyTorch gives them, so that the
   * pixels agree.
   */
  private static void toFixedPoint(double[] weights, long[] sources, int size) {
    // Taps that fall off an edge read one pixel, and are one weight.
    for (int i = weights.length - 1; i >= size; i--) {
      if (sources[i] == sources[i - size]) {
        weights[i - size] += weights[i];
        weights[i] = 0;
      }
    }
    double largest = Arrays.stream(weights).max().orElseThrow();
    double unit = 1;
    while (Math.round(largest * 2 * unit) <= Short.MAX_VALUE) {
      unit *= 2;
    }
    for (int i = 0; i < weights.length; i++) {
      weights[i] =
          Math.copySign((double) Math.round(Math.abs(weights[i]) * unit), weights[i]) / unit;
    }
  }
}
