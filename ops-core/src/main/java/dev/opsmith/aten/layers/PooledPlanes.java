package dev.opsmith.aten.layers;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Pooled;
import dev.opsmith.Tensor;
import dev.opsmith.aten.floats.SortKeys;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Line;
import dev.opsmith.kernel.Lines;
import java.util.Arrays;

/** The CPU's loops for pooling, one plane at a time. */
final class PooledPlanes {

  private PooledPlanes() {}

  static Tensor average(Tensor self, AveragingWindows windows, Tensor result) {
    if (result.numel() == 0) {
      return result;
    }
    WindowBounds down =
        new WindowBounds(windows.down().count(), windows.down().start(), windows.down().end());
    WindowBounds across =
        new WindowBounds(
            windows.across().count(), windows.across().start(), windows.across().end());
    long[] divisors =
        windows.divisors(Device.CPU).expand(result.size(-2), result.size(-1)).toLongArray();
    int width = (int) self.size(-1);
    int columns = across.starts.length;
    boolean isWhole = !self.dtype().isFloatingPoint();
    Lines.forEach(
        Arguments.dims(self, -2, -1),
        lines -> {
          if (isWhole) {
            averageWhole(lines, down, across, width, divisors);
            return;
          }
          double[] line = new double[width];
          double[] sums = new double[width];
          double[] means = new double[columns];
          for (int row = 0; row < down.starts.length; row++) {
            Arrays.fill(sums, 0);
            for (int y = down.starts[row]; y < down.ends[row]; y++) {
              lines[0].read((long) y * width, line);
              add(sums, line);
            }
            for (int column = 0; column < columns; column++) {
              double total = 0;
              for (int x = across.starts[column]; x < across.ends[column]; x++) {
                total += sums[x];
              }
              means[column] = total / (double) divisors[row * columns + column];
            }
            lines[1].write((long) row * columns, means);
          }
        },
        self,
        result);
    return result;
  }

  /** Shares the gradient of each window among its elements, in a result of zeros. */
  static Tensor spread(Tensor grad, AveragingWindows windows, Tensor result) {
    if (grad.numel() == 0 || result.numel() == 0) {
      return result;
    }
    WindowBounds down =
        new WindowBounds(windows.down().count(), windows.down().start(), windows.down().end());
    WindowBounds across =
        new WindowBounds(
            windows.across().count(), windows.across().start(), windows.across().end());
    long[] divisors =
        windows.divisors(Device.CPU).expand(grad.size(-2), grad.size(-1)).toLongArray();
    int columns = across.starts.length;
    Lines.forEach(
        Arguments.dims(grad, -2, -1),
        lines -> {
          double[] shares = new double[divisors.length];
          lines[0].read(0, shares);
          double[] sums = new double[columns];
          double[] line = new double[(int) result.size(-1)];
          // The windows that hold a row of the result lie from first to end.
          for (int y = 0, first = 0, end = 0; y < result.size(-2); y++) {
            int before = first + end;
            while (end < down.starts.length && down.starts[end] <= y) {
              end++;
            }
            while (first < end && down.ends[first] <= y) {
              first++;
            }
            if (first + end != before) {
              Arrays.fill(sums, 0);
              for (int at = first * columns; at < end * columns; at += columns) {
                for (int column = 0; column < columns; column++) {
                  sums[column] += shares[at + column] / (double) divisors[at + column];
                }
              }
              Arrays.fill(line, 0);
              for (int column = 0; column < columns; column++) {
                for (int x = across.starts[column]; x < across.ends[column]; x++) {
                  line[x] += sums[column];
                }
              }
            }
            lines[1].write((long) y * line.length, line);
          }
        },
        grad,
        result);
    return result;
  }

  /** Takes the first of the largest elements of each window, or its last NaN. */
  static void largest(Tensor self, PoolingWindow rows, PoolingWindow columns, Pooled result) {
    if (result.output().numel() == 0) {
      return;
    }
    WindowBounds down = new WindowBounds(rows.count(), rows::start, rows::end);
    WindowBounds across = new WindowBounds(columns.count(), columns::start, columns::end);
    int width = (int) columns.size();
    long rowStep = rows.dilation();
    long columnStep = columns.dilation();
    if (self.dtype() == DType.FLOAT32
        && self.isContiguous()
        && result.output().isContiguous()
        && rowStep == 1
        && columnStep == 1
        && (double) rows.kernel()
                * (double) columns.kernel()
                * down.starts.length
                * across.starts.length
            <= FloatMaxPooling.MOST_TAPS) {
      FloatMaxPooling.largest(
          self,
          FloatMaxPooling.taps(down, (int) rows.kernel(), across, (int) columns.kernel(), width),
          result);
      return;
    }
    Lines.forEach(
        Arguments.dims(self, -2, -1),
        lines -> {
          long[] keys = new long[(int) lines[0].length()];
          SortKeys.read(lines[0], 0, false, new double[keys.length], keys);
          long nan = self.dtype().isFloatingPoint() ? SortKeys.of(Double.NaN) : Long.MAX_VALUE;
          long[] places = new long[(int) lines[1].length()];
          for (int row = 0, at = 0; row < down.starts.length; row++) {
            for (int column = 0; column < across.starts.length; column++) {
              int best = down.starts[row] * width + across.starts[column];
              for (long y = down.starts[row]; y < down.ends[row]; y += rowStep) {
                for (long x = across.starts[column]; x < across.ends[column]; x += columnStep) {
                  int place = (int) (y * width + x);
                  best = keys[place] > keys[best] ? place : best;
                  best = keys[place] == nan && nan != Long.MAX_VALUE ? place : best;
                }
              }
              places[at++] = best;
            }
          }
          lines[1].write(0, places);
        },
        self,
        result.indices());
    Elements.copy(
        self.flatten(-2).gather(-1, result.indices().flatten(-2)), result.output().flatten(-2));
  }

  /** The arrays share their index, so that C2 vectorizes the loop. */
  private static void add(double[] sums, double[] line) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += line[i];
    }
  }

  private static void averageWhole(
      Line[] lines, WindowBounds down, WindowBounds across, int width, long[] divisors) {
    for (int at = 0; at < divisors.length; at++) {
      int row = at / across.starts.length;
      int column = at % across.starts.length;
      long total = 0;
      for (long y = down.starts[row]; y < down.ends[row]; y++) {
        for (int x = across.starts[column]; x < across.ends[column]; x++) {
          total += lines[0].getLong(y * width + x);
        }
      }
      lines[1].setLong(at, total / divisors[at]);
    }
  }
}
