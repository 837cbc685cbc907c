package dev.opsmith.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.opsmith.math.Fma;
import java.lang.management.ManagementFactory;
import jdk.incubator.vector.VectorShape;
import org.jspecify.annotations.Nullable;

/**
 * What this JVM's compiler can do. Asking takes tens of milliseconds, so it is put off till needed.
 */
final class JitCapabilities {
  private static final boolean CAN_ASK =
      ModuleLayer.boot().findModule("jdk.management").isPresent();

  private JitCapabilities() {}

  /**
   * Vector code that C2 does not compile makes an object of each vector, and is far slower than
   * none.
   */
  static @Nullable String obstacleToVectors() {
    String mode = System.getProperty("java.vm.info", "");
    if (System.getProperty("java.vm.name", "").contains("J9")
        || mode.contains("interpreted")
        || mode.contains("emulated-client")
        || (option("TieredCompilation", "true").equals("true")
            && !option("TieredStopAtLevel", "4").equals("4"))
        || option("UseJVMCICompiler", "false").equals("true")) {
      return "this JVM does not compile with C2";
    }
    if (!Fma.IS_FAST || Long.parseLong(option("UseAVX", "2")) < 2) {
      return "this JVM has no vectors with a fused multiply-add";
    }
    int bits = Preferred.bits();
    if (bits != 128 && bits != 256 && bits != 512) {
      return "this JVM's vectors have " + bits + " bits, and not 128, 256 or 512";
    }
    return null;
  }

  /** Loaded only if the JVM has the Vector API. */
  private static final class Preferred {
    static int bits() {
      return VectorShape.preferredShape().vectorBitSize();
    }
  }

  private static String option(String name, String otherwise) {
    try {
      return CAN_ASK
          ? ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
              .getVMOption(name)
              .getValue()
          : otherwise;
    } catch (RuntimeException | LinkageError e) {
      // Each processor and each JVM has its own options.
      return otherwise;
    }
  }
}
