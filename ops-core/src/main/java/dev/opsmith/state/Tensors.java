package dev.opsmith.state;

import dev.opsmith.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds and replaces the tensors in a value that is a tensor, a list of them, or neither. */
public final class Tensors {
  private static final Tensor PLAIN = Tensor.number(0);

  private Tensors() {}

  /** A plain tensor with this state. */
  public static Tensor of(TensorState state) {
    return TensorAccess.withState(PLAIN, state);
  }

  public static List<Tensor> in(@Nullable Object value) {
    List<Tensor> tensors = new ArrayList<>();
    collect(value, tensors);
    return tensors;
  }

  public static void collect(@Nullable Object value, List<Tensor> tensors) {
    if (value instanceof Tensor tensor) {
      tensors.add(tensor);
    } else if (value instanceof List<?> list) {
      for (Object element : list) {
        collect(element, tensors);
      }
    }
  }

  public static @Nullable Object map(@Nullable Object value, UnaryOperator<Tensor> replace) {
    if (value instanceof Tensor tensor) {
      return replace.apply(tensor);
    }
    if (value instanceof List<?> list) {
      List<@Nullable Object> mapped = new ArrayList<>(list.size());
      for (Object element : list) {
        mapped.add(map(element, replace));
      }
      return Collections.unmodifiableList(mapped);
    }
    return value;
  }

  /** Whether two values differ in nothing but a tensor's class. */
  public static boolean areAlike(@Nullable Object a, @Nullable Object b) {
    return (a instanceof Tensor first && b instanceof Tensor second)
        ? TensorAccess.state(first) == TensorAccess.state(second)
        : Objects.deepEquals(a, b);
  }
}
