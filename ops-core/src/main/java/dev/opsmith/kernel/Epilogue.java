package dev.opsmith.kernel;

import dev.opsmith.Tensor;
import dev.opsmith.state.OfferedEpilogue;
import java.util.function.Supplier;

/**
 * The element-wise steps that follow an operator in a program, such as an activation. A kernel may
 * take them over, and run them on each part of its result while that part is still in the cache.
 *
 * <pre>{@code
 * Epilogue epilogue = Epilogue.take("acme::project", result);
 * Parallel.forEachWithScratch(rows, cost, () -> {
 *   Parallel.Range finish = epilogue.newLoop();
 *   return (from, to) -> {
 *     computeRows(from, to);
 *     finish.run(from * width, to * width);
 *   };
 * });
 * }</pre>
 *
 * <p>If the kernel does not take them, the program runs them afterwards, with the same result. Only
 * an operator that is tagged {@code KEEPS_NO_REFERENCES} is offered any.
 */
public final class Epilogue {
  private static final Epilogue NONE = new Epilogue(() -> (from, to) -> {});

  private final Supplier<OfferedEpilogue.Loop> loops;

  private Epilogue(Supplier<OfferedEpilogue.Loop> loops) {
    this.loops = loops;
  }

  /**
   * Returns the steps that follow the running call of an operator, which may be none. The kernel
   * must then finish each element of the result exactly once, and return that result.
   *
   * @param operator the qualified name of the kernel's own overload
   * @param result the new tensor that the kernel will return, with the strides that it has on the
   *     {@code Meta} backend
   */
  public static Epilogue take(String operator, Tensor result) {
    Supplier<OfferedEpilogue.Loop> loops = OfferedEpilogue.take(operator, result.storage());
    return loops == null ? NONE : new Epilogue(loops);
  }

  /**
   * Returns a loop for one thread, which finishes the elements at a range of places in the result's
   * storage.
   */
  public Parallel.Range newLoop() {
    return loops.get()::run;
  }
}
