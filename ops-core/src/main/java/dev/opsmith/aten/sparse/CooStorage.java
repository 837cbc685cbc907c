package dev.opsmith.aten.sparse;

import static dev.opsmith.kernel.Arguments.refuse;

import dev.opsmith.Backend;
import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Selection;
import dev.opsmith.SparseCpu;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import java.util.List;

/**
 * The stored values of a sparse tensor, which never change. Each has a key, its position in
 * row-major order, and values with one key add up.
 */
final class CooStorage extends Storage {
  private static final Backend BACKEND = new SparseCpu();

  final long[] shape;
  final Tensor keys;
  final Tensor values;

  /** Whether the keys are known to rise strictly. */
  final boolean isCoalesced;

  private CooStorage(long[] shape, long count, Tensor keys, Tensor values, boolean isCoalesced) {
    super(BACKEND, values.dtype(), count);
    this.shape = shape.clone();
    this.keys = keys;
    this.values = values;
    this.isCoalesced = isCoalesced || keys.numel() < 2;
  }

  static CooStorage of(Tensor tensor) {
    if (tensor.storage() instanceof CooStorage coo) {
      return coo;
    }
    throw refuse("%s is not sparse; use to_sparse", tensor);
  }

  static Tensor tensor(long[] shape, Tensor keys, Tensor values, boolean isCoalesced) {
    return Tensor.over(
        new CooStorage(shape, Arguments.count(shape), keys.plain(), values.plain(), isCoalesced),
        shape);
  }

  /** The keys of values that have these coordinates, one tensor for each dimension. */
  static Tensor keys(long[] shape, List<Tensor> coordinates, long count) {
    Tensor keys = Tensor.zeros(DType.INT64, count);
    for (int dim = 0; dim < shape.length; dim++) {
      keys.mul_(Tensor.number(shape[dim])).add_(coordinates.get(dim));
    }
    return keys;
  }

  Tensor with(Tensor otherValues) {
    return tensor(shape, keys, otherValues, isCoalesced);
  }

  List<Tensor> coordinates() {
    Tensor[] coordinates = new Tensor[shape.length];
    Tensor rest = keys;
    for (int dim = shape.length - 1; dim >= 0; dim--) {
      coordinates[dim] = rest.remainder(shape[dim]);
      rest = rest.div(shape[dim], "floor");
    }
    return List.of(coordinates);
  }

  Tensor indices() {
    return shape.length == 0 ? keys.newEmpty(0, keys.numel()) : Ops.stack(coordinates());
  }

  CooStorage coalesced() {
    if (isCoalesced) {
      return this;
    }
    Selection sorted = keys.sort();
    Tensor isFirst = sorted.values().diff(1, 0, keys.newOnes(1).neg()).ne(0);
    Tensor distinct = sorted.values().get(isFirst);
    Tensor sums =
        values
            .newZeros(distinct.shape())
            .scatterAdd(0, isFirst.cumsum(0).sub(1), values.get(sorted.indices()));
    return new CooStorage(shape, size(), distinct, sums, true);
  }

  @Override
  public String toString() {
    return "indices: " + indices() + "\nvalues: " + values;
  }
}
