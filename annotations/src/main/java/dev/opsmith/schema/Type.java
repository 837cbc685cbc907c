package dev.opsmith.schema;

import dev.opsmith.syntax.Cursor;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The type of an argument or a return value, such as {@code Tensor(a!)}, {@code int[2]?} or {@code
 * Tensor?[]}.
 *
 * <p>A type prints as it was spelled, but {@code SymInt}, {@code SymFloat} and {@code SymBool}
 * equal {@code int}, {@code float} and {@code bool}. Likewise {@code Tensor[](a!)} equals {@code
 * Tensor(a!)[]}.
 */
public final class Type {
  /** The kind of a value, or of each element of a list. Later releases may add more kinds. */
  public enum Kind {
    /** A tensor. */
    TENSOR("Tensor"),
    /** An integer, written {@code int} or {@code SymInt}. */
    INT("int"),
    /** A floating-point number, written {@code float} or {@code SymFloat}. */
    FLOAT("float"),
    /** A boolean, written {@code bool} or {@code SymBool}. */
    BOOL("bool"),
    /** A string, or the name of an enum constant. */
    STRING("str"),
    /** A number of any kind, or a boolean. */
    SCALAR("Scalar"),
    /** A dtype. */
    SCALAR_TYPE("ScalarType"),
    /** How a tensor is stored: strided or sparse. */
    LAYOUT("Layout"),
    /** The order of a result's elements in storage. */
    MEMORY_FORMAT("MemoryFormat"),
    /** The device that a tensor is on. */
    DEVICE("Device"),
    /** A source of random numbers. */
    GENERATOR("Generator"),
    /** A complex number. It has no Java type. */
    COMPLEX("complex"),
    /** The index of a device. It has no Java type. */
    DEVICE_INDEX("DeviceIndex"),
    /** A dimension's name. It has no Java type. */
    DIMNAME("Dimname"),
    /** A quantization scheme. It has no Java type. */
    Q_SCHEME("QScheme"),
    /** PyTorch's untyped storage. It has no Java type. */
    STORAGE("Storage"),
    /** A device's queue of work. It has no Java type. */
    STREAM("Stream");

    private final String spelling;

    Kind(String spelling) {
      this.spelling = spelling;
    }

    /** Returns the kind's name in a schema. */
    @Override
    public String toString() {
      return spelling;
    }
  }

  /** What the brackets of a list say. A length of 0 stands for none. */
  record Brackets(boolean elementOptional, int length) {
    @Override
    public String toString() {
      return (elementOptional ? "?[" : "[") + (length > 0 ? length : "") + "]";
    }
  }

  private final Kind kind;
  private final String spelling;
  private final @Nullable Alias alias;
  private final boolean aliasFollowsBrackets;
  private final @Nullable Brackets brackets;
  private final boolean optional;

  Type(
      Kind kind,
      String spelling,
      @Nullable Alias alias,
      boolean aliasFollowsBrackets,
      @Nullable Brackets brackets,
      boolean optional) {
    this.kind = kind;
    this.spelling = spelling;
    this.alias = alias;
    this.aliasFollowsBrackets = aliasFollowsBrackets;
    this.brackets = brackets;
    this.optional = optional;
  }

  /**
   * Parses a type.
   *
   * @throws IllegalArgumentException if the text is not a valid type. The message gives the column
   *     and the cause.
   */
  public static Type parse(String text) {
    Cursor cursor = new Cursor(text);
    Type type = new TypeParser(cursor).type();
    cursor.expectEnd();
    return type;
  }

  /** Returns the kind of the value or, for a list, of its elements. */
  public Kind kind() {
    return kind;
  }

  /** Returns whether the value is a list. */
  public boolean isList() {
    return brackets != null;
  }

  /** Returns the declared length of a list if it has one, such as 2 for {@code int[2]}. */
  public OptionalInt length() {
    return brackets == null || brackets.length() == 0
        ? OptionalInt.empty()
        : OptionalInt.of(brackets.length());
  }

  /** Returns whether the value may be {@code None}. */
  public boolean isOptional() {
    return optional;
  }

  /** Returns whether the value is a list whose elements may be {@code None}. */
  public boolean isElementOptional() {
    return brackets != null && brackets.elementOptional();
  }

  /** Returns the alias annotation if there is one, such as {@code a!} in {@code Tensor(a!)}. */
  public Optional<Alias> alias() {
    return Optional.ofNullable(alias);
  }

  /** Returns whether the operator writes to the value. */
  public boolean isMutable() {
    return alias != null && alias.isMutable();
  }

  /** Returns this type without an alias annotation, and with {@code SymInt} spelled {@code int}. */
  public Type plain() {
    return new Type(kind, kind.toString(), null, false, brackets, optional);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Type that
        && kind == that.kind
        && optional == that.optional
        && Objects.equals(alias, that.alias)
        && Objects.equals(brackets, that.brackets);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind.toString(), optional, alias, brackets);
  }

  @Override
  public String toString() {
    String annotation = alias == null ? "" : alias.spelling();
    String list = brackets == null ? "" : brackets.toString();
    return spelling
        + (aliasFollowsBrackets ? list + annotation : annotation + list)
        + (optional ? "?" : "");
  }
}
