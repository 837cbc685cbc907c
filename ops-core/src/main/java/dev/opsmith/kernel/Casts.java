package dev.opsmith.kernel;

import dev.opsmith.DType;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.element.HalfBits;
import java.util.function.IntSupplier;

/**
 * The casts that have loops of their own, for elements that lie side by side. Each narrow dtype has
 * one to the dtype that it is computed in and one back, because every operator goes through those.
 */
final class Casts {
  /** A shorter stretch would leave most of its elements to the scalar loop anyway. */
  private static final int FEWEST_FOR_VECTORS = 64;

  private static final int FEWEST_FOR_BUFFERS = 16;
  private static final int CHUNK = 1024;

  private Casts() {}

  /**
   * Takes storages of different real dtypes. A pair that has no loop of its own goes through a
   * third dtype.
   */
  static void cast(Storage source, int from, Storage target, int to, int length) {
    if (castDirectly(source, from, target, to, length)) {
      return;
    }
    // No value is rounded twice on these routes, except to a half, which is defined that way.
    DType via =
        source.dtype().computeType() == DType.FLOAT32
                || target.dtype().computeType() == DType.FLOAT32
            ? DType.FLOAT32
            : DType.INT32;
    if (via == source.dtype() || via == target.dtype() || length < FEWEST_FOR_BUFFERS) {
      for (int i = 0; i < length; i++) {
        target.set(to + i, source, from + i);
      }
      return;
    }
    Storage buffer = Tensor.zeros(via, Math.min(length, CHUNK)).storage();
    for (int done = 0, count; (count = Math.min(CHUNK, length - done)) > 0; done += count) {
      cast(source, from + done, buffer, 0, count);
      cast(buffer, 0, target, to + done, count);
    }
  }

  static void castStrided(
      Storage source, int from, int fromStride, Storage target, int to, int toStride, int length) {
    if (source.dtype() == DType.FLOAT32 && target.dtype() == DType.FLOAT64) {
      float[] in = source.floats();
      double[] out = target.doubles();
      for (int i = 0; i < length; i++) {
        out[to + i * toStride] = in[from + i * fromStride];
      }
    } else if (length < FEWEST_FOR_BUFFERS) {
      for (int i = 0; i < length; i++) {
        target.set(to + i * toStride, source, from + i * fromStride);
      }
    } else {
      Storage gathered = Tensor.zeros(source.dtype(), Math.min(length, CHUNK)).storage();
      Storage converted = Tensor.zeros(target.dtype(), gathered.size()).storage();
      for (int done = 0, count; (count = Math.min(CHUNK, length - done)) > 0; done += count) {
        ArrayMoves.move(
            source.array(), from + done * fromStride, fromStride, gathered.array(), 0, 1, count);
        cast(gathered, 0, converted, 0, count);
        ArrayMoves.move(
            converted.array(), 0, 1, target.array(), to + done * toStride, toStride, count);
      }
    }
  }

