package dev.opsmith.kernel;

import dev.opsmith.loop.CompiledExpression;
import dev.opsmith.loop.ElementLoop;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Computes one thread's runs of a pointwise operator with the loops of its expression, as far as
 * they go.
 */
abstract class ExpressionRuns implements Consumer<Run> {
  /**
   * When the vector loop stops early, so many elements are done one by one before it is tried
   * again.
   */
  private static final int STRETCH = 1024;

  private final CompiledExpression expression;
  private final @Nullable Object[] uniforms;
  private final @Nullable ElementLoop vectors;
  private final boolean callsBody;
  private @Nullable ElementLoop scalars;
  private Object[] arrays = {};

  /**
   * Takes whether single elements may come from the Java method, which is so if it gives the
   * expression's bits.
   */
  ExpressionRuns(
      CompiledExpression expression,
      @Nullable Object[] uniforms,
      boolean usesVectors,
      boolean callsBody) {
    this.expression = expression;
    this.uniforms = uniforms;
    this.vectors = usesVectors ? expression.vectorLoop(uniforms) : null;
    this.callsBody = callsBody;
  }

  /** Runs the generated loop that calls the Java method. */
  abstract void callBody(Run run);

  @Override
  public final void accept(Run run) {
    if (arrays.length == 0) {
      arrays = new Object[run.storages.length];
    }
    for (int i = 0; i < arrays.length; i++) {
      arrays[i] = run.storages[i].array();
    }
    for (int at = 0; at < run.length; ) {
      int from = vectors == null ? at : vectors.run(arrays, run.offsets, at, run.length);
      at = from + Math.min(run.length - from, STRETCH);
      int done = callsBody || from == at ? from : scalars().run(arrays, run.offsets, from, at);
      // The expression leaves an element for which the method throws, so that the exception is the
      // user's own.
      if (done < at) {
        callBody(at - done == run.length ? run : part(run, done, at));
      }
    }
  }

  private ElementLoop scalars() {
    if (scalars == null) {
      scalars = expression.scalarLoop(uniforms);
    }
    return scalars;
  }

  private static Run part(Run run, int from, int to) {
    Run part = new Run(run.storages);
    part.length = to - from;
    Arrays.fill(part.strides, 1);
    for (int i = 0; i < part.offsets.length; i++) {
      part.offsets[i] = run.offsets[i] + from;
    }
    return part;
  }
}
