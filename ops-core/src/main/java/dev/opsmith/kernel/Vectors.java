package dev.opsmith.kernel;

import dev.opsmith.math.Fma;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Optional;
import java.util.function.IntSupplier;

/**
 * Tells kernels whether they may use the Vector API, and helps them use it. A library cannot turn
 * the API on, so the user has to start the JVM with {@code --add-modules jdk.incubator.vector}.
 *
 * <p>Keep vector code in a class of its own, and load that class only if {@link #isEnabled} returns
 * true. Use only the preferred species. Once JDK 17 has seen two vector widths, it compiles vector
 * code poorly in the whole JVM.
 *
 * <p>If the Vector API is not usable, Opsmith prints the reason once on standard error. Set {@code
 * -Dopsmith.vectors=false} to use the scalar loops without that message.
 */
public final class Vectors {
  private static final boolean ENABLED = enable();

  private Vectors() {}

  /**
   * Returns whether this JVM has the Vector API, and compiles it well. The answer never changes.
   */
  public static boolean isEnabled() {
    return ENABLED;
  }

  /**
   * Returns {@code a * b + c}, rounded in the same way as a vector's {@code fma}. If the CPU has no
   * fused multiply-add instruction, this method rounds twice instead. On such a CPU, vectors are
   * disabled and {@link Math#fma} is a thousand times slower.
   */
  public static float fma(float a, float b, float c) {
    return Fma.IS_FAST ? Math.fma(a, b, c) : a * b + c;
  }

  /**
   * Runs a vector loop so that the JIT cannot inline it into the caller, and returns the loop's
   * result. In a large caller, the C2 compiler reaches its inlining limit inside the Vector API,
   * and then allocates every vector on the heap.
   */
  public static int isolate(IntSupplier loop) {
    try {
      return (int) Barrier.call.invokeExact(loop);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static final class Barrier {
    /** The JIT sees through a handle only if it is a constant, so this is not final. */
    @SuppressWarnings("FieldCanBeFinal")
    static MethodHandle call = find();

    private static MethodHandle find() {
      try {
        return MethodHandles.publicLookup()
            .findVirtual(IntSupplier.class, "getAsInt", MethodType.methodType(int.class));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("IntSupplier has changed", e);
      }
    }
  }

  private static boolean enable() {
    if ("false".equalsIgnoreCase(System.getProperty("opsmith.vectors", "").strip())) {
      return false;
    }
    Optional<Module> vector = ModuleLayer.boot().findModule("jdk.incubator.vector");
    String obstacle = "start the JVM with --add-modules jdk.incubator.vector for full speed";
    if (vector.isPresent()) {
      // The module descriptor leaves this out, or every modular user's build would be warned.
      Vectors.class.getModule().addReads(vector.get());
      obstacle = JitCapabilities.obstacleToVectors();
    }
    if (obstacle != null) {
      System.err.println(
          "Opsmith is using scalar loops: " + obstacle + ". -Dopsmith.vectors=false hides this.");
    }
    return obstacle == null;
  }
}
