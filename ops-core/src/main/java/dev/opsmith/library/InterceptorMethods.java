package dev.opsmith.library;

import dev.opsmith.Tensor;
import dev.opsmith.annotation.Intercept;
import dev.opsmith.state.TensorAccess;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The {@code @Intercept} methods of a subclass of {@code Tensor}, in the order in which they run.
 */
public final class InterceptorMethods {
  private static final ClassValue<InterceptorMethods> OF_CLASS =
      new ClassValue<>() {
        @Override
        protected InterceptorMethods computeValue(Class<?> type) {
          return new InterceptorMethods(
              type == Tensor.class
                  ? List.of()
                  : Stream.concat(
                          declaredBy(type).stream(), get(type.getSuperclass()).methods.stream())
                      .toList());
        }
      };

  /** A class's own and then its superclasses', those for one operator before those for all. */
  private final List<ExtensionMethod> methods;

  private final boolean areForAll;
  private final Map<String, List<ExtensionMethod>> byOperator = new ConcurrentHashMap<>();

  private InterceptorMethods(List<ExtensionMethod> methods) {
    this.methods = methods;
    this.areForAll = methods.stream().allMatch(method -> method.names().isEmpty());
  }

  /** Returns the methods of a tensor's class that cover an operator. */
  public static List<ExtensionMethod> covering(Tensor tensor, OperatorDefinition operator) {
    return of(tensor).covering(operator);
  }

  /** Returns whether a tensor's class has a method for any operator. */
  public static boolean hasAny(Tensor tensor) {
    return !of(tensor).methods.isEmpty();
  }

  /**
   * Adds methods to a chain, at or after a position: each before those of its superclasses, and
   * otherwise last.
   */
  public static List<ExtensionMethod> merge(
      List<ExtensionMethod> chain, int from, List<ExtensionMethod> more) {
    if (chain.isEmpty() || chain.equals(more)) {
      return more;
    }
    List<ExtensionMethod> merged = new ArrayList<>(chain);
    for (ExtensionMethod method : more) {
      if (!merged.contains(method)) {
        int place = from;
        while (place < merged.size() && !isAbove(merged.get(place).owner(), method.owner())) {
          place++;
        }
        merged.add(place, method);
      }
    }
    return merged;
  }

  /** A tensor remembers the answer, and its results inherit that with its other fields. */
  private static InterceptorMethods of(Tensor tensor) {
    if (TensorAccess.interceptors(tensor) instanceof InterceptorMethods known) {
      return known;
    }
    InterceptorMethods found = OF_CLASS.get(tensor.getClass());
    TensorAccess.setInterceptors(tensor, found);
    return found;
  }

  private List<ExtensionMethod> covering(OperatorDefinition operator) {
    List<ExtensionMethod> found = areForAll ? methods : byOperator.get(operator.name());
    if (found == null) {
      found =
          methods.stream()
              .filter(
                  method ->
                      method.names().isEmpty()
                          || !Collections.disjoint(method.names(), operator.names()))
              .toList();
      byOperator.put(operator.name(), found);
    }
    return found;
  }

  private static boolean isAbove(Class<?> upper, Class<?> lower) {
    return upper != lower && upper.isAssignableFrom(lower);
  }

  private static List<ExtensionMethod> declaredBy(Class<?> type) {
    List<String> annotated =
        Arrays.stream(type.getDeclaredMethods())
            .filter(method -> method.isAnnotationPresent(Intercept.class))
            .map(method -> method.getName())
            .toList();
    if (annotated.isEmpty()) {
      return List.of();
    }
    List<ExtensionMethod> methods =
        Extensions.find(ExtensionMethod.Kind.INTERCEPTOR, Extensions.NO_OPERATOR, type);
    methods.removeIf(method -> method.owner() != type);
    methods.sort(Comparator.comparing(method -> method.names().isEmpty()));
    for (String name : annotated) {
      if (methods.stream().noneMatch(method -> method.method().endsWith("#" + name))) {
        throw new IllegalStateException(
            "%s#%s has @Intercept, but is not registered. Compile it with opsmith-processor on the processor path; when merging jars, merge META-INF/services too."
                .formatted(type.getName(), name));
      }
    }
    return methods;
  }
}
