package dev.opsmith.kernel;

import dev.opsmith.Tensor;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * A function of one or two bools, as a polynomial in which XOR adds and AND multiplies. The JIT
 * vectorizes that without masks.
 */
record TruthTable(boolean constant, boolean ofFirst, boolean ofSecond, boolean ofBoth)
    implements Consumer<Run> {
  /** Returns operands that have every combination of values between them. */
  static Tensor[] samples(int count) {
    return Arrays.copyOf(
        new Tensor[] {
          Tensor.of(new boolean[] {false, true, false, true}),
          Tensor.of(new boolean[] {false, false, true, true})
        },
        count);
  }

  /** Takes the function's results for the samples. */
  static TruthTable of(boolean[] results) {
    return new TruthTable(
        results[0],
        results[0] ^ results[1],
        results[0] ^ results[2],
        results[0] ^ results[1] ^ results[2] ^ results[3]);
  }

  @Override
  @SuppressWarnings("ShortCircuitBoolean") // A branch would keep the loop scalar.
  public void accept(Run run) {
    int last = run.storages.length - 1;
    boolean[] out = run.storages[0].booleans();
    boolean[] a = run.storages[1].booleans();
    boolean[] b = run.storages[last].booleans();
    int at = run.offsets[0];
    int aShift = run.offsets[1] - at;
    int bShift = run.offsets[last] - at;
    boolean c = constant;
    boolean ca = ofFirst;
    boolean cb = ofSecond;
    boolean cab = ofBoth;
    // The JIT vectorizes a loop only if its arrays share their index.
    if (aShift == 0 && bShift == 0) {
      for (int i = at, end = at + run.length; i < end; i++) {
        out[i] = c ^ (cb & b[i]) ^ (a[i] & (ca ^ (cab & b[i])));
      }
      return;
    }
    for (int i = at, end = at + run.length; i < end; i++) {
      out[i] = c ^ (cb & b[i + bShift]) ^ (a[i + aShift] & (ca ^ (cab & b[i + bShift])));
    }
  }
}
