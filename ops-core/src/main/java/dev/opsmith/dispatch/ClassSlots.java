package dev.opsmith.dispatch;

import java.util.concurrent.atomic.AtomicReference;

/**
 * One slot for each class. The class itself holds it, so that its loader can still be collected.
 */
final class ClassSlots<T> extends ClassValue<AtomicReference<T>> {
  @Override
  protected AtomicReference<T> computeValue(Class<?> type) {
    return new AtomicReference<>();
  }
}
