package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Formerly;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.declaration.KeepsVarargs;
import dev.opsmith.declaration.Lifecycle;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.declaration.OperatorTags;
import dev.opsmith.expression.PointwiseBodies.Role;
import dev.opsmith.listing.ListedBodies;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Completes a {@link Kernel} with what a method tells alike from source and from a class file. */
final class Kernels {
  private final Elements elements;

  private final PointwiseReader pointwise;
  private final References references;
  private final SharedParameterDocs parameterDocs;
  private final Reporter reporter;

  Kernels(
      Elements elements,
      PointwiseReader pointwise,
      References references,
      SharedParameterDocs parameterDocs,
      Reporter reporter) {
    this.parameterDocs = parameterDocs;
    this.reporter = reporter;
    this.references = references;
    this.pointwise = pointwise;
    this.elements = elements;
  }

  /**
   * Takes what the previous listing says of a pointwise method's bodies, if its class is not being
   * compiled.
   */
  Body bodyOf(ExecutableElement method, MethodRules rules, @Nullable ListedBodies earlier) {
    if (Annotations.has(method, Pointwise.class)) {
      return pointwise.read(method, rules, earlier);
    }
    return Annotations.has(method, Composite.class) ? new Body.Composite() : new Body.Cpu();
  }

  /** Whether a parameter of the method is an element, which stands for a tensor. */
  static boolean isElement(Body body, int parameter) {
    return body instanceof Body.Pointwise form
        && form.loop().roles().get(parameter) != Role.UNIFORM;
  }

  Kernel of(
      ExecutableElement method,
      MethodRules rules,
      OperatorDraft draft,
      Body body,
      List<Kernel.Parameter> parameters,
      JavaType result,
      Kernel.Source source) {
    ClassName owner = ClassName.get(Compilation.ownerOf(method));
    String name = method.getSimpleName().toString();
    String signature =
        method.getParameters().stream()
            .map(parameter -> TypeReader.display(parameter.asType()))
            .collect(Collectors.joining(", ", name + "(", ")"));
    Map<String, String> shared = parameterDocs.of(method);
    References.Resolved resolved =
        references.resolve(
            method, source.javadoc() + " " + String.join(" ", shared.values()), source.imports());
    Kernel.Varargs varargs =
        Annotations.has(method, KeepsVarargs.class)
            ? Kernel.Varargs.KEPT
            : method.isVarArgs() ? Kernel.Varargs.DECLARED : Kernel.Varargs.USUAL;
    OperatorTags tags = TagReader.of(method, draft);
    return new Kernel(
        owner,
        name,
        signature,
        References.linkTo(method),
        body,
        List.copyOf(parameters),
        result,
        new Kernel.Source(source.file(), source.line(), source.javadoc(), resolved.imports()),
        shared,
        resolved.references(),
        tags,
        new ShapeReader(method, draft, parameters, reporter).read(body, tags),
        lifecycle(method, draft),
        varargs,
        rules.isHidden(),
        lintsOfCall(elements, method, source));
  }

  private Lifecycle lifecycle(ExecutableElement method, OperatorDraft draft) {
    AnnotationMirror formerly = Annotations.find(method, Formerly.class);
    List<String> constantsForRemoval = new ArrayList<>();
    for (int i = 0; i < method.getParameters().size(); i++) {
      for (Element member :
          membersOfValue(TypeReader.elementOf(method.getParameters().get(i).asType()))) {
        if (member.getKind() == ElementKind.ENUM_CONSTANT
            && Annotations.isForRemoval(elements, member)) {
          constantsForRemoval.add(
              draft.parameters().get(i).name()
                  + "."
                  + member.getSimpleName().toString().toLowerCase(Locale.ROOT));
        }
      }
    }
    return new Lifecycle(
        formerly == null
            ? List.of()
            : Annotations.texts(formerly, "value").stream().distinct().toList(),
        Annotations.deprecationOf(elements, method),
        constantsForRemoval);
  }

  /** The warnings that generated code which calls this method has to suppress. */
  static Set<String> lintsOfCall(
      Elements elements, ExecutableElement method, Kernel.Source source) {
    Set<String> lints = new TreeSet<>();
    Annotations.addDeprecations(elements, method, lints);
    for (TypeElement used : TypeReader.classesUsedBy(method)) {
      Annotations.addDeprecations(elements, used, lints);
      membersOfValue(used).forEach(member -> Annotations.addDeprecations(elements, member, lints));
    }
    if (!source.file().equals(Sources.usualFile(ClassName.get(Compilation.ownerOf(method))))) {
      lints.add("auxiliaryclass");
    }
    return lints;
  }

  /** Generated code names an enum's constants, and a record's accessors and constructor. */
  private static List<? extends Element> membersOfValue(@Nullable TypeElement type) {
    return type != null
            && (type.getKind() == ElementKind.ENUM || type.getKind() == ElementKind.RECORD)
        ? type.getEnclosedElements()
        : List.of();
  }
}
