package dev.opsmith.kernel;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * The JDK's own casts of float16. From version 21 on, the JIT compiles these loops to the
 * processor's instructions, which the Vector API does not offer. Each returns how many elements it
 * has done.
 */
final class JdkFloat16 {
  static final boolean IS_FAST = Runtime.version().feature() >= 21;

  private JdkFloat16() {}

  static int widen(short[] in, int from, float[] out, int to, int length) {
    try {
      for (int i = 0; i < length; i++) {
        out[to + i] = (float) Methods.WIDEN.invokeExact(in[from + i]);
      }
      return length;
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  static int narrow(float[] in, int from, short[] out, int to, int length) {
    try {
      for (int i = 0; i < length; i++) {
        out[to + i] = (short) Methods.NARROW.invokeExact(in[from + i]);
      }
      return length;
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  private static final class Methods {
    static final MethodHandle WIDEN = find("float16ToFloat", float.class, short.class);
    static final MethodHandle NARROW = find("floatToFloat16", short.class, float.class);

    private static MethodHandle find(String name, Class<?> result, Class<?> parameter) {
      try {
        return MethodHandles.publicLookup()
            .findStatic(Float.class, name, MethodType.methodType(result, parameter));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("Float has no " + name, e);
      }
    }
  }
}
