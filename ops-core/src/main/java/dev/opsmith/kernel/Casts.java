package dev.opsmith.kernel;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.element.HalfBits;
import java.util.function.IntSupplier;

/**
 * The casts that have loops of their own, for elements that lie side by side. Each narrow dtype has
 * one to the dtype that it is computed in and one back, because every operator goes through those.
 */
final class Casts {
  /** A shorter stretch would leave most of its elements to the scalar loop anyway. */
  private static final int FEWEST_FOR_VECTORS = 64;

  private Casts() {}

  /** Casts as {@link Storage#set} does, and returns false if this pair of dtypes has no loop. */
  static boolean cast(Storage source, int from, Storage target, int to, int length) {
    if (target.dtype() == DType.FLOAT32) {
      return toFloats(source, from, target.floats(), to, length);
    } else if (source.dtype() == DType.FLOAT32) {
      return fromFloats(source.floats(), from, target, to, length);
    } else if (target.dtype() == DType.INT32) {
      return toInts(source, from, target.ints(), to, length);
    }
    return source.dtype() == DType.INT32 && fromInts(source.ints(), from, target, to, length);
  }

  private static boolean toFloats(Storage source, int from, float[] out, int to, int length) {
    switch (source.dtype()) {
      case BFLOAT16 -> {
        short[] in = source.shortElements();
        int done = byVectors(length, () -> VectorCasts.fromBfloat16(in, from, out, to, length));
        for (int i = done; i < length; i++) {
          out[to + i] = HalfBits.fromBfloat16(in[from + i]);
        }
      }
      case FLOAT16 -> {
        short[] in = source.shortElements();
        int done =
            JdkFloat16.IS_FAST
                ? JdkFloat16.widen(in, from, out, to, length)
                : byVectors(length, () -> VectorCasts.fromFloat16(in, from, out, to, length));
        for (int i = done; i < length; i++) {
          out[to + i] = HalfBits.fromFloat16(in[from + i]);
        }
      }
      case UINT8 -> {
        byte[] in = source.byteElements();
        int done = byVectors(length, () -> VectorCasts.fromUint8(in, from, out, to, length));
        for (int i = done; i < length; i++) {
          out[to + i] = in[from + i] & 0xff;
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static boolean fromFloats(float[] in, int from, Storage target, int to, int length) {
    switch (target.dtype()) {
      case BFLOAT16 -> {
        short[] out = target.shortElements();
        int done = byVectors(length, () -> VectorCasts.toBfloat16(in, from, out, to, length));
        for (int i = done; i < length; i++) {
          out[to + i] = HalfBits.toBfloat16(in[from + i]);
        }
      }
      case FLOAT16 -> {
        short[] out = target.shortElements();
        int done =
            JdkFloat16.IS_FAST
                ? JdkFloat16.narrow(in, from, out, to, length)
                : byVectors(length, () -> VectorCasts.toFloat16(in, from, out, to, length));
        for (int i = done; i < length; i++) {
          out[to + i] = HalfBits.toFloat16(in[from + i]);
        }
      }
      case UINT8, INT8 -> {
        byte[] out = target.byteElements();
        int done = byVectors(length, () -> VectorCasts.toBytes(in, from, out, to, length));
        for (int i = done; i < length; i++) {
          out[to + i] = (byte) in[from + i];
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static boolean toInts(Storage source, int from, int[] out, int to, int length) {
    if (source.array() instanceof byte[] in) {
      int mask = source.dtype() == DType.UINT8 ? 0xff : -1;
      for (int i = 0; i < length; i++) {
        out[to + i] = in[from + i] & mask;
      }
      return true;
    } else if (source.dtype() == DType.INT16) {
      short[] in = source.shortElements();
      for (int i = 0; i < length; i++) {
        out[to + i] = in[from + i];
      }
      return true;
    }
    return false;
  }

  private static boolean fromInts(int[] in, int from, Storage target, int to, int length) {
    if (target.array() instanceof byte[] out) {
      for (int i = 0; i < length; i++) {
        out[to + i] = (byte) in[from + i];
      }
      return true;
    } else if (target.dtype() == DType.INT16) {
      short[] out = target.shortElements();
      for (int i = 0; i < length; i++) {
        out[to + i] = (short) in[from + i];
      }
      return true;
    }
    return false;
  }

  private static int byVectors(int length, IntSupplier loop) {
    return length >= FEWEST_FOR_VECTORS && Vectors.isEnabled() ? Vectors.isolate(loop) : 0;
  }
}
