package dev.opsmith.processor.read;

import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Formerly;
import dev.opsmith.annotation.Name;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.declaration.Finding;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.Declaration;
import dev.opsmith.processor.model.Problem;
import java.lang.annotation.Annotation;
import java.util.IdentityHashMap;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;

/** Leads from declarations back to their methods, since the checks know nothing of elements. */
public final class DeclarationSites {
  private final Reporter reporter;
  private final IdentityHashMap<Declaration, ExecutableElement> methods = new IdentityHashMap<>();

  DeclarationSites(Reporter reporter) {
    this.reporter = reporter;
  }

  void add(Declaration declaration, ExecutableElement method) {
    methods.put(declaration, method);
  }

  /** Reports a problem at the part of its method that has it. */
  public void report(Problem problem) {
    ExecutableElement method = Objects.requireNonNull(methods.get(problem.declaration()));
    Finding finding = problem.finding();
    if (finding.part() == Finding.Part.OVERLOAD_NAME
        && problem.declaration().kernel().body() instanceof Body.Pointwise body
        && body.form() != Body.Form.FUNCTIONAL) {
      String member = body.form() == Body.Form.OUT ? "out" : "inPlace";
      reporter.print(method, Pointwise.class, member, finding.mistake(), finding.message());
      return;
    }
    if (problem.declaration().kernel().body() instanceof Body.Derived) {
      reporter.print(method, Op.class, "variants", finding.mistake(), finding.message());
      return;
    }
    Element element =
        switch (finding.part()) {
          case METHOD, OPERATOR_NAME, OVERLOAD_NAME, FORMER_NAME, RETURN_NAME -> method;
          case PARAMETER, PARAMETER_NAME, DEFAULT ->
              // A generated out argument has no parameter.
              finding.index() < method.getParameters().size()
                  ? method.getParameters().get(finding.index())
                  : method;
        };
    Class<? extends Annotation> annotation =
        switch (finding.part()) {
          case METHOD, PARAMETER -> null;
          case OPERATOR_NAME -> Op.class;
          case FORMER_NAME -> Formerly.class;
          case OVERLOAD_NAME -> Annotations.has(method, Overload.class) ? Overload.class : Op.class;
          case RETURN_NAME, PARAMETER_NAME -> Name.class;
          case DEFAULT -> Default.class;
        };
    reporter.print(element, annotation, "value", finding.mistake(), finding.message());
  }
}
