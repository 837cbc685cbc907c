package dev.opsmith;

import dev.opsmith.state.Placeholder;
import dev.opsmith.state.TensorState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Prints a tensor for a person: nested rows in aligned columns. */
final class TensorPrinter {
  /** The most elements that are printed, however many dimensions there are. */
  private static final int MAX_SHOWN = 1000;

  /** How many entries stay at each end of an abridged dimension. */
  private static final int EDGE = 3;

  private static final int LINE_WIDTH = 100;
  private static final long GAP = -1;

  private final TensorState state;

  /** For each dimension, the positions to print, with {@link #GAP} where some are left out. */
  private final long[][] shown;

  private final StringBuilder text = new StringBuilder();

  private TensorPrinter(TensorState state) {
    this.state = state;
    this.shown = positionsToShow(state);
  }

  static String print(String className, TensorState state) {
    Backend backend = state.storage.backend();
    String head =
        (className.isEmpty() ? "Tensor" : className)
            + "("
            + state.storage.dtype()
            + ", shape="
            + Arrays.toString(state.shape)
            + (backend instanceof Cpu ? "" : ", " + backend.getClass().getSimpleName())
            + ")";
    if (state.storage instanceof Placeholder) {
      return head;
    }
    if (backend.layout() != Layout.STRIDED) {
      return head + "\n" + state.storage;
    }
    if (state.count == 0) {
      return head + " []";
    }
    String elements = new TensorPrinter(state).elements();
    return head + (elements.contains("\n") ? "\n" : " ") + elements;
  }

  private String elements() {
    List<Storage> values = new ArrayList<>();
    collect(0, state.offset, values);
    List<String> cells = values.stream().map(formatFor(values)).toList();
    int width =
        shown.length < 2 && cells.size() <= 2 * EDGE
            ? 0
            : cells.stream().mapToInt(String::length).max().orElse(0);
    append(0, cells.iterator(), width);
    return text.toString();
  }

  /** Fetches only the elements that are shown: a backend's tensor may not fit on the heap. */
  private void collect(int dim, long offset, List<Storage> values) {
    if (dim == shown.length) {
      values.add(state.storage.copyTo(Device.CPU, offset, 1));
      return;
    }
    for (long position : shown[dim]) {
      if (position != GAP) {
        collect(dim + 1, offset + position * state.strides[dim], values);
      }
    }
  }

  private void append(int dim, Iterator<String> cells, int width) {
    if (dim == shown.length) {
      String cell = cells.next();
      text.append(" ".repeat(Math.max(0, width - cell.length()))).append(cell);
      return;
    }
    int inner = shown.length - 1 - dim;
    int perLine = inner > 0 ? 1 : Math.max(2 * EDGE + 1, (LINE_WIDTH - dim) / (width + 2));
    String lineBreak = (inner > 1 ? ",\n\n" : ",\n") + " ".repeat(dim + 1);
    text.append('[');
    for (int i = 0; i < shown[dim].length; i++) {
      if (i > 0) {
        text.append(i % perLine == 0 ? lineBreak : ", ");
      }
      if (shown[dim][i] == GAP) {
        text.append("...");
      } else {
        append(dim + 1, cells, width);
      }
    }
    text.append(']');
  }

  private Function<Storage, String> formatFor(List<Storage> values) {
    DType dtype = state.storage.dtype();
    if (dtype == DType.BOOL) {
      return value -> Boolean.toString(value.getLong(0) != 0);
    }
    if (dtype.isInteger()) {
      return value -> Long.toString(value.getLong(0));
    }
    List<ComplexNumber> numbers = values.stream().map(value -> value.getComplex(0)).toList();
    String real = pattern(numbers.stream().mapToDouble(ComplexNumber::real).toArray());
    String imag = pattern(numbers.stream().mapToDouble(ComplexNumber::imag).toArray());
    return value -> {
      ComplexNumber number = value.getComplex(0);
      String text = String.format(Locale.ROOT, real, number.real());
      if (!dtype.isComplex()) {
        return text;
      }
      String rest = String.format(Locale.ROOT, imag, number.imag());
      return text + (rest.startsWith("-") ? "" : "+") + rest + "j";
    };
  }

  /** One pattern for all, so that points line up, with no more decimals than the values need. */
  private static String pattern(double[] values) {
    int decimals = 1;
    for (double value : values) {
      double size = Math.abs(value);
      if (size == 0 || !Double.isFinite(size)) {
        continue;
      }
      if (size >= 1e9 || size < 1e-3) {
        return "%.4e";
      }
      for (long digits = Math.round(size * 1e4);
          decimals < 4 && digits % (long) Math.pow(10, 4 - decimals) != 0; ) {
        decimals++;
      }
    }
    return "%." + decimals + "f";
  }

  /** Inner dimensions are served first; once the budget is spent, outer ones show one entry. */
  private static long[][] positionsToShow(TensorState state) {
    long[][] shown = new long[state.shape.length][];
    long count = 1;
    for (int dim = shown.length - 1; dim >= 0; dim--) {
      long size = state.shape[dim];
      long kept = state.count <= MAX_SHOWN ? size : Math.min(size, 2 * EDGE);
      if (count * kept > MAX_SHOWN) {
        shown[dim] = new long[] {0, GAP};
        continue;
      }
      count *= kept;
      shown[dim] = new long[(int) (kept == size ? kept : kept + 1)];
      for (int i = 0; i < shown[dim].length; i++) {
        boolean isLeading = kept == size || i < EDGE;
        shown[dim][i] = isLeading ? i : i == EDGE ? GAP : size - shown[dim].length + i;
      }
    }
    return shown;
  }
}
