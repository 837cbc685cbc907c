package dev.opsmith.processor.read;

import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.declaration.QualifiedName;
import dev.opsmith.expression.PointwiseBodies.Role;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.Declaration;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.schema.Type;
import dev.opsmith.syntax.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/**
 * Derives the out and in-place overloads of a pointwise operator, and those that {@code @Op} asks
 * for. They are then checked like any other.
 */
final class VariantForms {
  private final QualifiedName name;
  private final OperatorDraft draft;
  private final Kernel kernel;
  private final ExecutableElement method;
  private final @Nullable AnnotationMirror pointwise;
  private final Reporter reporter;

  private VariantForms(
      String namespace, Declaration functional, ExecutableElement method, Reporter reporter) {
    this.draft = functional.draft();
    this.name = new QualifiedName(namespace, draft.operator(), draft.overload());
    this.kernel = functional.kernel();
    this.method = method;
    this.pointwise = Annotations.find(method, Pointwise.class);
    this.reporter = reporter;
  }

  /**
   * Returns the declaration, and those that follow from it unless they would repeat its mistakes.
   */
  static List<Declaration> of(
      String namespace, Declaration functional, ExecutableElement method, Reporter reporter) {
    List<String> asked =
        Annotations.texts(Objects.requireNonNull(Annotations.find(method, Op.class)), "variants");
    if ((asked.isEmpty() && !Annotations.has(method, Pointwise.class))
        || functional.faulty()
        || functional.draft().check().stream().anyMatch(finding -> finding.mistake().isError())) {
      return List.of(functional);
    }
    return new VariantForms(namespace, functional, method, reporter).derive(asked);
  }

  private List<Declaration> derive(List<String> asked) {
    boolean hasOut = isGranted(Body.Form.OUT, asked);
    boolean hasInPlace = isGranted(Body.Form.IN_PLACE, asked);
    List<Declaration> forms = new ArrayList<>();
    forms.add(
        new Declaration(
            draft,
            kernel.as(
                kernel.body(), kernel.parameters(), oldNamesOf(Body.Form.FUNCTIONAL).toList()),
            false));
    if (hasOut || pointwise != null) {
      out().ifPresent(forms::add);
    }
    if (hasInPlace || pointwise != null) {
      declare(Body.Form.IN_PLACE, this::inPlaceName, draft.parameters(), kernel.parameters())
          .ifPresent(forms::add);
    }
    return forms;
  }

  private boolean isGranted(Body.Form form, List<String> asked) {
    if (!asked.contains(form.name())) {
      return false;
    }
    String obstacle = obstacleTo(form);
    if (obstacle != null) {
      reporter.print(
          method,
          Op.class,
          "variants",
          ProblemKind.INVALID_VARIANT,
          ProblemKind.INVALID_VARIANT.message(form, obstacle));
    }
    return obstacle == null;
  }

  private @Nullable String obstacleTo(Body.Form form) {
    List<Type> results = draft.results().stream().map(OperatorDraft.Result::type).toList();
    if (pointwise != null) {
      return "a pointwise operator has its variants already";
    } else if (draft.hasOut()
        || Names.isInPlace(draft.operator())
        || hasMark(OperatorDraft.Mark.MUTABLE)) {
      return "this overload writes to an argument itself";
    } else if (hasMark(OperatorDraft.Mark.ALIASED)) {
      return "this overload returns a view";
    } else if (results.isEmpty() || !results.stream().allMatch(VariantForms::canBeWritten)) {
      return "each result must be a tensor, or a list of them, and never null";
    } else if (form == Body.Form.IN_PLACE
        && (draft.operator().endsWith("_")
            || draft.parameters().isEmpty()
            || !results.equals(List.of(draft.parameters().get(0).type())))) {
      return "the first parameter must have the result's type, and the name must not end in '_'";
    }
    return null;
  }

  private boolean hasMark(OperatorDraft.Mark mark) {
    return draft.parameters().stream().anyMatch(each -> each.has(mark));
  }

  private static boolean canBeWritten(Type type) {
    return type.kind() == Type.Kind.TENSOR && !type.isOptional() && !type.isElementOptional();
  }

  private Optional<Declaration> out() {
    List<OperatorDraft.Parameter> parameters = new ArrayList<>(draft.parameters());
    List<Kernel.Parameter> javaParameters = new ArrayList<>(kernel.parameters());
    for (int i = 0; i < draft.results().size(); i++) {
      OperatorDraft.Result result = draft.results().get(i);
      boolean isOnly = draft.results().size() == 1;
      parameters.add(
          new OperatorDraft.Parameter(
              isOnly ? "out" : result.name(), result.type(), null, Set.of(OperatorDraft.Mark.OUT)));
      javaParameters.add(
          new Kernel.Parameter(
              isOnly ? "out" : kernel.result().members().get(i),
              JavaType.of(result.type().isList() ? JavaKind.TENSOR_LIST : JavaKind.TENSOR, false)));
    }
    return declare(Body.Form.OUT, this::outName, parameters, javaParameters);
  }

  private Optional<Declaration> declare(
      Body.Form form,
      UnaryOperator<QualifiedName> rename,
      List<OperatorDraft.Parameter> parameters,
      List<Kernel.Parameter> javaParameters) {
    QualifiedName own = rename.apply(name);
    if (own.overload().equals(Pointwise.OMIT)) {
      return Optional.empty();
    }
    // It has the old names that are given for it, and those that followed from the functional
    // one's.
    Stream<String> followed =
        oldNamesOf(Body.Form.FUNCTIONAL)
            .flatMap(old -> QualifiedName.parse(old).stream())
            .map(rename)
            .filter(old -> !old.equals(own))
            .map(QualifiedName::toString);
    return Optional.of(
        new Declaration(
            new OperatorDraft(own.operator(), own.overload(), parameters, draft.results()),
            kernel.as(
                kernel.body().as(form),
                javaParameters,
                Stream.concat(followed, oldNamesOf(form)).distinct().toList()),
            false));
  }

  private QualifiedName outName(QualifiedName functional) {
    String usual = functional.overload().isEmpty() ? "out" : functional.overload() + "_out";
    return new QualifiedName(functional.namespace(), functional.operator(), chosen("out", usual));
  }

  private QualifiedName inPlaceName(QualifiedName functional) {
    boolean isPossible =
        !draft.operator().endsWith("_")
            && !(kernel.body() instanceof Body.Pointwise body
                && body.loop().roles().get(0) != Role.OPERAND);
    return new QualifiedName(
        functional.namespace(),
        functional.operator() + "_",
        chosen("inPlace", isPossible ? functional.overload() : Pointwise.OMIT));
  }

  /** Returns the overload name that a member of {@code @Pointwise} gives, or else the usual one. */
  private String chosen(String member, String usual) {
    if (pointwise == null || Annotations.value(pointwise, member) == null) {
      return usual;
    }
    String given = Annotations.text(pointwise, member);
    return given.equals(Pointwise.USUAL) ? usual : given;
  }

  /** One {@code @Formerly} speaks for all three forms, and a name's ending tells which it was. */
  private Stream<String> oldNamesOf(Body.Form form) {
    return kernel.lifecycle().formerNames().stream().filter(old -> form == formOf(old));
  }

  private static Body.Form formOf(String name) {
    QualifiedName parsed = QualifiedName.parse(name).orElse(null);
    if (parsed != null && Names.isOutOverload(parsed.overload())) {
      return Body.Form.OUT;
    }
    return parsed != null && Names.isInPlace(parsed.operator())
        ? Body.Form.IN_PLACE
        : Body.Form.FUNCTIONAL;
  }
}
