package dev.opsmith.loop;

import dev.opsmith.expression.Expression;
import dev.opsmith.kernel.Vectors;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An expression with its loops. Generating a class takes milliseconds, and vector code is slower
 * than scalar code until the JIT has compiled it, so each kind of loop waits until the expression
 * has computed enough elements.
 */
public final class CompiledExpression {
  private static final long VECTORS_AFTER =
      Math.max(0, Long.getLong("opsmith.vectorsAfter", 1 << 20));
  private static final long SCALAR_CLASS_AFTER = 1 << 12;

  /**
   * One call that is this many times as large as the threshold repays the vector loop by itself.
   */
  private static final int HUGE = 16;

  private final Expression expression;

  /** Threads may lose each other's updates, which only delays the loops. */
  private volatile long elementsSeen;

  private volatile boolean isHot;
  private volatile @Nullable Specializations scalar;
  private volatile @Nullable Specializations vector;

  public CompiledExpression(Expression expression) {
    this.expression = expression;
  }

  public Expression expression() {
    return expression;
  }

  /** Counts a call that is about to start, and returns {@link #hasVectors}. */
  public boolean begin(long count) {
    if (!isHot) {
      long before = elementsSeen;
      elementsSeen = before + count;
      if (before >= VECTORS_AFTER || count / HUGE >= VECTORS_AFTER) {
        vector =
            Vectors.isEnabled()
                ? VectorForm.of(expression)
                    .map(form -> new Specializations(form, /* usesVectors= */ true))
                    .orElse(null)
                : null;
        isHot = true;
      }
    }
    return hasVectors();
  }

  public boolean hasVectors() {
    return vector != null;
  }

  /**
   * Returns a loop that leaves only an element for which the Java method throws, and those after
   * it.
   */
  public ElementLoop scalarLoop(@Nullable Object[] uniforms) {
    if (elementsSeen < SCALAR_CLASS_AFTER && !isHot) {
      return new Interpreter(List.of(expression)).loop(uniforms);
    }
    Specializations known = scalar;
    if (known == null) {
      known = new Specializations(expression, /* usesVectors= */ false);
      scalar = known;
    }
    return known.loop(uniforms);
  }

  /**
   * Returns a loop that also leaves what does not fill a vector, and what needs a function's slow
   * path.
   */
  public ElementLoop vectorLoop(@Nullable Object[] uniforms) {
    return Objects.requireNonNull(vector).loop(uniforms);
  }
}
