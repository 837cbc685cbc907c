package dev.opsmith.dispatch;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Intercept;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code @Intercept} methods of a call's arguments, in the order in which they run. */
final class ClassInterceptors {
  /**
   * A class's own methods and then its superclasses', those for one operator before those for all.
   */
  private static final ClassValue<List<Contribution>> INHERITED =
      new ClassValue<>() {
        @Override
        protected List<Contribution> computeValue(Class<?> type) {
          if (type == Tensor.class) {
            return List.of();
          }
          return Stream.concat(declaredBy(type).stream(), get(type.getSuperclass()).stream())
              .toList();
        }
      };

  private ClassInterceptors() {}

  static boolean areAmong(RegisteredOperator operator, @Nullable Object[] arguments) {
    for (int i : operator.roles().tensors()) {
      if (arguments[i] instanceof Tensor tensor
          ? hasAny(tensor)
          : arguments[i] != null
              && Tensors.in(arguments[i]).stream().anyMatch(ClassInterceptors::hasAny)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Adds the methods that cover a call: each before its superclasses', and otherwise left to right.
   */
  static List<Contribution> add(
      List<Contribution> known,
      int from,
      RegisteredOperator operator,
      @Nullable Object[] arguments) {
    List<Contribution> chain = new ArrayList<>(known);
    for (Tensor tensor : operator.tensorsIn(arguments)) {
      for (Contribution method : INHERITED.get(tensor.getClass())) {
        if ((method.names().isEmpty() || method.names().contains(operator.name()))
            && !chain.contains(method)) {
          int place = from;
          while (place < chain.size() && !isAbove(chain.get(place).owner(), method.owner())) {
            place++;
          }
          chain.add(place, method);
        }
      }
    }
    return chain;
  }

  private static boolean hasAny(Tensor tensor) {
    return tensor.getClass() != Tensor.class && !INHERITED.get(tensor.getClass()).isEmpty();
  }

  private static boolean isAbove(Class<?> upper, Class<?> lower) {
    return upper != lower && upper.isAssignableFrom(lower);
  }

  private static List<Contribution> declaredBy(Class<?> type) {
    List<String> annotated =
        Arrays.stream(type.getDeclaredMethods())
            .filter(method -> method.isAnnotationPresent(Intercept.class))
            .map(method -> method.getName())
            .toList();
    if (annotated.isEmpty()) {
      return List.of();
    }
    List<Contribution> methods = Extensions.find(Contribution.Kind.INTERCEPTOR, "", type);
    methods.removeIf(method -> method.owner() != type);
    methods.sort(Comparator.comparing(method -> method.names().isEmpty()));
    for (String name : annotated) {
      if (methods.stream().noneMatch(method -> method.method().endsWith("#" + name))) {
        throw new IllegalStateException(
            type.getName()
                + "#"
                + name
                + " has @Intercept, but is not registered. Compile it with opsmith-processor on the processor path;"
                + " when merging jars, merge META-INF/services too.");
      }
    }
    return methods;
  }
}
