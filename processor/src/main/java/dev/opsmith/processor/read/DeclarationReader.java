package dev.opsmith.processor.read;

import dev.opsmith.annotation.Aliased;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.KeywordOnly;
import dev.opsmith.annotation.Length;
import dev.opsmith.annotation.Mutable;
import dev.opsmith.annotation.Name;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Out;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.ShapeOnly;
import dev.opsmith.annotation.Uniform;
import dev.opsmith.declaration.Defaults;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.declaration.OperatorDraft.Mark;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.Declaration;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.schema.Type;
import dev.opsmith.syntax.Names;
import dev.opsmith.syntax.Strings;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads one {@code @Op} method in source, and reports what is wrong with it as Java. */
final class DeclarationReader {
  private static final int MAX_LENGTH = 255;

  private static final Map<Mark, Class<? extends Annotation>> MARKS =
      Map.of(
          Mark.KEYWORD_ONLY, KeywordOnly.class,
          Mark.OUT, Out.class,
          Mark.MUTABLE, Mutable.class,
          Mark.ALIASED, Aliased.class);

  private final Sources sources;
  private final MethodRules rules;
  private final Kernels kernels;
  private final RecordNullness records;
  private final Reporter reporter;

  DeclarationReader(
      Sources sources,
      MethodRules rules,
      Kernels kernels,
      RecordNullness records,
      Reporter reporter) {
    this.sources = sources;
    this.rules = rules;
    this.kernels = kernels;
    this.records = records;
    this.reporter = reporter;
  }

  Declaration read(ExecutableElement method) {
    int errorsBefore = reporter.errorCount();
    rules.check(method);
    Body body = kernels.bodyOf(method, rules, null);
    checkBodyAnnotations(method, body);
    List<OperatorDraft.Parameter> parameters = new ArrayList<>();
    List<Kernel.Parameter> javaParameters = new ArrayList<>();
    for (VariableElement parameter : method.getParameters()) {
      boolean isElement = Kernels.isElement(body, parameters.size());
      JavaType type =
          isElement
              ? JavaType.TENSOR
              : valueType(
                  parameter, parameter.asType(), Nullness.of(parameter, parameter.asType()));
      // An element's default has been reported, and the rules for tensors' defaults would mislead.
      boolean isReported = isElement && Annotations.has(parameter, Default.class);
      parameters.add(parameter(parameter, isReported ? null : type));
      javaParameters.add(
          new Kernel.Parameter(parameter.getSimpleName().toString(), orStandIn(type)));
    }
    TypeMirror returned = method.getReturnType();
    JavaType result =
        body instanceof Body.Pointwise
            ? JavaType.TENSOR
            : orStandIn(type(method, returned, Nullness.of(method, returned)));
    OperatorDraft draft =
        new OperatorDraft(
            Objects.requireNonNull(Annotations.text(method, Op.class)),
            overload(method),
            List.copyOf(parameters),
            results(method, result));
    Kernel kernel =
        kernels.of(method, rules, draft, body, javaParameters, result, sources.of(method));
    TagReader.check(method, draft, kernel, reporter);
    return new Declaration(draft, kernel, reporter.errorCount() > errorsBefore);
  }

  /** The returns that a record's components give. Errors are reported at {@code site}. */
  List<OperatorDraft.Result> components(TypeElement record, Element site) {
    List<OperatorDraft.Result> results = new ArrayList<>();
    List<Nullness> all = records.of(record, site);
    for (RecordComponentElement component : record.getRecordComponents()) {
      JavaType type = orStandIn(valueType(site, component.asType(), all.get(results.size())));
      // ECJ leaves a component's annotations on its accessor.
      Element named =
          Annotations.has(component, Name.class) || component.getAccessor() == null
              ? component
              : component.getAccessor();
      results.add(new OperatorDraft.Result(Annotations.schemaName(named), type.schemaType(0)));
    }
    return List.copyOf(results);
  }

  private void checkBodyAnnotations(ExecutableElement method, Body body) {
    if (body instanceof Body.Pointwise) {
      reporter.refuse(method, Composite.class, "a pointwise body computes an element");
    }
    for (VariableElement parameter : method.getParameters()) {
      reporter.refuse(parameter, ShapeOnly.class, "the method is no @Derivative");
      if (!(body instanceof Body.Pointwise)) {
        reporter.refuse(parameter, Uniform.class, "the method is not @Pointwise");
      }
    }
  }

