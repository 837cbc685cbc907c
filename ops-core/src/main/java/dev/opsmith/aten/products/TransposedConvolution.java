package dev.opsmith.aten.products;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.math.BigInteger;
import java.util.stream.LongStream;

/**
 * A transposed convolution, as several ordinary ones. The positions in the kernel that reach the
 * same outputs form a smaller kernel, whose result goes to every stride-th output.
 *
 * <p>One convolution over an input with zeros between its elements would do more work.
 */
final class TransposedConvolution {
  private final Tensor input;
  private final Patches.Axis[] axes;
  private final long groups;

  /**
   * Otherwise each position is a kernel of its own, so that no weight is multiplied by the zeros of
   * a padding.
   */
  private final boolean isFinite;

  /**
   * For each dimension, the arguments of the current convolution, and the first of its outputs that
   * is kept.
   */
  private final long[] paddings;

  private final long[] dilations;
  private final long[] firsts;

  private TransposedConvolution(Tensor input, Patches.Axis[] axes, long groups, boolean isFinite) {
    this.input = input;
    this.axes = axes;
    this.groups = groups;
    this.isFinite = isFinite;
    this.paddings = new long[axes.length];
    this.dilations = new long[axes.length];
    this.firsts = new long[axes.length];
  }

  /** Fills a result of zeros. None of the three tensors is empty. */
  static void run(Tensor input, Tensor weight, Patches.Axis[] axes, long groups, Tensor result) {
    Tensor filters = weight.unflatten(0, new long[] {groups, -1}).transpose(1, 2).flatten(0, 1);
    new TransposedConvolution(input, axes, groups, Double.isFinite(weight.sum().getDouble()))
        .split(filters, result, 0);
  }

  /**
   * Splits the kernel from one dimension on.
   *
   * @param reached the outputs that the positions chosen so far reach
   */
  private void split(Tensor filters, Tensor reached, int dim) {
    if (dim == axes.length) {
      convolve(filters, reached);
      return;
    }
    Patches.Axis axis = axes[dim];
    long common =
        BigInteger.valueOf(axis.stride()).gcd(BigInteger.valueOf(axis.dilation())).longValue();
    long step = isFinite ? axis.stride() / common : axis.kernel();
    for (long tap = 0; tap < Math.min(step, axis.kernel()); tap++) {
      Tensor own = filters.slice(dim + 2, tap, null, step);
      dilations[dim] = own.size(dim + 2) == 1 ? 1 : axis.dilation() / common;
      long reach = (own.size(dim + 2) - 1) * dilations[dim];
      long shift = tap * axis.dilation() - axis.padding();
      // Element q of the fully padded convolution is output q * stride + shift.
      long first = Math.max(0, -Math.floorDiv(shift, axis.stride()));
      long end =
          Math.min(
              axis.size() + reach,
              Math.floorDiv(reached.size(dim + 2) - 1 - shift, axis.stride()) + 1);
      if (first < end) {
        long dropped = Math.min(reach, Math.min(first, axis.size() + reach - end));
        paddings[dim] = reach - dropped;
        firsts[dim] = first - dropped;
        split(
            own,
            reached.slice(
                dim + 2,
                first * axis.stride() + shift,
                (end - 1) * axis.stride() + shift + 1,
                axis.stride()),
            dim + 1);
      }
    }
  }

  private void convolve(Tensor filters, Tensor reached) {
    Tensor flipped = filters.flip(LongStream.range(2, filters.dim()).toArray());
    Tensor part =
        Ops.convolution(
            input,
            flipped,
            null,
            new long[] {1},
            paddings,
            dilations,
            false,
            new long[] {0},
            groups);
    for (int dim = 0; dim < axes.length; dim++) {
      part = part.narrow(dim + 2, firsts[dim], reached.size(dim + 2));
    }
    if (isFinite) {
      reached.copy_(part);
    } else {
      reached.add_(part);
    }
  }
}
