package dev.opsmith.processor.read;

import dev.opsmith.annotation.Pointwise;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.Declaration;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;

/**
 * Derives a pointwise operator's out and in-place overloads, which are then checked like any other.
 */
final class PointwiseForms {
  private PointwiseForms() {}

  /** The declaration, and those that follow from it. They would only repeat its mistakes. */
  static List<Declaration> of(Declaration functional, ExecutableElement method) {
    OperatorDraft draft = functional.draft();
    AnnotationMirror annotation = Annotations.find(method, Pointwise.class);
    List<Declaration> forms = new ArrayList<>(List.of(functional));
    if (annotation == null
        || !(functional.kernel().body() instanceof Body.Pointwise body)
        || functional.faulty()
        || draft.check().stream().anyMatch(finding -> finding.mistake().isError())) {
      return forms;
    }
    String out =
        name(annotation, "out", draft.overload().isEmpty() ? "out" : draft.overload() + "_out");
    if (!out.equals(Pointwise.OMIT)) {
      List<OperatorDraft.Parameter> parameters = new ArrayList<>(draft.parameters());
      parameters.add(
          new OperatorDraft.Parameter(
              "out", JavaType.TENSOR.schemaType(0), null, Set.of(OperatorDraft.Mark.OUT)));
      List<Kernel.Parameter> javaParameters = new ArrayList<>(functional.kernel().parameters());
      javaParameters.add(new Kernel.Parameter("out", JavaType.TENSOR));
      Kernel kernel =
          functional.kernel().as(new Body.Pointwise(Body.Form.OUT, body.loop()), javaParameters);
      forms.add(
          new Declaration(
              new OperatorDraft(draft.operator(), out, parameters, draft.results()),
              kernel,
              false));
    }
    boolean canBeInPlace =
        body.loop().roles().get(0) == Body.Role.OPERAND && !draft.operator().endsWith("_");
    String inPlace = name(annotation, "inPlace", canBeInPlace ? draft.overload() : Pointwise.OMIT);
    if (!inPlace.equals(Pointwise.OMIT)) {
      Kernel kernel =
          functional
              .kernel()
              .as(
                  new Body.Pointwise(Body.Form.IN_PLACE, body.loop()),
                  functional.kernel().parameters());
      forms.add(
          new Declaration(
              new OperatorDraft(
                  draft.operator() + "_", inPlace, draft.parameters(), draft.results()),
              kernel,
              false));
    }
    return forms;
  }

  private static String name(AnnotationMirror annotation, String member, String usual) {
    String given = Annotations.text(annotation, member);
    return Annotations.value(annotation, member) == null || given.equals(Pointwise.USUAL)
        ? usual
        : given;
  }
}
