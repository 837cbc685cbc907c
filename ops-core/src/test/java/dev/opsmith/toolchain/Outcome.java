package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** How a tool ended, and all that it printed. */
record Outcome(int status, String output) {
  static final Path JAVA_HOME = Path.of(System.getProperty("java.home"));

  /** The options under which a JVM that runs for seconds ends soonest. */
  static final List<String> BRIEF = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  /** Runs a main class of these tests in a JVM of its own. */
  static Outcome runMain(Class<?> main, String... javaOptions) {
    List<String> command = new ArrayList<>(List.of(JAVA_HOME + "/bin/java"));
    command.addAll(List.of(javaOptions));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    return run(Path.of("."), command);
  }

  /** Runs the tool's jar. */
  static Outcome runTool(Object... arguments) {
    List<String> command = new ArrayList<>(List.of(JAVA_HOME + "/bin/java"));
    command.addAll(BRIEF);
    command.addAll(List.of("-jar", Jars.TOOL.toString()));
    Stream.of(arguments).map(String::valueOf).forEach(command::add);
    return run(Path.of("."), command);
  }

  static Outcome run(Path folder, List<String> command) {
    try {
      Path log = Files.createTempFile("opsmith", ".log");
      ProcessBuilder builder =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile());
      builder.environment().remove("JDK_JAVA_OPTIONS");
      builder.environment().put("JAVA_HOME", JAVA_HOME.toString());
      builder
          .environment()
          .merge("MAVEN_OPTS", String.join(" ", BRIEF), (own, brief) -> own + " " + brief);
      Process process = builder.start();
      try {
        assertWithMessage("%s ended", command).that(process.waitFor(10, TimeUnit.MINUTES)).isTrue();
        return new Outcome(process.exitValue(), new String(Files.readAllBytes(log), UTF_8));
      } finally {
        process.destroyForcibly();
        Files.delete(log);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Asserts success, and returns the output, less the notice that {@link VectorChoiceIT} tests. */
  String succeeded() {
    assertWithMessage("status, after:\n%s", output).that(status).isEqualTo(0);
    return output.replaceFirst("Opsmith is using scalar loops: .*\\R", "").strip();
  }

  void failedWith(String... fragments) {
    assertWithMessage("status, after:\n%s", output).that(status).isNotEqualTo(0);
    assertThat(output).doesNotContainMatch("InternalError|cannot find symbol");
    for (String fragment : fragments) {
      assertThat(output).contains(fragment);
    }
  }
}
