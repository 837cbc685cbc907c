package dev.opsmith.aten.reductions;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.aten.sizes.Sizes;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import java.util.Arrays;

/**
 * The running sums or products of a real tensor, in doubles or longs. It reads the tensor in
 * row-major order.
 */
final class RunningFold {
  private static final int CHUNK = 512;

  /** Lines that lie at least this many side by side advance together. */
  private static final int NARROWEST = 8;

  private static final double NANOS_PER_ELEMENT = 1;

  private final Fold fold;
  private final Storage source;
  private final Storage target;
  private final Storage values;
  private final Storage totals;

  private RunningFold(Fold fold, Storage source, Storage target) {
    DType type = target.dtype().isFloatingPoint() ? DType.FLOAT64 : DType.INT64;
    this.fold = fold;
    this.source = source;
    this.target = target;
    this.values = Outputs.allocate(type, Math.min(CHUNK, target.size())).storage();
    this.totals = Outputs.allocate(type, values.size()).storage();
  }

  /** Fills a new row-major result, and returns it. */
  static Tensor into(Tensor result, Fold fold, Tensor self, long dim) {
    if (self.numel() == 0) {
      return result;
    }
    Tensor packed = self.contiguous();
    int at = Arguments.dim(self, dim);
    int length = (int) Sizes.along(self, at);
    int inner =
        self.dim() == 0
            ? 1
            : (int) Arguments.count(Arrays.copyOfRange(self.shape(), at + 1, self.dim()));
    int width = inner < NARROWEST ? 1 : CHUNK;
    int tiles = (inner - 1) / width + 1;
    int offset = (int) packed.storageOffset();
    Parallel.forEachWithScratch(
        (int) (self.numel() / length / inner) * tiles,
        NANOS_PER_ELEMENT * length * Math.min(inner, width),
        () -> {
          RunningFold worker = new RunningFold(fold, packed.storage(), result.storage());
          return (first, end) -> {
            for (int task = first; task < end; task++) {
              int column = task % tiles * width;
              int to = task / tiles * length * inner + column;
              if (width == 1) {
                worker.line(offset + to, to, inner, length);
              } else {
                worker.columns(offset + to, to, inner, length, Math.min(width, inner - column));
              }
            }
          };
        });
    return result;
  }

  private void columns(int from, int to, int pitch, int length, int width) {
    Elements.copy(source, from, 1, totals, 0, 1, width);
    Elements.copy(totals, 0, 1, target, to, 1, width);
    for (int row = 1; row < length; row++) {
      Elements.copy(source, from + row * pitch, 1, values, 0, 1, width);
      if (totals.dtype() == DType.FLOAT64) {
        fold.accumulate(totals.doubles(), values.doubles(), width);
      } else {
        fold.accumulate(totals.longs(), values.longs(), width);
      }
      Elements.copy(totals, 0, 1, target, to + row * pitch, 1, width);
    }
  }

  private void line(int from, int to, int step, int length) {
    totals.setLong(0, fold == Fold.SUM ? 0 : 1);
    for (int done = 0, count; (count = Math.min(CHUNK, length - done)) > 0; done += count) {
      Elements.copy(source, from + done * step, step, values, 0, 1, count);
      if (totals.dtype() == DType.FLOAT64) {
        scan(totals.doubles()[0], values.doubles(), count);
      } else {
        scan(totals.longs()[0], values.longs(), count);
      }
      totals.set(0, values, count - 1);
      Elements.copy(values, 0, 1, target, to + done * step, step, count);
    }
  }

  private void scan(double before, double[] terms, int count) {
    boolean adds = fold == Fold.SUM;
    double total = before;
    for (int i = 0; i < count; i++) {
      total = adds ? total + terms[i] : total * terms[i];
      terms[i] = total;
    }
  }

  private void scan(long before, long[] terms, int count) {
    boolean adds = fold == Fold.SUM;
    long total = before;
    for (int i = 0; i < count; i++) {
      total = adds ? total + terms[i] : total * terms[i];
      terms[i] = total;
    }
  }
}