  private String overload(ExecutableElement method) {
    String overload = Annotations.text(method, Overload.class);
    if (overload != null && overload.isEmpty()) {
      reporter.reportAt(
          method,
          Overload.class,
          ProblemKind.INVALID_NAME,
          "",
          "overload",
          "For the unnamed overload, leave @Overload off.");
    }
    return Objects.requireNonNullElse(overload, "");
  }

  private OperatorDraft.Parameter parameter(VariableElement parameter, @Nullable JavaType type) {
    Set<Mark> marks = EnumSet.noneOf(Mark.class);
    MARKS.forEach(
        (mark, annotation) -> {
          if (Annotations.has(parameter, annotation)) {
            marks.add(mark);
          }
        });
    String written = Annotations.text(parameter, Default.class);
    if (type == null) {
      // The stand-in is one that draws no further errors.
      Type standIn = JavaType.of(JavaKind.TENSOR, written != null).schemaType(0);
      return new OperatorDraft.Parameter(
          Annotations.schemaName(parameter), standIn, written == null ? null : "None", marks);
    }
    Type schemaType = type.schemaType(length(parameter, type));
    String defaultValue = written == null ? null : defaultValue(written, type, schemaType);
    return new OperatorDraft.Parameter(
        Annotations.schemaName(parameter), schemaType, defaultValue, marks);
  }

  private static String defaultValue(String written, JavaType type, Type schemaType) {
    String text = written.strip();
    boolean isNone = text.equals("null") || (text.equals("None") && type.nullable());
    boolean isConstant =
        type.kind() == JavaKind.ENUM
            && !isNone
            && Names.isWellFormed(text)
            && (!text.equals("None") || type.constant(text).isPresent());
    return isConstant
        ? Strings.quote(text.toLowerCase(Locale.ROOT))
        : Defaults.respell(schemaType, text);
  }

  private int length(VariableElement parameter, JavaType type) {
    String text = Annotations.text(parameter, Length.class);
    if (text == null) {
      return 0;
    }
    int length = text.matches("[0-9]{1,3}") ? Integer.parseInt(text) : 0;
    if (!type.kind().isArray()) {
      reporter.refuse(parameter, Length.class, "only an array of primitives has one");
    } else if (length < 1 || length > MAX_LENGTH) {
      reporter.reportAt(parameter, Length.class, ProblemKind.INVALID_LENGTH, text);
    } else {
      return length;
    }
    return 0;
  }

  private List<OperatorDraft.Result> results(ExecutableElement method, JavaType result) {
    String name = Annotations.text(method, Name.class);
    if (result.kind() != JavaKind.VOID && result.kind() != JavaKind.RECORD) {
      return List.of(
          new OperatorDraft.Result(Objects.requireNonNullElse(name, ""), result.schemaType(0)));
    }
    if (name != null) {
      String reason =
          result.kind() == JavaKind.VOID
              ? "the method returns nothing to name"
              : "a record's components name the returns";
      reporter.refuse(method, Name.class, reason);
    }
    TypeElement record = TypeReader.elementOf(method.getReturnType());
    return record == null ? List.of() : components(record, method);
  }

  /** The type of a parameter or a component, which cannot be a record. */
  private @Nullable JavaType valueType(Element site, TypeMirror mirror, Nullness nullness) {
    JavaType type = type(site, mirror, nullness);
    if (type != null && type.kind() == JavaKind.RECORD) {
      reportUnsupported(site, mirror, nullness);
      return null;
    }
    return type;
  }

  private @Nullable JavaType type(Element site, TypeMirror mirror, Nullness nullness) {
    JavaType type = TypeReader.read(mirror, nullness);
    TypeElement element = TypeReader.elementOf(mirror);
    if (type == null) {
      reportUnsupported(site, mirror, nullness);
    } else if (element != null
        && (type.kind() == JavaKind.ENUM || type.kind() == JavaKind.RECORD)) {
      rules.checkReach(element, site);
    }
    return type;
  }

  private void reportUnsupported(Element site, TypeMirror type, Nullness nullness) {
    TypeMirror unresolved = TypeReader.unresolvedPart(type);
    if (unresolved != null) {
      reporter.report(site, ProblemKind.UNRESOLVED_TYPE, unresolved);
    } else if (type.getKind() != TypeKind.TYPEVAR) { // That is reported as a generic kernel.
      String name =
          (nullness.ofValue() ? "@Nullable " : "")
              + TypeReader.display(type).replace("<", nullness.ofElements() ? "<@Nullable " : "<");
      reporter.report(site, ProblemKind.UNSUPPORTED_TYPE, name, TypeAdvice.of(type, nullness));
    }
  }

  private static JavaType orStandIn(@Nullable JavaType type) {
    return type == null ? JavaType.TENSOR : type;
  }
}
