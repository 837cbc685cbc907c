package dev.opsmith.dispatch;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Intercept;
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

  /** The methods that cover a call. */
  static List<Contribution> of(RegisteredOperator operator, @Nullable Object[] arguments) {
    Class<?> lone = loneClass(operator, arguments);
    return lone == Tensor.class
        ? List.of()
        : lone == null ? add(List.of(), 0, operator, arguments) : covering(lone, operator);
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
      for (Contribution method : covering(tensor.getClass(), operator)) {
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

  private static List<Contribution> covering(Class<?> type, RegisteredOperator operator) {
    ClassInterceptors own = OF_CLASS.get(type);
    return own.methods.isEmpty() ? own.methods : own.covering(operator.name());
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

  /** The one class beside Tensor, whose chain needs no merging; null for several, or for a list. */
  private static @Nullable Class<?> loneClass(
      RegisteredOperator operator, @Nullable Object[] arguments) {
    Class<?> lone = Tensor.class;
    for (int i : operator.roles().tensors()) {
      Object argument = arguments[i];
      Class<?> own = argument == null ? Tensor.class : argument.getClass();
      if (own != Tensor.class) {
        if (!(argument instanceof Tensor) || (lone != Tensor.class && lone != own)) {
          return null;
        }
        lone = own;
      }
    }
    return lone;
  }

  private static boolean hasAny(Tensor tensor) {
    return tensor.getClass() != Tensor.class && !OF_CLASS.get(tensor.getClass()).methods.isEmpty();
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
