package dev.opsmith.kernel;

import dev.opsmith.math.Fma;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Optional;
import java.util.function.IntSupplier;

/**
 * Says whether kernels may use the Vector API. A library cannot turn it on: the JVM is started with
 * {@code --add-modules jdk.incubator.vector}. Keep vector code in a class of its own, which is
 * loaded only if {@link #isEnabled} is true. Use the preferred species and no other: JDK 17 stops
 * compiling vector code well, in the whole JVM, once it has seen two widths.
 *
 * <p>If it is not, standard error says why, once. {@code -Dopsmith.vectors=false} chooses the
 * scalar loops in silence.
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
   * Returns {@code a * b + c}, rounded as a vector's {@code fma} is. On a processor without that
   * instruction, where {@link Math#fma} is a thousand times slower and vectors are off, it rounds
   * twice.
   */
  public static float fma(float a, float b, float c) {
    return Fma.IS_FAST ? Math.fma(a, b, c) : a * b + c;
  }

  /**
   * Runs a vector loop where C2 cannot inline it, and returns what it does. In a large caller, C2
   * runs out of budget inside the Vector API, and then allocates every vector.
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
