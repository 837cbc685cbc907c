package dev.opsmith.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Runs other programs. */
final class Commands {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  private Commands() {}

  /** Runs {@code peers.py} in the Python that {@code -Dpython} names, and returns its numbers. */
  static double[] peer(Object... arguments) throws IOException, InterruptedException {
    return python(System.getProperty("python", "python3"), arguments);
  }

  /** Does the same in the Python that {@code -Dnumpy} names, whose NumPy uses OpenBLAS. */
  static double[] numpy(Object... arguments) throws IOException, InterruptedException {
    return python(System.getProperty("numpy", "python3"), arguments);
  }

  static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Commands.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** Runs the JVM that runs this, and returns its output. */
  static String java(Object... arguments) throws IOException, InterruptedException {
    return javaAllowing(0, arguments);
  }

  /** The same for a program that may exit with any status up to this one. */
  static String javaAllowing(int status, Object... arguments)
      throws IOException, InterruptedException {
    return run(List.of(JAVA), status, arguments);
  }

  /** Runs the JVM of a JDK, and returns its output. */
  static String javaOf(Path jdk, Object... arguments) throws IOException, InterruptedException {
    return run(List.of(jdk.resolve("bin").resolve("java").toString()), 0, arguments);
  }

  static double[] numbers(String output) {
    return output.lines().mapToDouble(Double::parseDouble).toArray();
  }

  private static double[] python(String python, Object... arguments)
      throws IOException, InterruptedException {
    return numbers(run(List.of(python, "-c", resource("peers.py")), 0, arguments));
  }

  private static String run(List<String> program, int highestStatus, Object... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(program);
    for (Object argument : arguments) {
      command.add(argument.toString());
    }
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    // Some machines pin OpenBLAS to an old kernel, which would slow a peer down.
    builder.environment().keySet().removeAll(List.of("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() > highestStatus) {
      throw new IOException(program.get(0) + " failed with status " + process.exitValue());
    }
    return output;
  }

  /** Returns the path that a system property names. */
  static Path pathIn(String property, String what) throws IOException {
    String path = System.getProperty(property, "");
    if (path.isEmpty()) {
      throw new IOException("name " + what + " with -D" + property + "=PATH");
    }
    return Path.of(path);
  }
}
