package dev.opsmith.processor.read;

import dev.opsmith.annotation.Pointwise;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.declaration.QualifiedName;
import dev.opsmith.expression.PointwiseBodies.Role;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.Declaration;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.syntax.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;

/**
 * Derives a pointwise operator's out and in-place overloads, which are then checked like any other.
 */
final class PointwiseForms {
  private PointwiseForms() {}

  /** The declaration, and those that follow from it. They would only repeat its mistakes. */
  static List<Declaration> of(String namespace, Declaration functional, ExecutableElement method) {
    OperatorDraft draft = functional.draft();
    AnnotationMirror annotation = Annotations.find(method, Pointwise.class);
    List<Declaration> forms = new ArrayList<>(List.of(functional));
    if (annotation == null
        || !(functional.kernel().body() instanceof Body.Pointwise body)
        || functional.faulty()
        || draft.check().stream().anyMatch(finding -> finding.mistake().isError())) {
      return forms;
    }
    Kernel declared = functional.kernel();
    forms.set(
        0,
        new Declaration(
            draft,
            declared.as(
                body, declared.parameters(), oldNamesOf(functional, Body.Form.FUNCTIONAL).toList()),
            false));
    UnaryOperator<QualifiedName> toOut =
        each ->
            new QualifiedName(
                each.namespace(),
                each.operator(),
                name(
                    annotation,
                    "out",
                    each.overload().isEmpty() ? "out" : each.overload() + "_out"));
    QualifiedName own = new QualifiedName(namespace, draft.operator(), draft.overload());
    String out = toOut.apply(own).overload();
    if (!out.equals(Pointwise.OMIT)) {
      List<OperatorDraft.Parameter> parameters = new ArrayList<>(draft.parameters());
      parameters.add(
          new OperatorDraft.Parameter(
              "out", JavaType.TENSOR.schemaType(0), null, Set.of(OperatorDraft.Mark.OUT)));
      List<Kernel.Parameter> javaParameters = new ArrayList<>(functional.kernel().parameters());
      javaParameters.add(new Kernel.Parameter("out", JavaType.TENSOR));
      Kernel kernel =
          functional
              .kernel()
              .as(
                  body.as(Body.Form.OUT),
                  javaParameters,
                  formerNames(functional, own, Body.Form.OUT, toOut));
      forms.add(
          new Declaration(
              new OperatorDraft(draft.operator(), out, parameters, draft.results()),
              kernel,
              false));
    }
    boolean canBeInPlace =
        body.loop().roles().get(0) == Role.OPERAND && !draft.operator().endsWith("_");
    UnaryOperator<QualifiedName> toInPlace =
        each ->
            new QualifiedName(
                each.namespace(),
                each.operator() + "_",
                name(annotation, "inPlace", canBeInPlace ? each.overload() : Pointwise.OMIT));
    String inPlace = toInPlace.apply(own).overload();
    if (!inPlace.equals(Pointwise.OMIT)) {
      Kernel kernel =
          functional
              .kernel()
              .as(
                  body.as(Body.Form.IN_PLACE),
                  functional.kernel().parameters(),
                  formerNames(functional, own, Body.Form.IN_PLACE, toInPlace));
      forms.add(
          new Declaration(
              new OperatorDraft(
                  draft.operator() + "_", inPlace, draft.parameters(), draft.results()),
              kernel,
              false));
    }
    return forms;
  }

  /**
   * Returns the old names that are given for a form, and those that followed from the functional
   * overload's.
   */
  private static List<String> formerNames(
      Declaration functional,
      QualifiedName own,
      Body.Form form,
      UnaryOperator<QualifiedName> toForm) {
    Stream<String> derived =
        oldNamesOf(functional, Body.Form.FUNCTIONAL)
            .flatMap(name -> QualifiedName.parse(name).stream())
            .map(toForm)
            .filter(name -> !name.equals(toForm.apply(own)))
            .map(QualifiedName::toString);
    return Stream.concat(derived, oldNamesOf(functional, form)).distinct().toList();
  }

  /** One {@code @Formerly} speaks for all three forms, and a name's ending tells which it was. */
  private static Stream<String> oldNamesOf(Declaration functional, Body.Form form) {
    return functional.kernel().lifecycle().formerNames().stream()
        .filter(name -> form == formOf(name));
  }

  private static Body.Form formOf(String name) {
    QualifiedName parsed = QualifiedName.parse(name).orElse(null);
    if (parsed != null && parsed.overload().matches("(.*_)?out")) {
      return Body.Form.OUT;
    }
    return parsed != null && Names.isInPlace(parsed.operator())
        ? Body.Form.IN_PLACE
        : Body.Form.FUNCTIONAL;
  }

  private static String name(AnnotationMirror annotation, String member, String usual) {
    String given = Annotations.text(annotation, member);
    return Annotations.value(annotation, member) == null || given.equals(Pointwise.USUAL)
        ? usual
        : given;
  }
}
