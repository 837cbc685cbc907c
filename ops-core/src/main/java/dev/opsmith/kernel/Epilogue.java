package dev.opsmith.kernel;

import dev.opsmith.Tensor;
import dev.opsmith.state.OfferedEpilogue;
import java.util.function.Supplier;

/**
 * The pointwise steps, such as an activation, that follow an operator in a program. A kernel may
 * run these steps itself, on each part of its result while that part is still in the cache.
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
 * <p>If the kernel does not call {@link #take}, the program runs the steps afterwards, with the
 * same result. A program offers steps only to an operator that is tagged {@code
 * KEEPS_NO_REFERENCES}.
 */
public final class Epilogue {
  private static final Epilogue NONE = new Epilogue(() -> (from, to) -> {});

  private final Supplier<OfferedEpilogue.Loop> loops;

  private Epilogue(Supplier<OfferedEpilogue.Loop> loops) {
    this.loops = loops;
  }

  /**
   * Takes over the steps that follow the current call of an operator. There may be no such steps.
   * The kernel must then run a loop from {@link #newLoop} on each element of the result exactly
   * once, and return that result.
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
   * Returns a loop that applies the steps to a range of offsets in the result's storage. Each
   * thread needs its own loop.
   */
  public Parallel.Range newLoop() {
    return loops.get()::run;
  }
}
