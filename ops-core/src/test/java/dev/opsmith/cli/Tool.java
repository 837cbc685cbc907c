package dev.opsmith.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** One run of the tool, in this process. */
record Tool(int status, String out, String err) {
  static Tool run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
    return new Tool(status, out.toString(), err.toString());
  }

  /** The folder of the tests' own library and backends. */
  static Path fixtures() {
    return Path.of(
        URI.create(Tool.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  List<String> lines(int expectedStatus) {
    assertWithMessage(err).that(status).isEqualTo(expectedStatus);
    return out.lines().toList();
  }

  void assertBadInput(String... fragments) {
    assertThat(lines(Main.BAD_INPUT)).isEmpty();
    assertThat(err.lines().toList()).hasSize(1);
    for (String fragment : fragments) {
      assertThat(err).contains(fragment);
    }
  }
}
