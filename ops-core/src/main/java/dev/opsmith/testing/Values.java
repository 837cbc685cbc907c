package dev.opsmith.testing;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Operator;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Elements;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Type;
import dev.opsmith.state.Tensors;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies and compares arguments and results, whatever their types. */
final class Values {
  private static final int MOST_SHOWN = 16;

  private Values() {}

  /** A copy of a value in which each tensor is replaced. */
  static @Nullable Object map(@Nullable Object value, UnaryOperator<Tensor> replace) {
    if (value instanceof List<?> list) {
      List<@Nullable Object> copy = new ArrayList<>();
      list.forEach(element -> copy.add(map(element, replace)));
      return copy;
    }
    if (value instanceof Object[] array) {
      return map(Arrays.asList(array), replace);
    }
    if (value != null && value.getClass().isArray()) {
      Object copy = Array.newInstance(value.getClass().getComponentType(), Array.getLength(value));
      System.arraycopy(value, 0, copy, 0, Array.getLength(value));
      return copy;
    }
    return value instanceof Tensor tensor && !tensor.isNumber() ? replace.apply(tensor) : value;
  }

  /** A strided CPU tensor with the same elements, and the same strides if it has any. */
  static Tensor onCpu(Tensor tensor) {
    return tensor.layout() == Layout.STRIDED
        ? moved(tensor, Device.CPU)
        : tensor.detach().toDense();
  }

  /**
   * Returns a call's arguments with each tensor, and any device that the schema takes, on a device.
   */
  static Map<String, @Nullable Object> on(
      Device device, Operator operator, Map<String, ? extends @Nullable Object> arguments) {
    Map<String, @Nullable Object> moved = new LinkedHashMap<>();
    arguments.forEach(
        (name, value) -> moved.put(name, map(value, tensor -> moved(tensor, device))));
    for (Argument argument : operator.schema().arguments()) {
      if (argument.type().kind() == Type.Kind.DEVICE && !argument.type().isList()) {
        moved.put(argument.name(), device);
      }
    }
    return moved;
  }

  /** Rearranges a tensor by way of the CPU. One that has no strides is left as it is. */
  static Tensor onItsDevice(Tensor tensor, UnaryOperator<Tensor> rearrange) {
    return tensor.layout() == Layout.STRIDED
        ? moved(rearrange.apply(onCpu(tensor)), tensor.device())
        : tensor;
  }

  static boolean shareElements(Tensor a, Tensor b) {
    return a.storage() == b.storage()
        || (a.storage().backend() instanceof Cpu
            && b.storage().backend() instanceof Cpu
            && a.storage().asReal().array() == b.storage().asReal().array());
  }

  private static Tensor moved(Tensor tensor, Device device) {
    return tensor.device().equals(device)
        ? tensor
        : Tensor.over(
            tensor.storage().copyTo(device, 0, tensor.storage().size()),
            tensor.storageOffset(),
            tensor.shape(),
            tensor.strides());
  }

  /** The same view of a copy of the whole storage. */
  static Tensor duplicate(Tensor tensor) {
    Tensor flat = Tensor.zeros(tensor.dtype(), tensor.storage().size());
    Elements.copy(wholeStorage(tensor), flat);
    return Tensor.over(flat.storage(), tensor.storageOffset(), tensor.shape(), tensor.strides());
  }

  /** The same elements at an offset, in column-major order, with ones between them. */
  static Tensor scatter(Tensor tensor) {
    long[] strides = new long[tensor.dim()];
    long span = 2;
    for (int dim = 0; dim < strides.length; dim++) {
      strides[dim] = span;
      span *= Math.max(1, tensor.size(dim));
    }
    Tensor scattered =
        Tensor.over(
            Tensor.zeros(tensor.dtype(), span + 1).fill_(1).storage(), 1, tensor.shape(), strides);
    Elements.copy(tensor, scattered);
    return scattered;
  }

  static Tensor pack(Tensor tensor) {
    Tensor packed = Tensor.zeros(tensor.dtype(), tensor.shape());
    Elements.copy(tensor, packed);
    return packed;
  }

