package dev.opsmith.aten.layers;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Reads images and volumes at any points. A coordinate goes from -1 to 1, and the last dimension
 * comes first.
 */
@ParamDoc(
    name = "interpolationMode",
    text =
        "how a value between elements is computed: 0 for linear interpolation, 1 for the"
            + " nearest element, or, for images only, 2 for cubic interpolation")
@ParamDoc(
    name = "paddingMode",
    text =
        "what lies outside the input: 0 for zeros, 1 for the value at the nearest border,"
            + " or 2 for the input's reflection")
@ParamDoc(
    name = "alignCorners",
    text =
        "whether the coordinates -1 and 1 are the centres of the corner elements; if false,"
            + " they are the outer edges of those elements")
public final class GridSampling {
  static final long LINEAR = 0;
  static final long NEAREST = 1;
  private static final long CUBIC = 2;
  static final long ZEROS = 0;
  static final long REFLECTION = 2;
  static final double CUBIC_SLOPE = -0.75;

  /**
   * So far below zero that no position along another axis brings it back, and no size makes it
   * overflow.
   */
  private static final long OUTSIDE = Integer.MIN_VALUE;

  private GridSampling() {}

  /**
   * Samples a batch of images or volumes at the points of a grid, by interpolation. Each coordinate
   * runs from -1 to 1 across the input. A point is {@code (x, y)} or {@code (x, y, z)}, where
   * {@code x} runs along the width, {@code y} along the height and {@code z} along the depth.
   *
   * @param input floating-point images of shape {@code [batch, channels, height, width]}, or
   *     volumes of shape {@code [batch, channels, depth, height, width]}
   * @param grid the points, with the dtype of {@code input} and of shape {@code [batch, outHeight,
   *     outWidth, 2]} for images or {@code [batch, outDepth, outHeight, outWidth, 3]} for volumes
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]} or {@code [batch,
   *     channels, outDepth, outHeight, outWidth]}
   */
  @Op("grid_sampler")
  @Composite
  public static Tensor gridSampler(
      Tensor input, Tensor grid, long interpolationMode, long paddingMode, boolean alignCorners) {
    List<Tap> taps = tapsOf(input, grid, interpolationMode, paddingMode, alignCorners);
    int dims = input.dim() - 2;
    Tensor elements = input.flatten(2);
    long[] shape = Sizes.with(elements, 2, taps.get(0).place().size(2));
    Tensor sums =
        taps.stream()
            .map(
                tap ->
                    Ops.where(
                            tap.place().ge(0),
                            elements.gather(2, tap.place().clampMin(0).expand(shape)),
                            0)
                        .mul(tap.weight()))
            .reduce(Tensor::add)
            .orElseThrow();
    return sums.to(input.dtype()).unflatten(2, Arrays.copyOfRange(grid.shape(), 1, dims + 1));
  }

  /**
   * Samples a batch of images at the points of a grid, by interpolation. Each coordinate runs from
   * -1 to 1 across the input. A point is {@code (x, y)}, where {@code x} runs along the width and
   * {@code y} along the height. This is {@code grid_sampler} for images only.
   *
   * @param input floating-point images of shape {@code [batch, channels, height, width]}
   * @param grid the points, with the dtype of {@code input} and of shape {@code [batch, outHeight,
   *     outWidth, 2]}
   * @return a tensor of shape {@code [batch, channels, outHeight, outWidth]}
   */
  @Op("grid_sampler_2d")
  @Composite
  public static Tensor gridSampler2d(
      Tensor input, Tensor grid, long interpolationMode, long paddingMode, boolean alignCorners) {
    check(input.dim() == 4, "%s is no batch of images", input);
    return Ops.gridSampler(input, grid, interpolationMode, paddingMode, alignCorners);
  }

  /**
   * Samples a batch of volumes at the points of a grid, by interpolation. Each coordinate runs from
   * -1 to 1 across the input. A point is {@code (x, y, z)}, where {@code x} runs along the width,
   * {@code y} along the height and {@code z} along the depth. This is {@code grid_sampler} for
   * volumes only.
   *
   * @param input floating-point volumes of shape {@code [batch, channels, depth, height, width]}
   * @param grid the points, with the dtype of {@code input} and of shape {@code [batch, outDepth,
   *     outHeight, outWidth, 3]}
   * @return a tensor of shape {@code [batch, channels, outDepth, outHeight, outWidth]}
   */
  @Op("grid_sampler_3d")
  @Composite
  public static Tensor gridSampler3d(
      Tensor input, Tensor grid, long interpolationMode, long paddingMode, boolean alignCorners) {
    check(input.dim() == 5, "%s is no batch of volumes", input);
    return Ops.gridSampler(input, grid, interpolationMode, paddingMode, alignCorners);
  }

