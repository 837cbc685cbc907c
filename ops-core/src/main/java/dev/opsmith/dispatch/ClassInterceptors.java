package dev.opsmith.dispatch;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Intercept;
import dev.opsmith.state.Handles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code @Intercept} methods of a call's arguments, in the order in which they run. */
final class ClassInterceptors {
  private static final ClassValue<ClassInterceptors> OF_CLASS =
      new ClassValue<>() {
        @Override
        protected ClassInterceptors computeValue(Class<?> type) {
          return new ClassInterceptors(
              type == Tensor.class
                  ? List.of()
                  : Stream.concat(
                          declaredBy(type).stream(), get(type.getSuperclass()).methods.stream())
                      .toList());
        }
      };

  /** A class's own and then its superclasses', those for one operator before those for all. */
  private final List<Contribution> methods;

  private final boolean areForAll;
  private final Map<String, List<Contribution>> byOperator = new ConcurrentHashMap<>();

  private ClassInterceptors(List<Contribution> methods) {
    this.methods = methods;
    this.areForAll = methods.stream().allMatch(method -> method.names().isEmpty());
  }

  /** The methods of a tensor's class that cover an operator. */
  static List<Contribution> of(Tensor tensor, RegisteredOperator operator) {
    return tensor.getClass() == Tensor.class ? List.of() : of(tensor).covering(operator.name());
  }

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
      for (Contribution method : of(tensor, operator)) {
        if (!chain.contains(method)) {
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

  /** A tensor remembers the answer, and its results inherit that with its other fields. */
  private static ClassInterceptors of(Tensor tensor) {
    if (Handles.interceptors(tensor) instanceof ClassInterceptors known) {
      return known;
    }
    ClassInterceptors found = OF_CLASS.get(tensor.getClass());
    Handles.setInterceptors(tensor, found);
    return found;
  }

  private List<Contribution> covering(String operator) {
    List<Contribution> found = areForAll ? methods : byOperator.get(operator);
    if (found == null) {
      found =
          methods.stream()
              .filter(method -> method.names().isEmpty() || method.names().contains(operator))
              .toList();
      byOperator.put(operator, found);
    }
    return found;
  }

  private static boolean hasAny(Tensor tensor) {
    return tensor.getClass() != Tensor.class && !of(tensor).methods.isEmpty();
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
