package dev.opsmith.aten.sampling;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.kernel.Elements;

/** One row of a tensor of weights at a time, read in place. */
abstract sealed class WeightRow {
  final int length;
  final int stride;
  int start;

  private final long offset;
  private final long rowStride;

  private WeightRow(Tensor tensor) {
    this.length = (int) tensor.size(-1);
    this.stride = length == 1 ? 1 : (int) tensor.stride(-1);
    this.offset = tensor.storageOffset();
    this.rowStride = tensor.stride(0);
  }

  static WeightRow of(Tensor tensor) {
    return Precision.isHalf(tensor)
        ? new Halves(tensor)
        : tensor.dtype() == DType.FLOAT32 ? new Floats(tensor) : new Doubles(tensor);
  }

  final void moveTo(int row) {
    start = (int) (offset + row * rowStride);
  }

  abstract double get(int position);

  /** A weight as its own dtype prints it: -0.1, and not -0.10000000149011612. */
  final String print(int position) {
    double weight = get(position);
    return this instanceof Doubles ? Double.toString(weight) : Float.toString((float) weight);
  }

  /** Sums each of the row's {@link PartialSums}, and returns whether a weight is negative. */
  abstract boolean sumCells(double[] sums);

  private static final class Floats extends WeightRow {
    private final float[] array;

    Floats(Tensor tensor) {
      super(tensor);
      this.array = tensor.storage().floats();
    }

    @Override
    double get(int position) {
      return array[start + position * stride];
    }

    @Override
    boolean sumCells(double[] sums) {
      return PartialSums.sum(array, start, stride, length, sums);
    }
  }

  /** Converts a few blocks at a time, so its sums are those of the same weights in float32. */
  private static final class Halves extends WeightRow {
    private static final int PIECE = 8 * PartialSums.BLOCK;

    private final Storage storage;
    private final Storage piece;
    private final double[] pieceSums;

    Halves(Tensor tensor) {
      super(tensor);
      this.storage = tensor.storage();
      this.piece = Storage.wrap(DType.FLOAT32, new float[Math.min(length, PIECE)]);
      this.pieceSums = new double[PartialSums.count(Math.min(length, PIECE))];
    }

    @Override
    double get(int position) {
      return storage.getDouble(start + position * stride);
    }

    @Override
    boolean sumCells(double[] sums) {
      boolean isNegative = false;
      for (int done = 0, count; (count = Math.min(PIECE, length - done)) > 0; done += count) {
        Elements.copy(storage, start + done * stride, stride, piece, 0, 1, count);
        isNegative |= PartialSums.sum(piece.floats(), 0, 1, count, pieceSums);
        System.arraycopy(pieceSums, 0, sums, PartialSums.count(done), PartialSums.count(count));
      }
      return isNegative;
    }
  }

  private static final class Doubles extends WeightRow {
    private final double[] array;

    Doubles(Tensor tensor) {
      super(tensor);
      this.array = tensor.storage().doubles();
    }

    @Override
    double get(int position) {
      return array[start + position * stride];
    }

    @Override
    boolean sumCells(double[] sums) {
      return PartialSums.sum(array, start, stride, length, sums);
    }
  }
}
