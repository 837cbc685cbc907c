package dev.opsmith.aten.reductions;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.DoubleLanes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import dev.opsmith.kernel.Row;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Folds a real tensor over any dimensions, and reads it in the order in which it lies in storage.
 * Each pass sees it as {@code [outer, length, inner]}, and removes the middle. The totals are
 * doubles or longs.
 */
final class Folding {
  /** How many elements are converted at a time. */
  private static final int CHUNK = 1024;

  /**
   * One pass folds at most this many pieces in a row, so the error of a sum grows only with the
   * number of passes.
   */
  private static final int LONGEST = 256;

  /** How many elements of a line are folded at a time, if that is done in floats. */
  private static final int FLOATS_IN_A_LINE = 4096;

  /** The same for a sum in floats, whose error grows faster. */
  private static final int LONGEST_IN_FLOATS = 32;

  /** Narrow rows are folded several at a time, as long as that leaves this many. */
  private static final int FEWEST_ROWS = 16;

  /** A shorter line does not repay a {@link Row}. */
  private static final int SHORTEST_ROW = 32;

  private static final double NANOS_PER_ELEMENT = 0.3;

  private final Fold fold;
  private final DType type;
  private final boolean hasFloatResult;

  private Folding(Fold fold, DType result) {
    this.fold = fold;
    this.type = result.isFloatingPoint() ? DType.FLOAT64 : DType.INT64;
    this.hasFloatResult = result.computeType() == DType.FLOAT32;
  }

  /**
   * Fills a row-major result, and returns it. The sum of nothing is 0, and any other fold of it is
   * 1.
   */
  static Tensor into(Tensor result, Fold fold, Tensor self, boolean[] along) {
    if (self.numel() == 0) {
      return result.fill_(fold == Fold.SUM ? 0 : 1);
    }
    long[] order =
        IntStream.range(0, self.dim())
            .boxed()
            .sorted(Comparator.comparing(dim -> -self.stride(dim)))
            .mapToLong(dim -> dim)
            .toArray();
    Folding folding = new Folding(fold, result.dtype());
    Tensor values = self.permute(order);
    long[] shape = values.shape();
    for (int end = shape.length, start; end > 0; end = start) {
      boolean isFolded = along[(int) order[end - 1]];
      for (start = end - 1; start > 0 && along[(int) order[start - 1]] == isFolded; ) {
        start--;
      }
      if (isFolded) {
        long length = Arguments.count(Arrays.copyOfRange(shape, start, end));
        Arrays.fill(shape, start, end, 1);
        values =
            folding.middle(
                values.contiguous(),
                (int) length,
                (int) Arguments.count(Arrays.copyOfRange(shape, end, shape.length)));
      }
    }
    long[] kept =
        IntStream.range(0, along.length)
            .mapToLong(dim -> along[dim] ? 1 : self.size(dim))
            .toArray();
    Elements.copy(values.reshape(shape), result.view(kept).permute(order));
    return result;
  }

  private Tensor middle(Tensor values, int length, int inner) {
    if (length == 1) {
      return values;
    }
    int outer = (int) (values.numel() / length / inner);
    // Taking several rows as one leaves that many partial totals for the next pass.
    int joined = inner == 1 ? 1 : Math.max(1, Math.min(CHUNK / inner, length / FEWEST_ROWS));
    DType working = suitsFloats(values.dtype(), length, inner) ? DType.FLOAT32 : type;
    boolean isFloat = working == DType.FLOAT32;
    int rowsInAPiece =
        isFloat && fold == Fold.SUM && values.dtype() != DType.BOOL ? LONGEST_IN_FLOATS : LONGEST;
    int step = inner > 1 ? rowsInAPiece * joined : isFloat ? FLOATS_IN_A_LINE : CHUNK;
    int pieces = (length - 1) / step + 1;
    int width = inner * joined;
    int tiles = (width - 1) / CHUNK + 1;
    Tensor totals = Outputs.allocate(type, outer, pieces, width);
    int offset = (int) values.storageOffset();
    Parallel.forEach(
        outer * pieces * tiles,
        NANOS_PER_ELEMENT * Math.min(length, step) * Math.min(inner, CHUNK),
        (first, end) -> {
          Worker worker =
              new Worker(
                  values.storage(),
                  totals.storage(),
                  working,
                  (int) Math.min(inner == 1 ? step : CHUNK, values.numel()));
          if (inner == 1 && pieces == 1) {
            worker.lines(offset + first * length, length, first, end - first);
            return;
          }
          for (int task = first; task < end; task++) {
            int piece = task / tiles;
            int rows = Math.min(step, length - piece % pieces * step);
            int from = offset + (piece / pieces * length + piece % pieces * step) * inner;
            int column = task % tiles * CHUNK;
            if (inner == 1) {
              worker.lines(from, rows, piece, 1);
            } else {
              worker.columns(
                  from + column,
                  from + rows * inner,
                  width,
                  piece * width + column,
                  Math.min(CHUNK, width - column));
            }
          }
        });
    return middle(totals, pieces * joined, inner);
  }