  /**
   * Builds the grid with which {@code grid_sampler} applies an affine transformation to each image
   * or volume of a batch. Each matrix maps a point of the output to the point of the input that is
   * sampled for it, in coordinates from -1 to 1.
   *
   * @param theta the floating-point matrices, of shape {@code [batch, 2, 3]} for images or {@code
   *     [batch, 3, 4]} for volumes; the last column is the translation
   * @param size the shape that the sampled output will have, which is {@code [batch, channels,
   *     height, width]} or {@code [batch, channels, depth, height, width]}
   * @return the grid, of shape {@code [batch, height, width, 2]} or {@code [batch, depth, height,
   *     width, 3]}
   */
  @Op("affine_grid_generator")
  @Composite
  public static Tensor affineGridGenerator(Tensor theta, long[] size, boolean alignCorners) {
    int dims = size.length - 2;
    Arguments.anyFloating(theta);
    check(
        (dims == 2 || dims == 3)
            && Arrays.equals(theta.shape(), new long[] {size[0], dims, dims + 1}),
        "theta is %s, which does not fit shape %s",
        theta,
        size);
    Arguments.count(size);
    Tensor columns =
        Precision.widen(theta)
            .reshape(
                Sizes.join(
                    LongStream.range(0, dims + 1).map(dim -> dim == 0 ? size[0] : 1).toArray(),
                    dims,
                    dims + 1));
    Tensor grid = columns.select(-1, dims);
    for (int axis = 0; axis < dims; axis++) {
      long count = size[axis + 2];
      double reach = count <= 1 ? 0 : alignCorners ? 1 : (double) (count - 1) / (double) count;
      Tensor steps = Ops.linspace(-reach, reach, count, grid.dtype(), null, theta.device());
      grid =
          grid.add(
              columns.select(-1, dims - 1 - axis).mul(Sizes.alignedWith(steps, grid, axis + 1)));
    }
    return grid.to(theta.dtype());
  }

  static void checkArguments(Tensor input, Tensor grid, long interpolationMode, long paddingMode) {
    int dims = input.dim() - 2;
    Arguments.anyFloating(input);
    Arguments.sameDtype(input, grid);
    check(
        (dims == 2 || dims == 3)
            && grid.dim() == input.dim()
            && grid.size(0) == input.size(0)
            && grid.size(-1) == dims
            && IntStream.range(2, input.dim()).allMatch(dim -> input.size(dim) > 0),
        "the grid %s does not fit %s",
        grid,
        input);
    check(
        interpolationMode >= LINEAR
            && interpolationMode <= (dims == 2 ? CUBIC : NEAREST)
            && paddingMode >= ZEROS
            && paddingMode <= REFLECTION,
        "there is no interpolation_mode %s with padding_mode %s",
        interpolationMode,
        paddingMode);
  }

  private static List<Tap> tapsOf(
      Tensor input, Tensor grid, long interpolationMode, long paddingMode, boolean alignCorners) {
    checkArguments(input, grid, interpolationMode, paddingMode);
    int dims = input.dim() - 2;
    Tensor points = Precision.widen(grid).flatten(1, -2).unsqueeze(1);
    List<Tap> taps = List.of(new Tap(Tensor.number(0), Tensor.number(1)));
    for (int axis = 0; axis < dims; axis++) {
      long size = input.size(axis + 2);
      List<Tap> own =
          new Axis(size, paddingMode, alignCorners)
              .taps(points.select(-1, dims - 1 - axis), interpolationMode);
      taps =
          taps.stream()
              .flatMap(
                  outer ->
                      own.stream()
                          .map(
                              inner ->
                                  new Tap(
                                      inner.place().add(outer.place(), size),
                                      inner.weight().mul(outer.weight()))))
              .toList();
    }
    return taps;
  }

  /** An element that each point reads, and its weight. The place is negative outside the input. */
  private record Tap(Tensor place, Tensor weight) {}

  private record Axis(long size, long padding, boolean alignsCorners) {
    List<Tap> taps(Tensor coordinates, long mode) {
      Tensor raw =
          alignsCorners
              ? coordinates.add(1).mul((double) (size - 1) / 2)
              : coordinates.add(1).mul(size).sub(1).div(2);
      if (mode == NEAREST) {
        // The weight only gives the grid its gradient of zero.
        return List.of(tap(padded(raw.detach()).round(), raw.nanToNum().mul(0).add(1)));
      }
      Tensor position = mode == LINEAR ? padded(raw) : raw;
      Tensor below = position.detach().floor();
      Tensor share = position.sub(below);
      if (mode == LINEAR) {
        return List.of(tap(below, share.rsub(1)), tap(below.add(1), share));
      }
      List<Tensor> weights =
          List.of(far(share.add(1)), near(share), near(share.rsub(1)), far(share.rsub(2)));
      return IntStream.range(0, weights.size())
          .mapToObj(i -> tap(padded(below.add(i - 1)), weights.get(i)))
          .toList();
    }

    private Tap tap(Tensor position, Tensor weight) {
      return new Tap(
          Ops.where(
              position.ge(0).logicalAnd(position.lt(size)), position.to(DType.INT64), OUTSIDE),
          weight);
    }

    private Tensor padded(Tensor position) {
      if (padding == ZEROS) {
        return position;
      }
      double low = alignsCorners ? 0 : -0.5;
      double span = (double) (alignsCorners ? size - 1 : size);
      Tensor folded =
          padding == REFLECTION && span > 0
              ? position.sub(low).remainder(2 * span).sub(span).abs().rsub(span + low)
              : position;
      // As in PyTorch, a point on the border has no gradient.
      return folded.hardtanh(0, size - 1);
    }

    private static Tensor near(Tensor x) {
      return x.mul(CUBIC_SLOPE + 2).sub(CUBIC_SLOPE + 3).mul(x).mul(x).add(1);
    }

    private static Tensor far(Tensor x) {
      return x.sub(5).mul(x).add(8).mul(x).sub(4).mul(CUBIC_SLOPE);
    }
  }
}
