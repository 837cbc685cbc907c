package dev.opsmith.declaration;

import dev.opsmith.declaration.Finding.Part;
import dev.opsmith.syntax.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Which names a schema can hold. */
public final class NameRules {
  private static final String WELL_FORMED =
      "Use letters, digits and underscores, and do not start with a digit.";
  private static final String RENAME = "Rename it, or give it a @Name.";

  private NameRules() {}

  /** What is wrong with a namespace, if anything. */
  public static Optional<Finding> checkNamespace(String namespace) {
    return check("namespace", namespace, Part.METHOD, 0, "Choose another.");
  }

  public static boolean isOverloadName(String name) {
    return checkOverload(name).isEmpty();
  }

  static List<Finding> check(OperatorDraft draft) {
    List<Finding> findings = new ArrayList<>();
    checkOperator(draft.operator()).ifPresent(findings::add);
    checkOverload(draft.overload()).ifPresent(findings::add);
    List<String> parameters =
        draft.parameters().stream().map(OperatorDraft.Parameter::name).toList();
    checkAll("parameter", parameters, Part.PARAMETER_NAME, findings);
    List<String> results = draft.results().stream().map(OperatorDraft.Result::name).toList();
    checkAll("return", results, Part.RETURN_NAME, findings);
    return findings;
  }

  private static Optional<Finding> checkOperator(String name) {
    String advice = null;
    if (name.contains("::")) {
      advice = "Leave the namespace out: it is the library's, named by @OpLibrary.";
    } else if (name.contains(".")) {
      advice = "An overload's name goes into @Overload.";
    }
    return advice == null
        ? check("operator", name, Part.OPERATOR_NAME, 0, "Choose another.")
        : Optional.of(
            Finding.of(ProblemKind.INVALID_NAME, Part.OPERATOR_NAME, 0, name, "operator", advice));
  }

  private static Optional<Finding> checkOverload(String name) {
    String advice = "Say what differs from the other overloads, or leave @Overload off.";
    if (name.equals("default") || name.startsWith("__")) {
      return Optional.of(
          Finding.of(ProblemKind.RESERVED_NAME, Part.OVERLOAD_NAME, 0, "overload", name, advice));
    }
    return name.isEmpty()
        ? Optional.empty()
        : check("overload", name, Part.OVERLOAD_NAME, 0, advice);
  }

  private static void checkAll(String what, List<String> names, Part part, List<Finding> findings) {
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      if (name.isEmpty() && part == Part.RETURN_NAME) {
        continue;
      }
      check(what, name, part, i, RENAME).ifPresent(findings::add);
      if (!seen.add(name)) {
        findings.add(Finding.of(ProblemKind.DUPLICATE_NAME, part, i, what + "s", name));
      }
    }
  }

  private static Optional<Finding> check(
      String what, String name, Part part, int index, String adviceIfReserved) {
    if (!Names.isWellFormed(name)) {
      return Optional.of(
          Finding.of(ProblemKind.INVALID_NAME, part, index, name, what, WELL_FORMED));
    }
    if (Names.isKeyword(name)) {
      return Optional.of(
          Finding.of(ProblemKind.RESERVED_NAME, part, index, what, name, adviceIfReserved));
    }
    return Optional.empty();
  }
}
