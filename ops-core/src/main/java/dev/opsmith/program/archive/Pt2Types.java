package dev.opsmith.program.archive;

import dev.opsmith.DType;
import dev.opsmith.Layout;
import dev.opsmith.MemoryFormat;
import dev.opsmith.element.ElementType;
import dev.opsmith.io.binary.ElementCodec;
import dev.opsmith.io.json.Json;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The numbers by which a .pt2 archive names dtypes, layouts and memory formats. */
final class Pt2Types {
  private static final Map<Long, ElementType> ELEMENTS =
      Stream.of(ElementType.values())
          .collect(Collectors.toMap(type -> (long) type.pt2Number, type -> type));
  private static final Map<Long, String> UNSUPPORTED =
      Map.of(
          9L,
          "complex32",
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

  private Pt2Types() {}

  static DType dtype(Json code) throws IOException {
    return ElementCodec.dtypeOf(element(code));
  }

  /** Returns the type of a value that is never stored, or null if there is none such here. */
  static @Nullable ElementType elementOrNull(Json code) throws IOException {
    return ELEMENTS.get(code.whole());
  }

  static ElementType element(Json code) throws IOException {
    String unsupported = UNSUPPORTED.get(code.whole());
    if (unsupported != null) {
      throw new IOException(
          "it uses "
              + unsupported
              + ", for which there is no dtype here; "
              + (unsupported.startsWith("float8")
                  ? "convert the model with model.float() before you export it"
                  : "use complex64 in its place"));
    }
    return find(ELEMENTS, code, "dtype", "");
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
