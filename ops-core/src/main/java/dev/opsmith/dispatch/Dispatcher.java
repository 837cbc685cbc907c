package dev.opsmith.dispatch;

import dev.opsmith.Tensor;
import dev.opsmith.gradient.Formulas;
import dev.opsmith.gradient.Lineage;
import dev.opsmith.gradient.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The route of every call that is not a stub's direct call. Outermost first:
 *
 * <ol>
 *   <li>{@link Invocation} runs the installed interceptors, and then those of the arguments'
 *       classes;
 *   <li>{@link #complete} takes subclasses off the arguments, and puts them on the results;
 *   <li>{@link #withGradients} records the call;
 *   <li>{@link Execution} chooses the kernel and runs it.
 * </ol>
 */
final class Dispatcher {
  /** Who is to see the calls inside a composite. */
  enum Inside {
    NOBODY,
    INSTALLED_INTERCEPTORS,
    CLASS_INTERCEPTORS
  }

  private Dispatcher() {}

  static @Nullable Object dispatch(RegisteredOperator operator, @Nullable Object[] arguments) {
    return ThreadState.hasNoInterceptor()
        ? afterInstalled(operator, arguments)
        : Invocation.start(ThreadState.current(), operator, arguments);
  }

  static @Nullable Object afterInstalled(
      RegisteredOperator operator, @Nullable Object[] arguments) {
    List<Contribution> chain = ClassInterceptors.of(operator, arguments);
    return chain.isEmpty()
        ? afterClasses(operator, arguments)
        : Invocation.toClasses(ThreadState.current(), operator, arguments, chain, 0);
  }

  static @Nullable Object afterClasses(RegisteredOperator operator, @Nullable Object[] arguments) {
    Inside inside =
        operator.isComposite() && ClassInterceptors.areAmong(operator, arguments)
            ? Inside.CLASS_INTERCEPTORS
            : Inside.NOBODY;
    return inside == Inside.NOBODY && operator.isPlain(arguments) && !operator.hasFusedCpuKernel()
        ? direct(operator, arguments)
        : complete(ThreadState.current(), operator, arguments, inside);
  }

  /** Does what {@link #complete} would, for a call that has no history and no kernel to choose. */
  private static @Nullable Object direct(
      RegisteredOperator operator, @Nullable Object[] arguments) {
    @Nullable Object[] plain = Subclasses.plainViews(operator, arguments);
    Tensor heir = plain == arguments ? null : Subclasses.heir(operator, arguments, true);
    operator.markWritten(plain);
    Object result = operator.invokeDeclared(plain);
    return plain == arguments ? result : Subclasses.restore(operator, arguments, heir, result);
  }

  /** The rest of a call that no interceptor has answered. */
  static @Nullable Object complete(
      ThreadState thread,
      RegisteredOperator operator,
      @Nullable Object[] arguments,
      Inside inside) {

    @Nullable Object[] plain = Subclasses.plainViews(operator, arguments);
    if (plain == arguments) {
      return withGradients(thread, operator, arguments, inside);
    }
    // An interceptor may yet answer the calls inside for classes that are unrelated.
    Tensor heir = Subclasses.heir(operator, arguments, inside != Inside.CLASS_INTERCEPTORS);
    int answers = thread.answers;
    Object result =
        withGradients(thread, operator, inside == Inside.NOBODY ? plain : arguments, inside);
    return inside != Inside.NOBODY && thread.answers != answers
        ? result
        : Subclasses.restore(operator, arguments, heir, result);
  }

  private static @Nullable Object withGradients(
      ThreadState thread,
      RegisteredOperator operator,
      @Nullable Object[] arguments,
      Inside inside) {
    if (thread.kernels > 0 || operator.isPlain(arguments)) {
      return execute(thread, operator, arguments, inside);
    }
    boolean isRecording = thread.recordsGradients();
    if (!isRecording || operator.tensorsIn(arguments).stream().noneMatch(Tensor::requiresGrad)) {
      Object result = execute(thread, operator, arguments, inside);
      if (operator.roles().returnsView()) {
        Lineage.passOn(
            operator.tensorsIn(arguments), operator.tensorsInResult(result), isRecording);
      }
      return result;
    }
    Formulas formulas = new Formulas(operator, arguments);
    // A class's interceptors may bring in tensors of their own, which a formula would not know of.
    boolean needsBody = inside == Inside.CLASS_INTERCEPTORS && !operator.roles().returnsView();
    if (operator.isComposite() && (needsBody || !formulas.areComplete())) {
      if (inside != Inside.CLASS_INTERCEPTORS) {
        Backends.choose(operator, arguments); // Refuses two backends, whatever the body does.
      }
      return Execution.body(operator, arguments);
    }
    Step step = new Step(operator, arguments, formulas);
    Object result;
    thread.kernels++;
    try {
      result = execute(thread, operator, arguments, inside);
    } finally {
      thread.kernels--;
    }
    return step.record(arguments, result);
  }

  private static @Nullable Object execute(
      ThreadState thread,
      RegisteredOperator operator,
      @Nullable Object[] arguments,
      Inside inside) {
    if (inside == Inside.NOBODY) {
      return Execution.onBackend(thread, operator, arguments);
    }
    operator.markWritten(arguments);
    return Execution.body(operator, arguments);
  }
}
