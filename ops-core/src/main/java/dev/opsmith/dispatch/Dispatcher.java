package dev.opsmith.dispatch;

import dev.opsmith.Tensor;
import dev.opsmith.gradient.Formulas;
import dev.opsmith.gradient.Lineage;
import dev.opsmith.gradient.Step;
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
    boolean hasSubclass = Subclasses.areAmong(operator, arguments);
    if (ThreadState.hasNoInterceptor()
        && operator.isPlain(arguments)
        && !operator.hasFusedCpuKernel()
        && !(hasSubclass && ClassInterceptors.areAmong(operator, arguments))) {
      // Nothing concerns the thread, so its state is not even looked up.
      Tensor heir = hasSubclass ? Subclasses.heir(operator, arguments, true) : null;
      @Nullable Object[] plain =
          hasSubclass ? operator.mapTensors(arguments, Tensor::plain) : arguments;
      operator.markWritten(plain);
      Object result = operator.invokeDeclared(plain);
      return hasSubclass ? Subclasses.restore(operator, arguments, heir, result) : result;
    }
    return Invocation.start(ThreadState.current(), operator, arguments);
  }

  /** The rest of a call that no interceptor has answered. */
  static @Nullable Object complete(
      ThreadState thread,
      RegisteredOperator operator,
      @Nullable Object[] arguments,
      Inside inside) {
    if (!Subclasses.areAmong(operator, arguments)) {
      return withGradients(thread, operator, arguments, inside);
    }
    // An interceptor may yet answer the calls inside for classes that are unrelated.
    Tensor heir = Subclasses.heir(operator, arguments, inside != Inside.CLASS_INTERCEPTORS);
    int answers = thread.answers;
    Object result =
        withGradients(
            thread,
            operator,
            inside == Inside.NOBODY ? operator.mapTensors(arguments, Tensor::plain) : arguments,
            inside);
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