  /**
   * Floats fill twice as many lanes. They serve where they are exact, and for the sums that a
   * {@link Row} takes.
   */
  private boolean suitsFloats(DType source, int length, int inner) {
    if (fold == Fold.PROD || (inner == 1 && length < SHORTEST_ROW)) {
      return false;
    }
    boolean holdsFloats = source.computeType() == DType.FLOAT32;
    return fold == Fold.SUM
        ? source == DType.BOOL
            || (holdsFloats && hasFloatResult && (inner == 1 || length >= SHORTEST_ROW))
        : holdsFloats || source.bytes() <= Short.BYTES;
  }

  /** One thread's buffers. */
  private final class Worker {
    private final Storage source;
    private final Storage target;
    private final DType working;
    private final DoubleLanes lanes = new DoubleLanes();
    private final Storage chunk;
    private final Storage totals;

    Worker(Storage source, Storage target, DType working, int size) {
      this.source = source;
      this.target = target;
      this.working = working;
      this.chunk = Outputs.allocate(working, size).storage();
      this.totals = Outputs.allocate(working, Math.min(size, CHUNK)).storage();
    }

    /** Folds each of some lines that follow each other, none of which is longer than a chunk. */
    void lines(int from, int length, int to, int count) {
      for (int done = 0, batch;
          (batch = Math.min((int) chunk.size() / length, count - done)) > 0;
          done += batch) {
        boolean isInPlace = source.dtype() == working;
        Storage values = isInPlace ? source : chunk;
        int at = isInPlace ? from + done * length : 0;
        if (!isInPlace) {
          Elements.copy(source, from + done * length, 1, chunk, 0, 1, batch * length);
        }
        if (working == DType.FLOAT32) {
          Row row = Row.wrap(values.floats(), at, length);
          for (int line = 0; line < batch; line++) {
            target.setDouble(to + done + line, fold.of(row.moveTo(at + line * length)));
          }
        } else if (working == DType.FLOAT64) {
          double[] in = values.doubles();
          double[] out = target.doubles();
          for (int line = 0; line < batch; line++) {
            out[to + done + line] = fold.of(in, at + line * length, length, lanes);
          }
        } else {
          long[] in = values.longs();
          long[] out = target.longs();
          for (int line = 0; line < batch; line++) {
            out[to + done + line] = fold.of(in, at + line * length, length);
          }
        }
      }
    }

    /**
     * Folds rows that start evenly apart. The last, which may also be the first, may be cut short
     * by the end.
     */
    void columns(int from, int end, int pitch, int to, int width) {
      int filled = Math.min(width, end - from);
      Elements.copy(source, from, 1, totals, 0, 1, filled);
      for (int i = filled; i < width; i++) {
        // An extreme can count an element twice, which a sum or a product cannot.
        if (fold == Fold.MAX || fold == Fold.MIN) {
          totals.set(i, totals, i - filled);
        } else {
          totals.setLong(i, fold == Fold.SUM ? 0 : 1);
        }
      }
      boolean addsInPlace =
          fold == Fold.SUM
              && working == DType.FLOAT32
              && source.dtype() == working
              && filled == width;
      Row sums = addsInPlace ? Row.wrap(totals.floats(), 0, width) : null;
      Row terms = addsInPlace ? Row.wrap(source.floats(), from, width) : null;
      for (int at = from; end - at > pitch; ) {
        at += pitch;
        int count = Math.min(width, end - at);
        if (sums != null && terms != null && count == width) {
          sums.setSum(sums, 1, terms.moveTo(at));
          continue;
        }
        Elements.copy(source, at, 1, chunk, 0, 1, count);
        if (working == DType.FLOAT32) {
          fold.accumulate(totals.floats(), chunk.floats(), count);
        } else if (working == DType.FLOAT64) {
          fold.accumulate(totals.doubles(), chunk.doubles(), count);
        } else {
          fold.accumulate(totals.longs(), chunk.longs(), count);
        }
      }
      Elements.copy(totals, 0, 1, target, to, 1, width);
    }
  }
}
