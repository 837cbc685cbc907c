package dev.opsmith.aten.products;

import dev.opsmith.Tensor;

/**
 * A transposed convolution, as one matrix product for each position in the kernel. Each product is
 * added to the outputs that the position reaches.
 *
 * <p>An ordinary convolution over an input with zeros between its elements would do more work, and
 * would give NaN wherever an infinite weight met one of those zeros.
 */
final class TransposedConvolution {
  private final Patches.Axis[] axes;

  /** Of shape {@code [groups, channels / groups, batch * positions]}. */
  private final Tensor columns;

  /** The shape of one product: {@code [outputs, batch, input sizes...]}. */
  private final long[] productShape;

  private TransposedConvolution(Tensor input, Patches.Axis[] axes, long groups, long outputs) {
    Tensor byChannel = input.transpose(0, 1);
    this.axes = axes;
    this.columns = byChannel.reshape(groups, input.size(1) / groups, -1);
    this.productShape = byChannel.shape();
    this.productShape[0] = outputs;
  }

  /** Adds the convolution to a result. None of the three tensors is empty. */
  static void add(Tensor input, Tensor weight, Patches.Axis[] axes, long groups, Tensor result) {
    Tensor filters = weight.unflatten(0, new long[] {groups, -1}).transpose(1, 2);
    new TransposedConvolution(input, axes, groups, result.size(1))
        .addTaps(filters, result.transpose(0, 1), 0, new long[axes.length]);
  }

  /**
   * Visits the kernel's positions from one dimension on.
   *
   * @param reached the outputs that the positions chosen so far reach
   * @param firsts for each dimension so far, the input position that reaches the first of those
   */
  private void addTaps(Tensor filters, Tensor reached, int dim, long[] firsts) {
    if (dim == axes.length) {
      Tensor product = filters.bmm(columns).view(productShape);
      for (int each = 0; each < axes.length; each++) {
        product = product.narrow(each + 2, firsts[each], reached.size(each + 2));
      }
      reached.add_(product);
      return;
    }
    Patches.Axis axis = axes[dim];
    for (long tap = 0; tap < axis.kernel(); tap++) {
      long shift = tap * axis.dilation() - axis.padding();
      firsts[dim] = Math.max(0, -Math.floorDiv(shift, axis.stride()));
      long start = firsts[dim] * axis.stride() + shift;
      long end = (axis.size() - 1) * axis.stride() + shift + 1;
      if (start < Math.min(end, reached.size(dim + 2))) {
        addTaps(
            filters.select(3, tap),
            reached.slice(dim + 2, start, end, axis.stride()),
            dim + 1,
            firsts);
      }
    }
  }
}
