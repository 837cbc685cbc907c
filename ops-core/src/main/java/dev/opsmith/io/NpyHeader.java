package dev.opsmith.io;

import dev.opsmith.element.ElementType;
import dev.opsmith.shape.Shapes;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The Python dictionary at the start of a {@code .npy} file. */
final class NpyHeader {
  private static final int ALIGNMENT = 64;

  /** NumPy leaves room for the first size to grow to this many digits. */
  private static final int GROWTH_DIGITS = 21;

  private static final Pattern ENTRY =
      Pattern.compile(
          "\\G\\s*+['\"](\\w++)['\"]\\s*+:\\s*+(?:['\"]([^'\"]*+)['\"]|(\\w++)|\\(([^()]*+)\\))\\s*+,?");
  final ElementType type;
  final ByteOrder order;
  final long[] shape;
  private final boolean isFortran;

  private NpyHeader(String descr, String fortranOrder, String sizes) throws IOException {
    String code = descr.replaceFirst("^[<>|=]", "");
    ElementType known =
        Stream.of(ElementType.values())
            .filter(each -> !code.isEmpty() && each.npyName.equals(code))
            .findFirst()
            .orElse(null);
    if (known == null) {
      throw new IOException(
          code.startsWith("O")
              ? "it holds Python objects, and nothing is ever unpickled"
              : "its dtype is '"
                  + descr
                  + "'; convert it to a bool, integer, floating-point or complex one");
    }
    if (!fortranOrder.matches("True|False")) {
      throw new IOException("its header is corrupt: fortran_order is " + fortranOrder);
    }
    this.type = known;
    this.order = descr.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    this.isFortran = fortranOrder.equals("True");
    try {
      // Python 2 wrote an L after a long.
      this.shape =
          sizes.isBlank()
              ? new long[0]
              : Pattern.compile(",")
                  .splitAsStream(sizes.strip())
                  .mapToLong(size -> Long.parseLong(size.strip().replaceFirst("L$", "")))
                  .toArray();
    } catch (NumberFormatException e) {
      throw new IOException("its header is corrupt: a size is no number that a long holds", e);
    }
  }

  static NpyHeader parse(String text) throws IOException {
    if (text.matches("(?s).*descr['\"]\\s*+:\\s*+\\[.*")) {
      throw new IOException("its dtype is structured; save each field on its own");
    }
    String body = text.strip();
    Map<String, String> entries = new HashMap<>();
    Matcher entry = ENTRY.matcher(body.substring(Math.min(1, body.length())));
    int end = 0;
    for (; entry.find(); end = entry.end()) {
      entries.put(
          entry.group(1),
          Stream.of(2, 3, 4).map(entry::group).filter(Objects::nonNull).findFirst().orElseThrow());
    }
    String descr = entries.get("descr");
    String fortranOrder = entries.get("fortran_order");
    String sizes = entries.get("shape");
    if (!body.startsWith("{")
        || !body.substring(end + 1).strip().equals("}")
        || descr == null
        || fortranOrder == null
        || sizes == null) {
      throw new IOException(
          "its header is corrupt: it is no dictionary of descr, fortran_order and shape");
    }
    return new NpyHeader(descr, fortranOrder, sizes);
  }

  /** The header as NumPy writes it, padded so that the elements are aligned. */
  static String text(ElementType type, long[] shape, int bytesBefore) {
    String sizes =
        LongStream.of(shape)
            .mapToObj(Long::toString)
            .collect(Collectors.joining(", ", "(", shape.length == 1 ? ",)" : ")"));
    String text =
        "{'descr': '"
            + (type.bytes == 1 ? "|" : "<")
            + type.npyName
            + "', 'fortran_order': False, 'shape': "
            + sizes
            + ", }"
            + " ".repeat(shape.length == 0 ? 0 : GROWTH_DIGITS - Long.toString(shape[0]).length());
    return text + " ".repeat(ALIGNMENT - (bytesBefore + text.length() + 1) % ALIGNMENT) + "\n";
  }

  long[] strides() {
    return isFortran
        ? reversed(Shapes.rowMajorStrides(reversed(shape)))
        : Shapes.rowMajorStrides(shape);
  }

  private static long[] reversed(long[] values) {
    return IntStream.rangeClosed(1, values.length)
        .mapToLong(i -> values[values.length - i])
        .toArray();
  }
}
