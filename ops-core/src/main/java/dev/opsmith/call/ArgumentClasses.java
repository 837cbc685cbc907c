package dev.opsmith.call;

import dev.opsmith.Parameter;
import dev.opsmith.Tensor;
import dev.opsmith.library.ExtensionMethod;
import dev.opsmith.library.InterceptorMethods;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.refusal.Refusals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The subclasses of {@code Tensor} among a call's arguments. */
public final class ArgumentClasses {
  private final OperatorDefinition operator;

  /** The first instance of the most derived class, and one of a class unrelated to that. */
  private @Nullable Tensor prototype;

  private @Nullable Tensor unrelated;
  private List<ExtensionMethod> interceptors = List.of();
  private boolean hasInterceptors;

  private ArgumentClasses(OperatorDefinition operator) {
    this.operator = operator;
  }

  /**
   * Returns the classes that are known so far, which may be none, with that of another argument.
   */
  static @Nullable ArgumentClasses with(
      @Nullable ArgumentClasses known, Tensor tensor, OperatorDefinition operator, int position) {
    if (tensor.getClass() == Tensor.class) {
      return known;
    }
    ArgumentClasses classes = known == null ? new ArgumentClasses(operator) : known;
    classes.add(tensor, operator.positions().isIndex(position));
    return classes;
  }

  private void add(Tensor tensor, boolean isIndex) {
    if (InterceptorMethods.hasAny(tensor)) {
      hasInterceptors = true;
      interceptors =
          InterceptorMethods.merge(interceptors, 0, InterceptorMethods.covering(tensor, operator));
    }
    // A copy of an object that has no storage would not describe a result that has.
    if (isIndex || tensor instanceof Parameter || !tensor.hasStorage()) {
      return;
    }
    if (prototype == null) {
      prototype = tensor;
    } else if (!tensor.getClass().isInstance(prototype)) {
      if (prototype.getClass().isInstance(tensor)) {
        prototype = tensor;
      } else if (unrelated == null) {
        unrelated = tensor;
      }
    }
  }

  /** Returns the {@code @Intercept} methods that cover this operator, in the order to run. */
  public List<ExtensionMethod> interceptors() {
    return interceptors;
  }

  /** Returns whether a class intercepts any operator, and so wants to see inside composites. */
  boolean hasInterceptors() {
    return hasInterceptors;
  }

  /** Returns the tensor whose class and fields the results get. Unrelated classes are refused. */
  public @Nullable Tensor prototype() {
    if (prototype != null && unrelated != null) {
      throw Refusals.of(
          "%s: got a %s and a %s, and neither extends the other, so the result has no class. Pass plain() of one, or answer the call in an @Intercept method of either."
              .formatted(
                  operator.name(), prototype.getClass().getName(), unrelated.getClass().getName()));
    }
    return prototype;
  }
}
