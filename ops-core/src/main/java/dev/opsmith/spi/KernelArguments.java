package dev.opsmith.spi;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A dispatched call's arguments, in the Java types that its kernel chose. The dispatcher holds
 * every {@code int} as a long and every {@code float} as a double; narrowing one is checked.
 */
public final class KernelArguments {
  private final String operator;
  private final List<String> names;
  private final @Nullable Object[] values;

  /** Wraps values that the dispatcher has converted to the schema's types. */
  public KernelArguments(String operator, List<String> names, @Nullable Object[] values) {
    this.operator = operator;
    this.names = names;
    this.values = values;
  }

  /** Returns whether an optional argument is absent. */
  public boolean isNone(int index) {
    return values[index] == null;
  }

  /** Returns an argument whose Java type is the dispatcher's own. */
  public <T> T get(int index, Class<T> type) {
    return type.cast(present(index));
  }

  /** Returns a {@code bool}. */
  public boolean asBoolean(int index) {
    return (Boolean) present(index);
  }

  /** Returns an {@code int}. */
  public long asLong(int index) {
    return (Long) present(index);
  }

  /** Returns an {@code int} that a Java {@code int} holds. */
  public int asInt(int index) {
    return narrow(index, asLong(index));
  }

  /** Returns a {@code float}. */
  public double asDouble(int index) {
    return (Double) present(index);
  }

  /** Returns a {@code float} within the range of a Java {@code float}. */
  public float asFloat(int index) {
    return narrow(index, asDouble(index));
  }

  /** Returns an {@code int[]} that a Java {@code int[]} holds. */
  public int[] asInts(int index) {
    long[] wide = get(index, long[].class);
    int[] narrowed = new int[wide.length];
    for (int i = 0; i < wide.length; i++) {
      narrowed[i] = narrow(index, wide[i]);
    }
    return narrowed;
  }

  /** Returns a {@code float[]} within the range of a Java {@code float[]}. */
  public float[] asFloats(int index) {
    double[] wide = get(index, double[].class);
    float[] narrowed = new float[wide.length];
    for (int i = 0; i < wide.length; i++) {
      narrowed[i] = narrow(index, wide[i]);
    }
    return narrowed;
  }

  /** Returns a {@code Tensor[]}. */
  @SuppressWarnings("unchecked") // The dispatcher has checked each element.
  public List<Tensor> asTensors(int index) {
    return (List<Tensor>) present(index);
  }

  /** Returns a {@code Tensor?[]}. */
  @SuppressWarnings("unchecked") // The dispatcher has checked each element.
  public List<@Nullable Tensor> asOptionalTensors(int index) {
    return (List<@Nullable Tensor>) present(index);
  }

  /** Returns a {@code Scalar[]}. */
  @SuppressWarnings("unchecked") // The dispatcher has checked each element.
  public List<Scalar> asScalars(int index) {
    return (List<Scalar>) present(index);
  }

  /** Returns the constant that a {@code str} names, in either case. */
  public <E extends Enum<E>> E asEnum(int index, Class<E> type) {
    String name = get(index, String.class);
    E[] constants = type.getEnumConstants();
    for (E constant : constants) {
      if (lowerCase(constant.name()).equals(lowerCase(name))) {
        return constant;
      }
    }
    List<String> names = Arrays.stream(constants).map(each -> lowerCase(each.name())).toList();
    throw refused(index, "is \"" + name + "\", which is none of " + names);
  }

  private static String lowerCase(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  private Object present(int index) {
    Object value = values[index];
    if (value == null) {
      throw refused(index, "is None, which the kernel does not take");
    }
    return value;
  }

  private int narrow(int index, long value) {
    if (value != (int) value) {
      throw refused(index, "holds " + value + ", but the kernel takes a 32-bit int");
    }
    return (int) value;
  }

  private float narrow(int index, double value) {
    if (Double.isFinite(value) && Float.isInfinite((float) value)) {
      throw refused(index, "holds " + value + ", but the kernel takes a 32-bit float");
    }
    return (float) value;
  }

  private IllegalArgumentException refused(int index, String fault) {
    return new IllegalArgumentException(
        operator + ": argument '" + names.get(index) + "' " + fault);
  }
}
