package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;
import static java.util.Objects.requireNonNull;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The passes that resize a tensor, each along one dimension. */
record Resampling(Filter filter, List<Taps> passes) {
  /** PyTorch has another kernel for a result whose height and width add up to at most this. */
  private static final int SMALL_IMAGE_SIDES = 128;

  /** Takes either the new sizes of the last dimensions, or the factors that give them. */
  static Resampling of(
      Tensor input,
      int dims,
      long @Nullable [] sizes,
      double @Nullable [] factors,
      Filter filter,
      boolean alignCorners) {
    check(
        sizes == null
            ? factors != null && factors.length == dims
            : factors == null && sizes.length == dims,
        "takes either output_size or scale_factors, with %s numbers",
        dims);
    return plan(input, dims, sizes, factors, filter, alignCorners);
  }

  static Resampling to(
      Tensor images,
      long[] sizes,
      @Nullable Double down,
      @Nullable Double across,
      Filter filter,
      boolean alignCorners) {
    check(sizes.length == 2, "output_size is %s, and must have two numbers", sizes);
    return plan(
        images,
        2,
        sizes,
        new double[] {down == null ? 0 : down, across == null ? 0 : across},
        filter,
        alignCorners);
  }

  Taps along(int dim) {
    return passes.stream().filter(each -> each.dim() == dim).findFirst().orElseThrow();
  }

  /** Runs the passes with other operators. */
  Tensor apply(Tensor input) {
    Tensor result = filter.taps == 1 ? input : Precision.widen(input);
    for (Taps taps : passes) {
      result = resample(result, taps);
    }
    return Precision.round(result, input.dtype());
  }

  private Tensor resample(Tensor input, Taps taps) {
    boolean isBytes = input.dtype() == DType.UINT8 && filter.taps > 1;
    if (isBytes && taps.size() == input.size(taps.dim())) {
      return input.clone();
    }
    Tensor sums =
        IntStream.range(0, input.device().equals(Device.META) ? 1 : taps.count())
            .mapToObj(
                tap -> {
                  Tensor taken =
                      input.indexSelect(taps.dim(), taps.sources().get(tap).to(input.device()));
                  return filter.taps == 1
                      ? taken
                      : taken.mul(
                          Sizes.alignedWith(taps.weights().get(tap), input, taps.dim())
                              .to(input.device()));
                })
            .reduce(Tensor::add)
            .orElseThrow();
    return isBytes ? sums.add(0.5).clamp(0, 255).to(DType.UINT8) : sums;
  }

  private static Resampling plan(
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
    List<Taps> passes = new ArrayList<>();
    for (int i : order) {
      long from = input.size(i + 2);
      long to = wanted[i];
      double step =
          alignCorners
              ? (double) (from - 1) / (double) Math.max(1, to - 1)
              : factors == null || !(factors[i] > 0) || ignoresFactor(filter, from, to, wanted)
                  ? (double) from / (double) to
                  : 1 / factors[i];
      passes.add(
          Taps.of(
              input,
              i + 2,
              to,
              filter.isSmooth() && alignCorners && to == 1 ? 0 : step,
              filter,
              alignCorners));
    }
    return new Resampling(filter, passes);
  }

  /** Whether PyTorch goes by the sizes alone, although they came from a factor with a fraction. */
  private static boolean ignoresFactor(Filter filter, long from, long to, long[] wanted) {
    boolean isSmallImage = wanted.length == 2 && wanted[0] + wanted[1] <= SMALL_IMAGE_SIDES;
    return switch (filter) {
      case LINEAR, SMOOTH_LINEAR, SMOOTH_CUBIC -> to == from;
      case FLOOR -> isSmallImage && (to == from || to == 2 * from);
      case NEAREST, CUBIC -> false;
    };
  }
}
