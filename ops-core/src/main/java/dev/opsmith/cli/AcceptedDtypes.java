package dev.opsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * The dtypes on which the built-in operators run. No declaration says that, so {@code
 * AcceptedDtypesTest} tries each operator on each dtype, and keeps the table up to date.
 */
final class AcceptedDtypes {
  private AcceptedDtypes() {}

  /** Returns a list of dtypes for each overload that has been tried. */
  static Map<String, String> read() {
    try (InputStream in =
        Objects.requireNonNull(AcceptedDtypes.class.getResourceAsStream("dtypes.txt"))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(line -> line.split(" = ", 2))
          .collect(Collectors.toMap(sides -> sides[0], sides -> sides[1]));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
