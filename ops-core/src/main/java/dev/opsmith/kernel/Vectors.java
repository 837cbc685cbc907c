package dev.opsmith.kernel;

import java.util.Optional;

/**
 * Says whether kernels may use the Vector API. A library cannot turn it on: the JVM is started with
 * {@code --add-modules jdk.incubator.vector}. Keep vector code in a class of its own, which is
 * loaded only if {@link #isEnabled} is true.
 */
public final class Vectors {
  private static final boolean ENABLED = enable();

  private Vectors() {}

  /** Returns whether this JVM has the Vector API. The answer never changes. */
  public static boolean isEnabled() {
    return ENABLED;
  }

  private static boolean enable() {
    Optional<Module> vector = ModuleLayer.boot().findModule("jdk.incubator.vector");
    if (vector.isPresent()) {
      // The module descriptor leaves this out, or every modular user's build would be warned.
      Vectors.class.getModule().addReads(vector.get());
    }
    return vector.isPresent();
  }
}
