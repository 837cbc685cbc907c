package dev.opsmith.kernel;

import dev.opsmith.Tensor;
import dev.opsmith.shape.LoopNest;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Iterates over the rows of real floating-point tensors, along any dimensions and on several
 * threads. For example, this computes an RMS norm:
 *
 * <pre>{@code
 * Row weights = Row.of(weight);
 * return Rows.map(self, -1, (x, out) ->
 *     out.setScaled(x, 1 / Math.sqrt(x.sumOfSquares() / x.length() + eps), weights));
 * }</pre>
 *
 * <p>A {@link Row} is a view of its tensor if its elements are adjacent in memory, and otherwise it
 * is a copy. Rows of float16 and bfloat16 tensors are always copies, and hold floats. Do not keep a
 * row after your callback returns, because it is reused for the next call.
 *
 * <p>Use {@link Lines} for other dtypes, or to access single elements of rows that are too long to
 * copy.
 */
public final class Rows {
  private static final double NANOS_PER_ELEMENT = 0.25;

  private Rows() {}

  /** A callback that processes one row of each tensor. */
  @FunctionalInterface
  public interface Body {
    /**
     * Reads the input rows, and sets every element of the output rows.
     *
     * @param number the row's position in the other dimensions, counted in row-major order
     * @param rows one row of each input, followed by one row of each output
     */
    void accept(int number, Row[] rows);
  }

  /**
   * Computes a new row from each row along a dimension, and returns a tensor of the same shape and
   * dtype.
   *
   * @param body reads the input row from its first parameter, and sets every element of its second
   */
  public static Tensor map(Tensor self, long dim, BiConsumer<Row, Row> body) {
    boolean[] along = Arguments.dims(self, dim);
    Tensor result = Outputs.allocate(self.dtype(), self.shape());
    forEach(along, List.of(self), List.of(result), (number, rows) -> body.accept(rows[0], rows[1]));
    return result;
  }

  /**
   * Reduces each row along a dimension to one value. The result has the same dtype, and does not
   * have that dimension.
   */
  public static Tensor reduce(Tensor self, long dim, ToDoubleFunction<Row> body) {
    boolean[] along = Arguments.dims(self, dim);
    Tensor result =
        Outputs.allocate(
            self.dtype(), IntStream.of(dims(along, false)).mapToLong(self::size).toArray());
    forEach(
        along,
        List.of(self),
        List.of(),
        (number, rows) -> result.storage().setDouble(number, body.applyAsDouble(rows[0])));
    return result;
  }

  /**
   * Calls {@code body} with one row of each tensor, for each position in the dimensions that the
   * rows do not run along. The tensors must have the same sizes in those dimensions, but their rows
   * may differ in length.
   *
   * <p>An output must not overlap another tensor, unless the two are exactly the same view. In that
   * case, {@code body} must not read an element of the input after it has set that element of the
   * output.
   *
   * @param along for each dimension, whether the rows run along it, as returned by {@link
   *     Arguments#dims}
   */
  public static void forEach(
      boolean[] along, List<Tensor> inputs, List<Tensor> outputs, Body body) {
    // A small model calls this for every layer, so it uses no streams.
    Tensor[] tensors = new Tensor[inputs.size() + outputs.size()];
    int[] inner = dims(along, true);
    int[] outer = dims(along, false);
    LoopNest[] nests = new LoopNest[tensors.length];
    long[][] strides = new long[tensors.length][];
    double elements = 0;
    for (int i = 0; i < tensors.length; i++) {
      tensors[i] = i < inputs.size() ? inputs.get(i) : outputs.get(i - inputs.size());
      check(tensors[i], tensors[0], along);
      strides[i] = tensors[i].strides();
      nests[i] = new LoopNest(inner, tensors[i].shape(), new long[][] {strides[i]});
      Arguments.check(
          nests[i].count() < Integer.MAX_VALUE, "the rows of %s are too long", tensors[i]);
      elements += (double) nests[i].count();
    }
    for (Tensor output : outputs) {
      Outputs.checkWritable(output);
    }
    LoopNest positions = new LoopNest(outer, tensors[0].shape(), strides);
    Arguments.check(positions.count() <= Integer.MAX_VALUE, "%s has too many rows", tensors[0]);
    int batch = RowCursor.batchFor(elements, positions.count());
    Parallel.forEachWithScratch(
        (int) positions.count(),
        NANOS_PER_ELEMENT * elements,
        () -> {
          FloatLoops loops = new FloatLoops();
          RowCursor[] cursors = new RowCursor[nests.length];
          Arrays.setAll(
              cursors, i -> new RowCursor(tensors[i], nests[i], i >= inputs.size(), batch, loops));
          return (from, to) -> walk(cursors, positions, from, to, batch, body);
        });
  }

  private static void walk(
      RowCursor[] cursors, LoopNest positions, int from, int to, int batch, Body body) {
    Row[] rows = new Row[cursors.length];
    for (int first = from, count; (count = Math.min(batch, to - first)) > 0; first += count) {
      for (int i = 0; i < cursors.length; i++) {
        cursors[i].open(positions, i, first, count);
      }
      for (int row = 0; row < count; row++) {
        for (int i = 0; i < cursors.length; i++) {
          rows[i] = cursors[i].row(row);
        }
        body.accept(first + row, rows);
      }
      for (RowCursor cursor : cursors) {
        cursor.close(count);
      }
    }
  }

  private static void check(Tensor tensor, Tensor first, boolean[] along) {
    Arguments.anyFloating(tensor);
    boolean fits = tensor.dim() == along.length;
    for (int dim = 0; fits && dim < along.length; dim++) {
      fits = along[dim] || tensor.size(dim) == first.size(dim);
    }
    Arguments.check(fits, "%s and %s differ outside their rows", first, tensor);
  }

  private static int[] dims(boolean[] along, boolean wanted) {
    int[] dims = new int[along.length];
    int count = 0;
    for (int dim = 0; dim < along.length; dim++) {
      if (along[dim] == wanted) {
        dims[count++] = dim;
      }
    }
    return Arrays.copyOf(dims, count);
  }
}
