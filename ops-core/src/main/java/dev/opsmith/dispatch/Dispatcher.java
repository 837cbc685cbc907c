package dev.opsmith.dispatch;

import dev.opsmith.Parameter;
import dev.opsmith.Tensor;
import dev.opsmith.gradient.Formulas;
import dev.opsmith.gradient.Lineage;
import dev.opsmith.gradient.Step;
import dev.opsmith.state.Handles;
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
    Tensor leader = leader(operator, arguments);
    List<Contribution> chain =
        leader == null
            ? ClassInterceptors.add(List.of(), 0, operator, arguments)
            : ClassInterceptors.of(leader, operator);
    if (!chain.isEmpty()) {
      return Invocation.toClasses(ThreadState.current(), operator, arguments, chain, 0);
    }
    return afterClasses(operator, arguments, leader);
  }

  static @Nullable Object afterClasses(RegisteredOperator operator, @Nullable Object[] arguments) {
    return afterClasses(operator, arguments, leader(operator, arguments));
  }

  private static @Nullable Object afterClasses(
      RegisteredOperator operator, @Nullable Object[] arguments, @Nullable Tensor leader) {
    Inside inside =
        operator.isComposite() && ClassInterceptors.areAmong(operator, arguments)
            ? Inside.CLASS_INTERCEPTORS
            : Inside.NOBODY;
    if (leader == null || inside != Inside.NOBODY) {
      return complete(ThreadState.current(), operator, arguments, inside);
    }
    // This does what complete would, without its searches.
    operator.markWritten(arguments);
    if (leader.getClass() == Tensor.class) {
      return operator.invokeDeclared(arguments);
    }
    Object result = operator.invokeDeclared(Subclasses.plainViews(operator, arguments));
    return Subclasses.restore(
        operator, arguments, leader instanceof Parameter ? null : leader, result);
  }

  /**
   * The tensor whose class speaks for the usual call, which has at most one subclass, no history,
   * and no kernel to choose. Null for any other call.
   */
  private static @Nullable Tensor leader(
      RegisteredOperator operator, @Nullable Object[] arguments) {
    if (!operator.roles().hasOnlyData() || operator.hasFusedCpuKernel()) {
      return null;
    }
    Tensor leader = null;
    for (int i : operator.roles().tensors()) {
      if (arguments[i] instanceof Tensor tensor) {
        if (!Handles.isPlain(tensor)) {
          return null;
        }
        if (leader == null || leader.getClass() == Tensor.class) {
          leader = tensor;
        } else if (tensor.getClass() != Tensor.class && tensor.getClass() != leader.getClass()) {
          return null;
        }
      }
    }
    return leader;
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
    if (inside == Inside.NOBODY) {
      Tensor heir = Subclasses.heir(operator, arguments);
      return Subclasses.restore(
          operator, arguments, heir, withGradients(thread, operator, plain, inside));
    }
    // The classes are judged afterwards: an interceptor may yet answer for ones that are unrelated.
    int answers = thread.answers;
    Object result =
        withGradients(thread, operator, Subclasses.withPlainIndices(operator, arguments), inside);
    return thread.answers != answers
        ? result
        : Subclasses.restore(operator, arguments, Subclasses.heir(operator, arguments), result);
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
            operator.tensorsIn(arguments), operator.returns().tensors(result), isRecording);
      }
      return result;
    }
    Formulas formulas = new Formulas(operator, arguments);
    // A formula could not read a tensor that has no storage, nor know what stands in for it.
    boolean needsBody = !operator.tensorsIn(arguments).stream().allMatch(Tensor::hasStorage);
    if (operator.isComposite() && (needsBody || !formulas.areComplete())) {
      if (inside != Inside.CLASS_INTERCEPTORS) {
        Backends.choose(operator, arguments); // Refuses two backends, whatever the body does.
      }
      return Execution.body(operator, arguments);
    }
    Step step = new Step(operator, arguments, formulas);
    Object result;
    int alterations = thread.alterations;
    thread.kernels++;
    try {
      result = execute(thread, operator, arguments, inside);
    } finally {
      thread.kernels--;
    }
    if (thread.alterations != alterations) {
      formulas.refuse(
          "an interceptor changed a call inside it, so its formula no longer holds. Intercept this operator itself.");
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
