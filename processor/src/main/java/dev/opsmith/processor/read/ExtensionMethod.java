package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.annotation.ArgumentTags;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.Formerly;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.ReplacedBy;
import dev.opsmith.annotation.Shape;
import dev.opsmith.annotation.ShapeOnly;
import dev.opsmith.annotation.Tags;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.notation.DeclaredShapes;
import dev.opsmith.processor.model.Extension;
import dev.opsmith.processor.model.ExtensionEntry;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.KnownOperator;
import dev.opsmith.schema.Type;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A method with {@code @Kernel}, {@code @Derivative}, {@code @ReplacedBy} or {@code @Intercept},
 * while it is being read.
 */
final class ExtensionMethod {
  final ExecutableElement element;
  final ClassName owner;
  final MethodRules rules;

  private final Compilation compilation;
  private final Reporter reporter;
  private final Class<? extends Annotation> annotation;
  private final Kernel.Source source;
  private final int errorsBefore;
  private boolean isUnresolved;

  ExtensionMethod(
      Compilation compilation,
      Sources sources,
      Reporter reporter,
      ExecutableElement element,
      Class<? extends Annotation> annotation) {
    this.compilation = compilation;
    this.reporter = reporter;
    this.element = element;
    this.annotation = annotation;
    this.owner = ClassName.get(Compilation.ownerOf(element));
    this.source = sources.of(element);
    this.errorsBefore = reporter.errorCount();
    this.rules =
        new MethodRules(
            compilation, ExtensionEntry.providerOf(owner), owner.packageName(), reporter);
    rules.check(element);
    checkOtherAnnotations();
  }

  AnnotationMirror mirror() {
    return Objects.requireNonNull(Annotations.find(element, annotation));
  }

  @Nullable KnownOperator target(KnownOperators targets, String member, String name) {
    KnownOperator target =
        targets.find(name, advice -> report(member, ProblemKind.UNKNOWN_OPERATOR, name, advice));
    isUnresolved |= target == null;
    return target;
  }

  /** Reads the shapes of the parameters, which are the first of an operator's. */
  DeclaredShapes shapes(OperatorDraft operator) {
    return new ShapeReader(element, operator, List.of(), reporter).readParameters();
  }

  /** Reports at a member of the annotation. */
  void report(String member, ProblemKind mistake, Object... details) {
    reporter.print(element, annotation, member, mistake, mistake.message(details));
  }

  void reportAt(Element part, ProblemKind mistake, Object... details) {
    reporter.report(part, mistake, details);
  }

  /** The type of a parameter, or of the method's result; null if it has no schema type. */
  @Nullable JavaType typeOf(Element part) {
    TypeMirror mirror =
        part instanceof ExecutableElement method ? method.getReturnType() : part.asType();
    JavaType type = TypeReader.read(mirror, Nullness.of(part, mirror));
    TypeElement named = TypeReader.elementOf(mirror);
    if (type != null
        && named != null
        && (type.kind() == JavaKind.ENUM || type.kind() == JavaKind.RECORD)) {
      rules.checkReach(named, part);
    }
    return type;
  }

  /** The member, unless something was wrong with the method. */
  Optional<Extension.Member> finish(
      ExtensionEntry.Kind kind,
      String operator,
      String subject,
      ClassName type,
      List<String> names,
      List<JavaType> parameters) {
    if (isUnresolved || reporter.errorCount() > errorsBefore) {
      return Optional.empty();
    }
    String method = element.getSimpleName().toString();
    Set<String> lints = Kernels.lintsOfCall(compilation.elements(), element, source);
    ExtensionEntry contribution =
        new ExtensionEntry(
            kind,
            operator,
            subject,
            owner.canonicalName() + "#" + method,
            source.file(),
            source.line(),
            Annotations.isForRemoval(compilation.elements(), element));
    return Optional.of(
        new Extension.Member(
            contribution,
            owner,
            method,
            type,
            names,
            parameters,
            element.getReturnType().getKind() == TypeKind.VOID,
            lints));
  }

  /** Whether a Java type stands for a schema's type. A length is the schema's own affair. */
  static boolean standsFor(@Nullable JavaType java, Type type, boolean isOptional) {
    if (java == null || java.kind() == JavaKind.RECORD || java.kind() == JavaKind.VOID) {
      return false;
    }
    Type own = java.schemaType(0);
    return own.kind() == type.kind()
        && own.isList() == type.isList()
        && own.isElementOptional() == type.isElementOptional()
        && own.isOptional() == isOptional;
  }

  /** Marks that only repeat the schema do no harm, so a declaration can be copied. */
  private void checkOtherAnnotations() {
    for (Class<? extends Annotation> other :
        List.of(
            Op.class,
            Overload.class,
            Formerly.class,
            Composite.class,
            Tags.class,
            Shape.class,
            Pointwise.class)) {
      reporter.refuse(
          element,
          other,
          "only an @Op method declares an operator, and it is no @" + annotation.getSimpleName());
    }
    for (VariableElement parameter : element.getParameters()) {
      reporter.refuse(parameter, ArgumentTags.class, "the operator's own declaration has the tags");
      if (annotation != ReplacedBy.class) {
        reporter.refuse(parameter, Shape.class, "the operator's own declaration has the shapes");
      }
      reporter.refuse(parameter, Default.class, "the operator's own declaration has the defaults");
      if (annotation != Derivative.class) {
        reporter.refuse(parameter, ShapeOnly.class, "the method is no @Derivative");
      }
    }
  }
}
