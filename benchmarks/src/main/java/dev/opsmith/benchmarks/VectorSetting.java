package dev.opsmith.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The ways to start a JVM that change which loops it runs. */
enum VectorSetting {
  BITS_128("128 bits", 128, "-XX:MaxVectorSize=16"),
  BITS_256("256 bits", 256, "-XX:MaxVectorSize=32", "-XX:UseAVX=2"),
  BITS_512("512 bits", 512),
  NO_MANAGEMENT("No jdk.management", 0, VectorSetting.FEW_MODULES),
  NO_FMA("Nor FMA", 0, VectorSetting.FEW_MODULES, "-XX:-UseFMA");

  /** JMH needs the first three. */
  private static final String FEW_MODULES =
      "--limit-modules=java.management,java.logging,jdk.unsupported,jdk.incubator.vector";

  private static final List<String> COMMON =
      List.of(
          "-Dopsmith.threads=1",
          "-Dopsmith.vectorsAfter=0",
          // Only x86 has UseAVX.
          "-XX:+IgnoreUnrecognizedVMOptions",
          // With these, the heap's free memory falls by exactly what is allocated.
          "-XX:+UseSerialGC",
          "-XX:-UseTLAB",
          "-Xms1g",
          "-Xmx1g",
          "-XX:+AlwaysPreTouch");

  final String title;

  /** The width of the vectors, or 0 for whichever the processor prefers. */
  final int bits;

  @SuppressWarnings("ImmutableEnumChecker") // Nothing writes to these.
  private final String[] options;

  VectorSetting(String title, int bits, String... options) {
    this.title = title;
    this.bits = bits;
    this.options = options;
  }

  /** Returns the settings that this processor has, on a JDK. */
  static List<VectorSetting> available(Path jdk) throws IOException, InterruptedException {
    double widest = BITS_512.run(jdk, Widest.class)[0];
    return Arrays.stream(values()).filter(setting -> setting.bits <= widest).toList();
  }

  /** Runs a main class with the vector module, and returns the numbers that it prints. */
  double[] run(Path jdk, Class<?> main, String... moreOptions)
      throws IOException, InterruptedException {
    return run("--add-modules=jdk.incubator.vector", jdk, main, moreOptions);
  }

  /** Does the same without it. The JIT still vectorizes simple loops, at this setting's width. */
  double[] runScalar(Path jdk, Class<?> main, String... moreOptions)
      throws IOException, InterruptedException {
    return run("-Dopsmith.vectors=false", jdk, main, moreOptions);
  }

  private double[] run(String choice, Path jdk, Class<?> main, String... moreOptions)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(COMMON);
    arguments.add(choice);
    arguments.addAll(List.of(options));
    arguments.addAll(List.of(moreOptions));
    arguments.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    return Commands.numbers(Commands.javaOf(jdk, arguments.toArray()));
  }

  /** Prints the width of the JVM's vectors. This module is compiled without the Vector API. */
  static final class Widest {
    private Widest() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
      Class<?> shapes = Class.forName("jdk.incubator.vector.VectorShape");
      Object preferred = shapes.getMethod("preferredShape").invoke(null);
      System.out.println(shapes.getMethod("vectorBitSize").invoke(preferred));
    }
  }
}
