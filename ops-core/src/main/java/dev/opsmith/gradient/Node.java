package dev.opsmith.gradient;

import dev.opsmith.Tensor;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Something in a tensor's history that passes gradients back. */
abstract class Node {
  private static final AtomicLong COUNTER = new AtomicLong();

  /** A node is younger than all that it depends on, so age alone orders the backward pass. */
  final long age = COUNTER.incrementAndGet();

  /** Takes the gradient of each output, null where none came, and hands on those of the inputs. */
  abstract void backward(List<@Nullable Tensor> gradients, BiConsumer<Edge, Tensor> send);
}
