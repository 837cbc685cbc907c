package dev.opsmith.conformance;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParser;
import dev.opsmith.Device;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** The recorded calls, and a way to check them all that reports every failure. */
public final class Cases {
  private static final int FAILURES_SHOWN_FOR_EACH_OPERATOR = 2;

  private Cases() {}

  /** The repository's own cases, or the file that {@code -Dopsmith.cases} names. */
  public static List<Case> own() {
    String file = System.getProperty("opsmith.cases");
    return file != null
        ? read(file, () -> Files.newInputStream(Path.of(file)))
        : read("cases.jsonl", () -> Cases.class.getResourceAsStream("cases.jsonl"));
  }

  /** The repository's own cases, and those of {@code -Dopsmith.reference} if it is set. */
  public static List<Case> all() {
    List<Case> all = new ArrayList<>(own());
    String folder = System.getProperty("opsmith.reference");
    if (folder != null) {
      Path file = Path.of(folder, "op-cases.jsonl.gz");
      all.addAll(read("op-cases.jsonl.gz", () -> new GZIPInputStream(Files.newInputStream(file))));
      Path suite = Path.of(folder, "suite-cases.jsonl.gz");
      read("suite-cases.jsonl.gz", () -> new GZIPInputStream(Files.newInputStream(suite))).stream()
          .filter(each -> !Excuses.isKnownDifference(each))
          .forEach(all::add);
    }
    return all;
  }

  public static void checkEach(Stream<Case> cases, Consumer<Case> check) {
    List<Case> all = cases.toList();
    Map<String, List<String>> failures = new TreeMap<>();
    for (Case each : all) {
      try {
        check.accept(each);
      } catch (AssertionError | RuntimeException e) {
        failures
            .computeIfAbsent(each.operator().name(), name -> new ArrayList<>())
            .add(each + "\n    " + e);
      }
    }
    StringBuilder report = new StringBuilder();
    failures.forEach(
        (name, found) -> {
          report.append("\n").append(name).append(" fails ").append(found.size());
          found.stream()
              .limit(FAILURES_SHOWN_FOR_EACH_OPERATOR)
              .forEach(failure -> report.append("\n  ").append(failure));
        });
    assertThat(all).isNotEmpty();
    assertWithMessage("%s", report).that(failures.keySet()).isEmpty();
  }

  private static List<Case> read(String name, Callable<InputStream> source) {
    try (InputStream in = source.call()) {
      List<String> lines = new String(in.readAllBytes(), UTF_8).lines().toList();
      return IntStream.range(0, lines.size())
          .mapToObj(
              i ->
                  new Case(
                      name + ":" + (i + 1),
                      JsonParser.parseString(lines.get(i)).getAsJsonObject(),
                      Device.CPU))
          .toList();
    } catch (Exception e) {
      throw new IllegalStateException("cannot read " + name, e);
    }
  }
}