  static Tensor wholeStorage(Tensor tensor) {
    return Tensor.over(tensor.storage(), 0, new long[] {tensor.storage().size()}, new long[] {1});
  }

  /** A call's result as one value for each of the schema's returns. */
  static List<@Nullable Object> returns(@Nullable Object result, int count) {
    if (!(result instanceof Record)) {
      return Collections.nCopies(count, result);
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (RecordComponent component : result.getClass().getRecordComponents()) {
      try {
        Method accessor = component.getAccessor();
        accessor.trySetAccessible();
        values.add(accessor.invoke(result));
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException(
            "OpCheck cannot read " + result.getClass() + "; export or open its package", e);
      }
    }
    return values;
  }

  /**
   * Whether two values are equal; if not {@code exactly}, floating-point numbers need only be
   * close.
   */
  static boolean agree(@Nullable Object a, @Nullable Object b, boolean exactly) {
    if (a instanceof List<?> first && b instanceof List<?> second) {
      boolean agree = first.size() == second.size();
      for (int i = 0; agree && i < first.size(); i++) {
        agree = agree(first.get(i), second.get(i), exactly);
      }
      return agree;
    }
    if (a instanceof Tensor first && b instanceof Tensor second) {
      return first.dtype() == second.dtype()
          && Arrays.equals(first.shape(), second.shape())
          && sameElements(first, second, exactly);
    }
    if (a instanceof Number first && b instanceof Number second) {
      return agree(Tensor.number(first), Tensor.number(second), exactly);
    }
    return Objects.deepEquals(a, b);
  }

  /** Returns the elements, or the parts of complex ones. */
  static double[] numbersOf(Tensor tensor) {
    return (tensor.dtype().isComplex() ? Elements.parts(onCpu(tensor)) : tensor).toDoubleArray();
  }

  private static boolean sameElements(Tensor a, Tensor b, boolean exactly) {
    if (!a.dtype().realType().isFloatingPoint()) {
      return Arrays.equals(a.toLongArray(), b.toLongArray());
    }
    // Another order of summation is no fault.
    double tolerance =
        exactly
            ? 0
            : Math.max(
                2 * a.dtype().epsilon(), a.dtype().realType() == DType.FLOAT64 ? 1e-10 : 1e-5);
    double[] first = numbersOf(a);
    double[] second = numbersOf(b);
    for (int i = 0; i < first.length; i++) {
      boolean isClose =
          Double.isFinite(first[i])
              && Math.abs(first[i] - second[i]) <= tolerance * (1 + Math.abs(first[i]));
      if (!isClose && Double.compare(first[i], second[i]) != 0) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether the tensors in two values have the same dtypes and shapes. */
  static boolean haveSameTypes(@Nullable Object a, @Nullable Object b) {
    return typesIn(a).equals(typesIn(b));
  }

  static List<String> typesIn(@Nullable Object value) {
    return Tensors.in(value).stream()
        .map(each -> each.dtype() + " " + Arrays.toString(each.shape()))
        .toList();
  }

  /** Returns a value on one line, with enough about each tensor to make it again. */
  static String describe(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(each -> each.getKey() + " = " + describe(each.getValue()))
          .collect(Collectors.joining(", "));
    } else if (value instanceof List<?> list) {
      return list.size() == 1
          ? describe(list.get(0))
          : list.stream().map(Values::describe).toList().toString();
    } else if (value instanceof Tensor tensor) {
      Stream<?> elements =
          tensor.dtype().realType().isFloatingPoint()
              ? Arrays.stream(numbersOf(tensor)).boxed()
              : Arrays.stream(tensor.toLongArray()).boxed();
      boolean isPacked = tensor.isContiguous() && tensor.storageOffset() == 0;
      return typesIn(tensor).get(0)
          + (isPacked
              ? ""
              : " with strides %s at offset %s"
                  .formatted(Arrays.toString(tensor.strides()), tensor.storageOffset()))
          + elements
              .limit(MOST_SHOWN)
              .map(Object::toString)
              .collect(
                  Collectors.joining(", ", " {", tensor.numel() > MOST_SHOWN ? ", ...}" : "}"));
    }
    return value instanceof long[] longs ? Arrays.toString(longs) : String.valueOf(value);
  }
}
