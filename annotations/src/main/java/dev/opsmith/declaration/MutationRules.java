package dev.opsmith.declaration;

import dev.opsmith.declaration.Finding.Part;
import dev.opsmith.declaration.OperatorDraft.Mark;
import dev.opsmith.declaration.OperatorDraft.Parameter;
import dev.opsmith.schema.Type;
import dev.opsmith.syntax.Names;
import java.util.ArrayList;
import java.util.List;

/** What an operator may write to, and what it then returns. */
final class MutationRules {
  private final OperatorDraft draft;
  private final List<Finding> findings = new ArrayList<>();

  private MutationRules(OperatorDraft draft) {
    this.draft = draft;
  }

  static List<Finding> check(OperatorDraft draft) {
    MutationRules rules = new MutationRules(draft);
    rules.checkMarks();
    if (draft.hasOut()) {
      rules.checkOuts();
    } else if (Names.isOutOverload(draft.overload())) {
      rules.report(ProblemKind.OUT_WITHOUT_ARGUMENT, Part.OVERLOAD_NAME, 0, draft.name());
    }
    if (Names.isInPlace(draft.operator())) {
      rules.checkInPlace();
    }
    return rules.findings;
  }

  private void checkMarks() {
    boolean seenAliased = false;
    for (int i = 0; i < draft.parameters().size(); i++) {
      Parameter parameter = draft.parameters().get(i);
      if (parameter.has(Mark.MUTABLE) && !holdsTensors(parameter.type())) {
        report(
            ProblemKind.MISPLACED_ANNOTATION,
            Part.PARAMETER,
            i,
            "Mutable",
            "only tensors are written to");
      }
      if (parameter.has(Mark.ALIASED)) {
        checkAliased(i, seenAliased);
        seenAliased = true;
      }
    }
  }

  private void checkAliased(int index, boolean isSecond) {
    Parameter parameter = draft.parameters().get(index);
    String reason;
    if (!holdsTensors(parameter.type())) {
      reason = "only tensors share storage. Remove the annotation";
    } else if (draft.results().stream().noneMatch(result -> holdsTensors(result.type()))) {
      reason = "the method returns no tensor that could be its view. Remove the annotation";
    } else if (draft.hasOut() || (Names.isInPlace(draft.operator()) && index > 0)) {
      reason = "the result is the argument that is written to. Remove the annotation";
    } else if (isSecond) {
      reason = "a result is a view of one argument. Keep one @Aliased";
    } else {
      return;
    }
    report(ProblemKind.INVALID_ALIAS, Part.PARAMETER, index, parameter.name(), reason);
  }

  private void checkOuts() {
    List<Type> types = new ArrayList<>();
    for (int index : draft.outs()) {
      checkOut(index);
      types.add(draft.parameters().get(index).type());
    }
    if (types.stream().allMatch(MutationRules::isTarget) && !returnsNothingOr(types)) {
      String expected =
          types.size() == 1
              ? javaName(types.get(0))
              : "a record of " + types.stream().map(MutationRules::javaName).toList();
      report(ProblemKind.OUT_RESULT, Part.METHOD, 0, expected, whyOut(draft.outs().get(0)));
    }
  }

  private void checkOut(int index) {
    Parameter out = draft.parameters().get(index);
    if (!isTarget(out.type())) {
      String reason = "make it a Tensor or a List<Tensor>, and not nullable";
      report(ProblemKind.INVALID_OUT, Part.PARAMETER, index, out.name(), reason, whyOut(index));
    } else if (draft.isInPlaceTarget(index)) {
      String reason = "an in-place operator takes it by position. Remove @Out";
      report(ProblemKind.INVALID_OUT, Part.PARAMETER, index, out.name(), reason, whyOut(index));
    }
    if (index + 1 < draft.parameters().size() && !draft.isOut(index + 1)) {
      String next = draft.parameters().get(index + 1).name();
      report(ProblemKind.OUT_NOT_LAST, Part.PARAMETER, index, out.name(), next, whyOut(index));
    }
  }

  /** Nothing in its declaration says "out" when a parameter is one by its position alone. */
  private String whyOut(int index) {
    Parameter out = draft.parameters().get(index);
    return draft.isNamedOut(index)
        ? ""
        : "\n"
            + out.name()
            + " is @Mutable and keyword-only, which a schema reads as an out argument. If it is none, put it before the first @KeywordOnly parameter.";
  }

  private void checkInPlace() {
    if (draft.parameters().isEmpty()) {
      report(ProblemKind.IN_PLACE_SELF, Part.OPERATOR_NAME, 0, draft.operator());
      return;
    }
    Parameter self = draft.parameters().get(0);
    if (!isTarget(self.type()) || self.has(Mark.KEYWORD_ONLY)) {
      report(ProblemKind.IN_PLACE_SELF, Part.PARAMETER, 0, draft.operator());
    } else if (!draft.hasOut() && !returnsNothingOr(List.of(self.type()))) {
      report(ProblemKind.IN_PLACE_RESULT, Part.METHOD, 0, javaName(self.type()));
    }
  }

  private boolean returnsNothingOr(List<Type> types) {
    return draft.results().isEmpty()
        || draft.results().stream().map(OperatorDraft.Result::type).toList().equals(types);
  }

  private static boolean holdsTensors(Type type) {
    return type.kind() == Type.Kind.TENSOR;
  }

  private static boolean isTarget(Type type) {
    return holdsTensors(type) && !type.isOptional() && !type.isElementOptional();
  }

  private static String javaName(Type target) {
    return target.isList() ? "List<Tensor>" : "Tensor";
  }

  private void report(ProblemKind mistake, Part part, int index, Object... details) {
    findings.add(Finding.of(mistake, part, index, details));
  }
}
