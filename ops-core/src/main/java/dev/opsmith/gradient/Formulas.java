package dev.opsmith.gradient;

import dev.opsmith.call.OperatorCall;
import dev.opsmith.declaration.Derivatives;
import dev.opsmith.library.ExtensionMethod;
import dev.opsmith.library.Extensions;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.schema.Argument;
import dev.opsmith.state.Tensors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The formula for each argument of one call that has a history, or why there is none. */
public final class Formulas {
  /** A {@code @Derivative} method, as the formula for a call of some overload. */
  private record Written(
      String operator,
      ExtensionMethod method,
      List<String> parameters,
      Set<String> shapeOnly,
      List<String> group)
      implements Formula {
    /** {@code Extension.Declarations#derivative} explains the marks on the names. */
    static Written of(String operator, ExtensionMethod method) {
      List<String> parameters = new ArrayList<>();
      Set<String> shapeOnly = new HashSet<>();
      List<String> group = new ArrayList<>();
      for (String name : method.names()) {
        if (name.startsWith(Derivatives.JOINT_MARK)) {
          group.add(unmarked(name));
        } else if (!name.startsWith("-") && !name.equals(Derivatives.COMPLEX_MARK)) {
          parameters.add(unmarked(name));
        }
        if (name.startsWith("~")) {
          shapeOnly.add(unmarked(name));
        }
      }
      return new Written(operator, method, parameters, shapeOnly, group);
    }

    static String unmarked(String name) {
      return name.startsWith("-") || name.startsWith("~") || name.startsWith(Derivatives.JOINT_MARK)
          ? name.substring(1)
          : name;
    }

    @Override
    public String argumentFor(String parameter) {
      return Derivatives.argumentOf(parameter);
    }

    @Override
    public boolean isDerived() {
      return false;
    }

    @Override
    public boolean holdsForComplex() {
      return isForComplex(method);
    }

    @Override
    public String name() {
      return method.method();
    }

    @Override
    public @Nullable Object apply(@Nullable Object[] values) {
      return method.invokeFor(operator, parameters, values);
    }
  }

  private static final String NOT_DERIVED =
      " None could be derived from its body: the tool's show command says why.";

  private final Map<Integer, Formula> found = new HashMap<>();
  private final Map<Integer, String> faults = new HashMap<>();

  /**
   * Takes the formula that is derived for the argument at a position, if any. A written one comes
   * first.
   */
  public Formulas(OperatorCall call, IntFunction<@Nullable Formula> derived) {
    OperatorDefinition operator = call.definition();
    @Nullable Object[] arguments = call.arguments();
    List<ExtensionMethod> all = operator.formulas();
    for (int i : operator.positions().tensors()) {
      Argument argument = operator.schema().arguments().get(i);
      if (!argument.isOut() && Tensors.in(arguments[i]).stream().anyMatch(History::hasHistory)) {
        List<ExtensionMethod> written =
            all.stream().filter(each -> each.wrt().equals(argument.name())).toList();
        boolean mayDerive =
            written.isEmpty()
                || (operator.isPointwise()
                    && written.stream().allMatch(Formulas::isForComplex)
                    && call.tensors().stream().noneMatch(each -> each.dtype().isComplex()));
        Formula formula = mayDerive ? derived.apply(i) : null;
        if (formula == null) {
          choose(operator, arguments, i, written);
        } else {
          found.put(i, formula);
        }
      }
    }
  }

  /** Whether there are formulas, and no argument lacks one. */
  public boolean areComplete() {
    return faults.isEmpty() && !found.isEmpty();
  }

  public void refuse(String fault) {
    found.keySet().forEach(position -> faults.put(position, fault));
    found.clear();
  }

  Map<Integer, Formula> found() {
    return found;
  }

  Map<Integer, String> faults() {
    return faults;
  }

  private void choose(
      OperatorDefinition operator,
      @Nullable Object[] arguments,
      int position,
      List<ExtensionMethod> candidates) {
    String wrt = operator.binder().names().get(position);
    if (candidates.isEmpty()) {
      faults.put(
          position,
          "there is no formula for the gradient of '%s'. Write a @Derivative(of = \"%s\", wrt = \"%s\"), or pass detach() of it.%s"
              .formatted(
                  wrt, operator.name(), wrt, operator.expressions().isEmpty() ? "" : NOT_DERIVED));
      return;
    }
    ExtensionMethod method = candidates.get(0);
    if (candidates.size() > 1) {
      throw Extensions.clash(
          "formulas for '" + wrt + "' of " + method.operator(), method, candidates.get(1));
    }
    Formula formula = Written.of(operator.name(), method);
    List<String> known = new ArrayList<>(List.of(wrt));
    method.names().forEach(marked -> known.add(Derivatives.argumentOf(Written.unmarked(marked))));
    String unknown = operator.binder().firstSetBeyond(known, arguments);
    if (formula.parameters().contains(Derivatives.RESULT) && !operator.hasResultFor(method)) {
      faults.put(
          position,
          "the formula "
              + method.method()
              + " takes 'result', and this overload returns no such thing. Give it a formula of its own.");
    } else if (unknown == null) {
      found.put(position, formula);
    } else {
      faults.put(
          position,
          "the formula %s does not name '%s', so it is used only when that argument has its default value. Add it as a parameter, or to 'ignores'."
              .formatted(method.method(), unknown));
    }
  }

  private static boolean isForComplex(ExtensionMethod formula) {
    return formula.names().contains(Derivatives.COMPLEX_MARK);
  }
}
