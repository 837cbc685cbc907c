package dev.opsmith.declaration;

import dev.opsmith.schema.Type.Kind;
import dev.opsmith.syntax.Literal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The defaults that a schema gives by name or by PyTorch's number for them. Each is named after the
 * Java constant that it stands for.
 */
public enum NamedConstant {
  BOOL(Kind.SCALAR_TYPE, 11, "bool"),
  INT32(Kind.SCALAR_TYPE, 3, "int"),
  INT64(Kind.SCALAR_TYPE, 4, "long"),
  FLOAT32(Kind.SCALAR_TYPE, 6, "float"),
  FLOAT64(Kind.SCALAR_TYPE, 7, "double"),
  UINT8(Kind.SCALAR_TYPE, 0, "uint8"),
  INT8(Kind.SCALAR_TYPE, 1, "int8"),
  INT16(Kind.SCALAR_TYPE, 2, "short"),
  FLOAT16(Kind.SCALAR_TYPE, 5, "half"),
  BFLOAT16(Kind.SCALAR_TYPE, 15, "bfloat16"),
  COMPLEX64(Kind.SCALAR_TYPE, 9, "cfloat"),
  COMPLEX128(Kind.SCALAR_TYPE, 10, "cdouble"),
  STRIDED(Kind.LAYOUT, 0, "strided"),
  SPARSE_COO(Kind.LAYOUT, 1, "1"),
  CONTIGUOUS(Kind.MEMORY_FORMAT, 0, "contiguous_format"),
  PRESERVE(Kind.MEMORY_FORMAT, 1, "1"),
  CHANNELS_LAST(Kind.MEMORY_FORMAT, 2, "2"),
  CHANNELS_LAST_3D(Kind.MEMORY_FORMAT, 3, "3");

  private final Kind kind;
  private final int code;
  private final String spelling;

  NamedConstant(Kind kind, int code, String spelling) {
    this.kind = kind;
    this.code = code;
    this.spelling = spelling;
  }

  /** Returns each dtype's name as a tensor prints it, such as {@code float32}. */
  public static List<String> dtypeNames() {
    return Stream.of(values())
        .filter(each -> each.kind == Kind.SCALAR_TYPE)
        .map(NamedConstant::lowerCaseName)
        .toList();
  }

  /** The constant of this kind that a literal stands for. */
  static Optional<NamedConstant> of(Kind kind, Literal literal) {
    for (NamedConstant constant : values()) {
      if (constant.kind == kind && constant.matches(literal)) {
        return Optional.of(constant);
      }
    }
    return Optional.empty();
  }

  /** {@code written} if PyTorch's parser knows that spelling, and otherwise one that it knows. */
  String spelling(String written) {
    boolean isDtypeName = kind == Kind.SCALAR_TYPE && written.equals(lowerCaseName());
    return isDtypeName || written.equals(Integer.toString(code)) ? written : spelling;
  }

  private boolean matches(Literal literal) {
    if (literal instanceof Literal.Named named) {
      String name = named.name().toLowerCase(Locale.ROOT);
      return name.equals(spelling)
          || name.equals(lowerCaseName())
          || (this == PRESERVE && name.equals("preserve_format"));
    }
    return literal instanceof Literal.Whole whole && whole.value() == code;
  }

  private String lowerCaseName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
