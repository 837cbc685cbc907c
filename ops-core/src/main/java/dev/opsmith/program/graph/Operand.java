package dev.opsmith.program.graph;

import com.google.gson.JsonPrimitive;
import dev.opsmith.Call;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.schema.Argument;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An argument as a graph holds it. */
public sealed interface Operand {
  Operand NONE = new Constant(null);

  /** Makes an operand of an argument as the dispatcher holds it, given the name of each tensor. */
  static Operand of(@Nullable Object value, Function<Tensor, String> names) {
    if (value instanceof Tensor tensor) {
      return tensor.isNumber() ? of(tensor.item(), names) : new Value(names.apply(tensor));
    } else if (value instanceof Scalar scalar) {
      return new Constant(
          switch (scalar.dtype()) {
            case BOOL -> (Object) scalar.booleanValue();
            case INT64 -> (Object) scalar.longValue();
            default -> (Object) scalar.doubleValue();
          });
    } else if (value instanceof List<?> list) {
      return new Items(list.stream().map(item -> of(item, names)).toList());
    } else if (value != null && value.getClass().isArray()) {
      return new Items(
          IntStream.range(0, Array.getLength(value))
              .mapToObj(i -> of(Array.get(value, i), names))
              .toList());
    }
    return new Constant(value);
  }

  /** Makes an operand of each of a call's arguments. */
  static Map<String, Operand> argumentsOf(Call call, Function<Tensor, String> names) {
    Map<String, Operand> arguments = new LinkedHashMap<>();
    for (Argument argument : call.operator().schema().arguments()) {
      arguments.put(argument.name(), of(call.argument(argument.name()), names));
    }
    return arguments;
  }

  /** The values that it refers to. */
  Stream<String> names();

  /** What it stands for, given each value. */
  @Nullable Object evaluate(Function<String, @Nullable Object> values);

  record Value(String name) implements Operand {
    @Override
    public Stream<String> names() {
      return Stream.of(name);
    }

    @Override
    public @Nullable Object evaluate(Function<String, @Nullable Object> values) {
      return values.apply(name);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** A Long, Double, Boolean, String, DType, Layout, MemoryFormat, Device or Generator; or null. */
  record Constant(@Nullable Object value) implements Operand {
    @Override
    public Stream<String> names() {
      return Stream.empty();
    }

    @Override
    public @Nullable Object evaluate(Function<String, @Nullable Object> values) {
      return value;
    }

    @Override
    public String toString() {
      return value instanceof String text
          ? new JsonPrimitive(text).toString()
          : Objects.toString(value, "None");
    }
  }

  record Items(List<Operand> items) implements Operand {
    @Override
    public Stream<String> names() {
      return items.stream().flatMap(Operand::names);
    }

    @Override
    public Object evaluate(Function<String, @Nullable Object> values) {
      List<@Nullable Object> list = new ArrayList<>(items.size());
      for (Operand item : items) {
        list.add(item.evaluate(values));
      }
      return list;
    }

    @Override
    public String toString() {
      return items.toString();
    }
  }
}
