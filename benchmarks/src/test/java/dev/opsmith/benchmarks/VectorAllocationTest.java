package dev.opsmith.benchmarks;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A vector loop that the JIT has not compiled to vector instructions makes an object at each step,
 * and is many times slower than a scalar one. Unlike time, those bytes can be asserted on.
 */
@Tag("heavy")
final class VectorAllocationTest {
  private static final Path JDK = Path.of(System.getProperty("java.home"));

  /** The scratch that a vector path may add. One object for each vector comes to over 180 kB. */
  private static final int SPARE_BYTES = 32_000;

  private static double[] scalarBytes = {};

  /** The process under test. It prints the bytes of a call, for each kernel in order. */
  static final class Probe {
    public static void main(String[] arguments) {
      VectorKernel.Operands operands = VectorKernel.useAll(Integer.getInteger("warmUp"));
      for (VectorKernel kernel : VectorKernel.values()) {
        System.out.println(kernel.bytesAllocated(operands));
      }
    }

    private Probe() {}
  }

  @BeforeAll
  static void countTheScalarLoops() throws IOException, InterruptedException {
    scalarBytes = VectorSetting.BITS_128.runScalar(JDK, Probe.class, "-DwarmUp=1");
  }

  static List<VectorSetting> widths() throws IOException, InterruptedException {
    return VectorSetting.available(JDK).stream().filter(setting -> setting.bits > 0).toList();
  }

  @ParameterizedTest
  @MethodSource("widths")
  void noKernelAllocatesItsVectors(VectorSetting width) throws IOException, InterruptedException {
    assertThat(wasteful(afterWarmingUp(width, "amd64"))).isEmpty();
  }

  @Test
  void norDoesTheTileForThirtyTwoRegisters() throws IOException, InterruptedException {
    assertThat(wasteful(afterWarmingUp(VectorSetting.BITS_128, "aarch64"))).isEmpty();
  }

  @Test
  void everyKernelWouldIfTheJitDidNotCompileVectors() throws IOException, InterruptedException {
    // From JDK 21 on, the two casts of float16 are the JDK's own, and use no Vector API.
    int withoutVectors = Runtime.version().feature() >= 21 ? 2 : 0;
    // Seven of the bodies keep their scalar loops on a processor with 128 bits.
    withoutVectors += widths().size() == 1 ? 7 : 0;

    double[] bytes =
        VectorSetting.BITS_512.run(
            JDK,
            Probe.class,
            "-DwarmUp=0",
            "-XX:+UnlockExperimentalVMOptions",
            "-XX:-EnableVectorSupport");

    assertThat(wasteful(bytes)).hasSize(VectorKernel.values().length - withoutVectors);
  }

  /** With -Xbatch a call waits for the compiler, so a busy machine gives the same result. */
  private static double[] afterWarmingUp(VectorSetting width, String architecture)
      throws IOException, InterruptedException {
    return width.run(JDK, Probe.class, "-DwarmUp=300", "-Xbatch", "-Dos.arch=" + architecture);
  }

  @SuppressWarnings("EnumOrdinal") // The probe prints the kernels in the order of the enum.
  private static List<String> wasteful(double[] bytes) {
    return Arrays.stream(VectorKernel.values())
        .filter(kernel -> bytes[kernel.ordinal()] > scalarBytes[kernel.ordinal()] + SPARE_BYTES)
        .map(kernel -> kernel + " allocates " + (long) bytes[kernel.ordinal()] + " bytes")
        .toList();
  }
}