  private static boolean castDirectly(
      Storage source, int from, Storage target, int to, int length) {
    if (source.dtype() == DType.FLOAT32) {
      return fromFloats(source.floats(), from, target, to, length);
    }
    return switch (target.dtype()) {
      case FLOAT32 -> toFloats(source, from, target.floats(), to, length);
      case FLOAT64 -> toDoubles(source, from, target.doubles(), to, length);
      case INT64 -> toLongs(source, from, target.longs(), to, length);
      case INT32 -> toInts(source, from, target.ints(), to, length);
      case BOOL -> toBooleans(source, from, target.booleans(), to, length);
      default -> source.dtype() == DType.INT32 && fromInts(source.ints(), from, target, to, length);
    };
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
      case FLOAT64 -> {
        double[] in = source.doubles();
        int done = byVectors(length, () -> VectorCasts.fromDoubles(in, from, out, to, length));
        for (int i = done; i < length; i++) {
          out[to + i] = (float) in[from + i];
        }
      }
      case INT64 -> {
        long[] in = source.longs();
        for (int i = 0; i < length; i++) {
          out[to + i] = (float) in[from + i];
        }
      }
      case INT32 -> {
        int[] in = source.ints();
        int done = byVectors(length, () -> VectorCasts.fromInts(in, from, out, to, length));
        for (int i = done; i < length; i++) {
          out[to + i] = (float) in[from + i];
        }
      }
      case BOOL -> {
        boolean[] in = source.booleans();
        int done = byVectors(length, () -> VectorCasts.fromBooleans(in, from, out, to, length));
        for (int i = done; i < length; i++) {
          out[to + i] = in[from + i] ? 1 : 0;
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
      case FLOAT64 -> {
        double[] out = target.doubles();
        int done = byVectors(length, () -> VectorCasts.toDoubles(in, from, out, to, length));
        for (int i = done; i < length; i++) {
          out[to + i] = in[from + i];
        }
      }
      case INT64 -> {
        long[] out = target.longs();
        for (int i = 0; i < length; i++) {
          out[to + i] = (long) in[from + i];
        }
      }
      case INT32 -> {
        int[] out = target.ints();
        int done = byVectors(length, () -> VectorCasts.toInts(in, from, out, to, length));
        for (int i = done; i < length; i++) {
          out[to + i] = (int) in[from + i];
        }
      }
      case BOOL -> {
        boolean[] out = target.booleans();
        int done = byVectors(length, () -> VectorCasts.toBooleans(in, from, out, to, length));
        for (int i = done; i < length; i++) {
          out[to + i] = in[from + i] != 0;
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static boolean toDoubles(Storage source, int from, double[] out, int to, int length) {
    switch (source.dtype()) {
      case INT64 -> {
        long[] in = source.longs();
        for (int i = 0; i < length; i++) {
          out[to + i] = (double) in[from + i];
        }
      }
      case INT32 -> {
        int[] in = source.ints();
        for (int i = 0; i < length; i++) {
          out[to + i] = in[from + i];
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static boolean toLongs(Storage source, int from, long[] out, int to, int length) {
    switch (source.dtype()) {
      case FLOAT64 -> {
        double[] in = source.doubles();
        for (int i = 0; i < length; i++) {
          out[to + i] = (long) in[from + i];
        }
      }
      case INT32 -> {
        int[] in = source.ints();
        for (int i = 0; i < length; i++) {
          out[to + i] = in[from + i];
        }
      }
      case BOOL -> {
        boolean[] in = source.booleans();
        for (int i = 0; i < length; i++) {
          out[to + i] = in[from + i] ? 1 : 0;
        }
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static boolean toBooleans(Storage source, int from, boolean[] out, int to, int length) {
    switch (source.dtype()) {
      case FLOAT64 -> {
        double[] in = source.doubles();
        for (int i = 0; i < length; i++) {
          out[to + i] = in[from + i] != 0;
        }
      }
      case INT64 -> {
        long[] in = source.longs();
        for (int i = 0; i < length; i++) {
          out[to + i] = in[from + i] != 0;
        }
      }
      case INT32 -> {
        int[] in = source.ints();
        for (int i = 0; i < length; i++) {
          out[to + i] = in[from + i] != 0;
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
    switch (source.dtype()) {
      case FLOAT64 -> {
        double[] in = source.doubles();
        for (int i = 0; i < length; i++) {
          out[to + i] = (int) in[from + i];
        }
      }
      case INT64 -> {
        long[] in = source.longs();
        for (int i = 0; i < length; i++) {
          out[to + i] = (int) in[from + i];
        }
      }
      case BOOL -> {
        boolean[] in = source.booleans();
        for (int i = 0; i < length; i++) {
          out[to + i] = in[from + i] ? 1 : 0;
        }
      }
      default -> {
        return false;
      }
    }
    return true;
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
