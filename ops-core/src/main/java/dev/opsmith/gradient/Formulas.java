package dev.opsmith.gradient;

import dev.opsmith.declaration.Derivatives;
import dev.opsmith.dispatch.Contribution;
import dev.opsmith.dispatch.Extensions;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.dispatch.Tensors;
import dev.opsmith.schema.Argument;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The formula for each argument of one call that has a history, or why there is none. */
public final class Formulas {
  /** A formula's own parameters, and what it takes only the shape of. */
  record Formula(Contribution method, List<String> parameters, Set<String> shapeOnly) {}

  private final Map<Integer, Formula> found = new HashMap<>();
  private final Map<Integer, String> faults = new HashMap<>();

  public Formulas(RegisteredOperator operator, @Nullable Object[] arguments) {
    List<Contribution> all = operator.formulas();
    for (int i : operator.roles().tensors()) {
      Argument argument = operator.schema().arguments().get(i);
      if (!argument.isOut() && Tensors.in(arguments[i]).stream().anyMatch(Lineage::hasHistory)) {
        choose(
            operator,
            arguments,
            i,
            all.stream().filter(each -> each.wrt().equals(argument.name())).toList());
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
      RegisteredOperator operator,
      @Nullable Object[] arguments,
      int position,
      List<Contribution> candidates) {
    String wrt = operator.binder().names().get(position);
    if (candidates.isEmpty()) {
      faults.put(
          position,
          "there is no formula for the gradient of '"
              + wrt
              + "'. Write a @Derivative(of = \""
              + operator.name()
              + "\", wrt = \""
              + wrt
              + "\"), or pass detach() of it.");
      return;
    }
    Contribution method = candidates.get(0);
    if (candidates.size() > 1) {
      throw Extensions.clash(
          "formulas for '" + wrt + "' of " + method.operator(), method, candidates.get(1));
    }
    List<String> parameters = new ArrayList<>();
    Set<String> shapeOnly = new HashSet<>();
    List<String> known = new ArrayList<>(List.of(wrt));
    for (String marked : method.names()) {
      String name = marked.startsWith("-") || marked.startsWith("~") ? marked.substring(1) : marked;
      known.add(Derivatives.argumentOf(name));
      if (!marked.startsWith("-")) {
        parameters.add(name);
      }
      if (marked.startsWith("~")) {
        shapeOnly.add(name);
      }
    }
    String unknown = operator.binder().firstSetBeyond(known, arguments);
    if (parameters.contains(Derivatives.RESULT) && !operator.hasResultLike(method.operator())) {
      faults.put(
          position,
          "the formula "
              + method.method()
              + " takes 'result', and this overload returns no such thing. Give it a formula of its own.");
    } else if (unknown == null) {
      found.put(position, new Formula(method, parameters, shapeOnly));
    } else {
      faults.put(
          position,
          "the formula "
              + method.method()
              + " does not name '"
              + unknown
              + "', and so serves only its default. Add it as a parameter, or to 'ignores'.");
    }
  }
}
