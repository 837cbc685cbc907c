package dev.opsmith.binding;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Generator;
import dev.opsmith.Layout;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.declaration.NamedConstant;
import dev.opsmith.schema.Type;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Brings a caller's value to the one Java type that the dispatcher has for its schema type: {@code
 * Long}, {@code Double}, {@code long[]}, {@code Scalar} and so on. Null says that it cannot be
 * done.
 */
public final class Conversions {
  private static final int ELEMENTS_DESCRIBED = 8;

  private Conversions() {}

  public static @Nullable Object convert(Type type, Object value) {
    return type.isList() ? list(type, value) : element(type, value);
  }

  /**
   * The class whose instances {@link #convert} would hand back as they are; Void if there is none.
   */
  static Class<?> readyClass(Type type) {
    return switch (type.kind()) {
      case TENSOR -> type.isList() ? Void.class : Tensor.class;
      case SCALAR -> type.isList() ? Void.class : Scalar.class;
      case INT -> type.isList() ? long[].class : Long.class;
      case FLOAT -> type.isList() ? double[].class : Double.class;
      case BOOL -> type.isList() ? boolean[].class : Boolean.class;
      default -> Void.class;
    };
  }

  /** Returns a value that may be kept: a caller or a kernel may write to an array afterwards. */
  public static @Nullable Object copyIfArray(@Nullable Object value) {
    if (value instanceof long[] longs) {
      return longs.clone();
    } else if (value instanceof double[] doubles) {
      return doubles.clone();
    }
    return value instanceof boolean[] booleans ? booleans.clone() : value;
  }

  /** A value as an error message shows it. */
  public static String describe(@Nullable Object value) {
    if (value == null) {
      return "null";
    }
    if (value instanceof Tensor tensor) {
      return "a tensor of shape " + Arrays.toString(tensor.shape());
    }
    List<?> elements = elements(value);
    if (elements == null) {
      return value + " (" + value.getClass().getSimpleName() + ")";
    }
    StringJoiner text = new StringJoiner(", ", "[", "]");
    for (Object element : elements.subList(0, Math.min(elements.size(), ELEMENTS_DESCRIBED))) {
      text.add(element != null && elements(element) != null ? "[...]" : describe(element));
    }
    return (elements.size() > ELEMENTS_DESCRIBED ? text.add("...") : text).toString();
  }

  private static @Nullable Object element(Type type, Object value) {
    return switch (type.kind()) {
      case TENSOR -> value instanceof Tensor ? value : type.isMutable() ? null : tensor(value);
      case INT -> value instanceof Long ? value : whole(value);
      case FLOAT -> value instanceof Double ? value : real(value);
      case BOOL -> bool(value);
      case SCALAR -> scalar(value);
      case STRING ->
          value instanceof Enum<?> constant
              ? constant.name().toLowerCase(Locale.ROOT)
              : only(String.class, value);
      case SCALAR_TYPE -> constant(DType.class, value);
      case LAYOUT -> constant(Layout.class, value);
      case MEMORY_FORMAT -> constant(MemoryFormat.class, value);
      case DEVICE ->
          value instanceof String name && !name.isBlank()
              ? Device.of(name)
              : only(Device.class, value);
      case GENERATOR -> only(Generator.class, value);
      default -> null;
    };
  }

  private static @Nullable Object list(Type type, Object value) {
    // A kernel gets the caller's own array, as it does from a stub.
    if ((type.kind() == Type.Kind.INT && value instanceof long[])
        || (type.kind() == Type.Kind.FLOAT && value instanceof double[])
        || (type.kind() == Type.Kind.BOOL && value instanceof boolean[])) {
      return value;
    }
    List<?> given = elements(value);
    if (given == null && type.length().isPresent()) {
      given = Collections.nCopies(type.length().getAsInt(), value);
    }
    if (given == null) {
      return null;
    }
    List<@Nullable Object> converted = new ArrayList<>(given.size());
    for (Object element : given) {
      Object one = element == null ? null : element(type, element);
      if (one == null && !(element == null && type.isElementOptional())) {
        return null;
      }
      converted.add(one);
    }
    return switch (type.kind()) {
      case INT -> array(long.class, converted);
      case FLOAT -> array(double.class, converted);
      case BOOL -> array(boolean.class, converted);
      default -> Collections.unmodifiableList(converted);
    };
  }

  private static @Nullable List<?> elements(Object value) {
    if (!value.getClass().isArray()) {
      return value instanceof List<?> list ? list : null;
    }
    Object[] elements = new Object[Array.getLength(value)];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = Array.get(value, i);
    }
    return Arrays.asList(elements);
  }

  private static Object array(Class<?> component, List<@Nullable Object> elements) {
    Object array = Array.newInstance(component, elements.size());
    for (int i = 0; i < elements.size(); i++) {
      Array.set(array, i, elements.get(i));
    }
    return array;
  }

  private static @Nullable Long whole(Object value) {
    if (value instanceof BigDecimal decimal) {
      try {
        return decimal.longValueExact();
      } catch (ArithmeticException e) {
        return null;
      }
    }
    Scalar scalar = scalar(value);
    if (scalar == null || scalar.dtype() == DType.BOOL) {
      return null;
    }
    double real = scalar.doubleValue();
    boolean isWhole =
        scalar.dtype() == DType.INT64
            || (real == Math.rint(real) && real >= -0x1p63 && real < 0x1p63);
    return isWhole ? scalar.longValue() : null;
  }

  private static @Nullable Double real(Object value) {
    return value instanceof Number number ? number.doubleValue() : null;
  }

  private static @Nullable Boolean bool(Object value) {
    if (value instanceof Scalar scalar && scalar.dtype() == DType.BOOL) {
      return scalar.booleanValue();
    }
    return only(Boolean.class, value);
  }

  private static @Nullable Scalar scalar(Object value) {
    if (value instanceof Boolean bool) {
      return Scalar.of(bool.booleanValue());
    }
    boolean isTooLarge = value instanceof BigInteger big && big.bitLength() >= Long.SIZE;
    return value instanceof Number number && !isTooLarge ? Scalar.of(number) : null;
  }

  private static @Nullable Tensor tensor(Object value) {
    Scalar scalar = scalar(value);
    return scalar == null ? null : Tensor.number(scalar);
  }

  private static <E extends Enum<E>> @Nullable E constant(Class<E> type, Object value) {
    return value instanceof NamedConstant fromDefault
        ? Enum.valueOf(type, fromDefault.name())
        : only(type, value);
  }

  private static <T> @Nullable T only(Class<T> type, Object value) {
    return type.isInstance(value) ? type.cast(value) : null;
  }
}
