package dev.opsmith.program.archive;

import dev.opsmith.Layout;
import dev.opsmith.MemoryFormat;
import dev.opsmith.io.binary.ElementType;
import dev.opsmith.io.json.Json;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;

/** The numbers by which a .pt2 archive names dtypes, layouts and memory formats. */
final class Pt2Types {
  private static final Map<Long, ElementType> ELEMENTS =
      Map.ofEntries(
          Map.entry(1L, ElementType.UINT8),
          Map.entry(2L, ElementType.INT8),
          Map.entry(3L, ElementType.INT16),
          Map.entry(4L, ElementType.INT32),
          Map.entry(5L, ElementType.INT64),
          Map.entry(6L, ElementType.FLOAT16),
          Map.entry(7L, ElementType.FLOAT32),
          Map.entry(8L, ElementType.FLOAT64),
          Map.entry(12L, ElementType.BOOL),
          Map.entry(13L, ElementType.BFLOAT16),
          Map.entry(28L, ElementType.UINT16),
          Map.entry(34L, ElementType.UINT32),
          Map.entry(35L, ElementType.UINT64));
  private static final Map<Long, String> UNSUPPORTED =
      Map.of(
          9L,
          "complex32",
          10L,
          "complex64",
          11L,
          "complex128",
          29L,
          "float8_e4m3fn",
          30L,
          "float8_e5m2",
          31L,
          "float8_e4m3fnuz",
          32L,
          "float8_e5m2fnuz",
          33L,
          "float8_e8m0fnu");
  private static final Map<Long, Layout> LAYOUTS =
      Map.of(1L, Layout.SPARSE_COO, 7L, Layout.STRIDED);
  private static final Map<Long, MemoryFormat> FORMATS =
      Map.of(
          1L,
          MemoryFormat.CONTIGUOUS,
          2L,
          MemoryFormat.CHANNELS_LAST,
          3L,
          MemoryFormat.CHANNELS_LAST_3D,
          4L,
          MemoryFormat.PRESERVE);

  private final boolean widensHalves;

  Pt2Types(boolean widensHalves) {
    this.widensHalves = widensHalves;
  }

  ElementType element(Json code) throws IOException {
    String unsupported = UNSUPPORTED.get(code.whole());
    if (unsupported != null) {
      throw new IOException(
          "it uses "
              + unsupported
              + ", for which there is no dtype here; "
              + (unsupported.startsWith("float8")
                  ? "convert the model with model.float() before you export it"
                  : "export a model that keeps the real and imaginary parts apart"));
    }
    ElementType type = find(ELEMENTS, code, "dtype", "");
    if (type.isHalf() && !widensHalves) {
      throw new IOException(
          "it uses "
              + type.name().toLowerCase(Locale.ROOT)
              + "; widen that to float32 with Program.loader().widenHalves(), or the tool's --widen-halves");
    }
    return type;
  }

  static Layout layout(Json code) throws IOException {
    return find(LAYOUTS, code, "layout", "; make the tensor dense");
  }

  static MemoryFormat format(Json code) throws IOException {
    return find(FORMATS, code, "memory format", "");
  }

  private static <T> T find(Map<Long, T> known, Json code, String kind, String hint)
      throws IOException {
    T found = known.get(code.whole());
    if (found == null) {
      throw new IOException("it uses PyTorch's " + kind + " number " + code.whole() + hint);
    }
    return found;
  }
}
