package dev.opsmith.binding;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.refusal.Refusals;
import dev.opsmith.spi.KernelArguments;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Values that the dispatcher has converted to the schema's types. */
public final class BoundArguments implements KernelArguments {
  private final String operator;
  private final List<String> names;
  private final @Nullable Object[] values;

  public BoundArguments(String operator, List<String> names, @Nullable Object[] values) {
    this.operator = operator;
    this.names = names;
    this.values = values;
  }

  @Override
  public boolean isNone(int index) {
    return values[index] == null;
  }

  @Override
  public <T> T get(int index, Class<T> type) {
    return type.cast(present(index));
  }

  @Override
  public boolean asBoolean(int index) {
    return (Boolean) present(index);
  }

  @Override
  public long asLong(int index) {
    return (Long) present(index);
  }

  @Override
  public int asInt(int index) {
    return narrow(index, asLong(index));
  }

  @Override
  public double asDouble(int index) {
    return (Double) present(index);
  }

  @Override
  public float asFloat(int index) {
    return narrow(index, asDouble(index));
  }

  @Override
  public int[] asInts(int index) {
    long[] wide = get(index, long[].class);
    int[] narrowed = new int[wide.length];
    for (int i = 0; i < wide.length; i++) {
      narrowed[i] = narrow(index, wide[i]);
    }
    return narrowed;
  }

  @Override
  public float[] asFloats(int index) {
    double[] wide = get(index, double[].class);
    float[] narrowed = new float[wide.length];
    for (int i = 0; i < wide.length; i++) {
      narrowed[i] = narrow(index, wide[i]);
    }
    return narrowed;
  }

  @Override
  @SuppressWarnings("unchecked") // The dispatcher has checked each element.
  public List<Tensor> asTensors(int index) {
    return (List<Tensor>) present(index);
  }

  @Override
  @SuppressWarnings("unchecked") // The dispatcher has checked each element.
  public List<@Nullable Tensor> asOptionalTensors(int index) {
    return (List<@Nullable Tensor>) present(index);
  }

  @Override
  @SuppressWarnings("unchecked") // The dispatcher has checked each element.
  public List<Scalar> asScalars(int index) {
    return (List<Scalar>) present(index);
  }

  @Override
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
    return Refusals.of(operator + ": argument '" + names.get(index) + "' " + fault);
  }
}
