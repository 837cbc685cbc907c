package dev.opsmith.library;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One value for each class. The class itself holds it, so that its loader can still be collected.
 */
public final class PerClass<T> {
  private final ClassValue<AtomicReference<T>> slots =
      new ClassValue<>() {
        @Override
        protected AtomicReference<T> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  public @Nullable T get(Class<?> type) {
    return slots.get(type).get();
  }

  /** Keeps a value unless the class has one already, and returns the one that it then has. */
  public T putIfAbsent(Class<?> type, T value) {
    return Objects.requireNonNullElse(slots.get(type).compareAndExchange(null, value), value);
  }
}
