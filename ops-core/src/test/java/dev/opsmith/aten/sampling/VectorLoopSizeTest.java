package dev.opsmith.aten.sampling;

import static com.google.common.truth.Truth.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Shortening a vector loop's method makes it slow in some runs and not others; see VectorCells. */
final class VectorLoopSizeTest {
  /** HotSpot's {@code FreqInlineSize}. */
  private static final int MOST_BYTES_INLINED = 325;

  @ParameterizedTest
  @ValueSource(classes = {VectorCells.class, VectorDarts.class})
  void vectorLoopsAreTooLongToBeInlined(Class<?> type) {
    StringWriter listing = new StringWriter();
    PrintWriter out = new PrintWriter(listing, true);
    ToolProvider.findFirst("javap")
        .orElseThrow()
        .run(out, out, "-c", "-cp", System.getProperty("java.class.path"), type.getName());

    List<Integer> lengths =
        Pattern.compile("(\\d+): ireturn")
            .matcher(listing.toString())
            .results()
            .map(end -> Integer.parseInt(end.group(1)))
            .toList();

    assertThat(lengths).isNotEmpty();
    lengths.forEach(length -> assertThat(length).isGreaterThan(MOST_BYTES_INLINED));
  }
}
