package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.declaration.KeepsVarargs;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.Kernel;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.util.Elements;

/** Completes a {@link Kernel} with what a method tells alike from source and from a class file. */
final class Kernels {
  private final Elements elements;

  private final PointwiseReader pointwise;

  Kernels(Elements elements, PointwiseReader pointwise) {
    this.pointwise = pointwise;
    this.elements = elements;
  }

  Body bodyOf(ExecutableElement method, MethodRules rules) {
    if (Annotations.has(method, Pointwise.class)) {
      return new Body.Pointwise(Body.Form.FUNCTIONAL, pointwise.read(method, rules));
    }
    return Annotations.has(method, Composite.class) ? new Body.Composite() : new Body.Cpu();
  }

  /** Whether a parameter of the method is an element, which stands for a tensor. */
  static boolean isElement(Body body, int parameter) {
    return body instanceof Body.Pointwise form
        && form.loop().roles().get(parameter) != Body.Role.UNIFORM;
  }

  Kernel of(
      ExecutableElement method,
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
    String link =
        method.getParameters().stream()
            .map(parameter -> TypeReader.erasure(parameter.asType()))
            .collect(Collectors.joining(", ", owner.canonicalName() + "#" + name + "(", ")"));
    return new Kernel(
        owner,
        name,
        signature,
        link,
        body,
        List.copyOf(parameters),
        result,
        source,
        TagReader.of(method, draft),
        Annotations.has(method, KeepsVarargs.class),
        elements.isDeprecated(method),
        lintsOfCall(elements, method, source));
  }

  /** The warnings that generated code which calls this method has to suppress. */
  static Set<String> lintsOfCall(
      Elements elements, ExecutableElement method, Kernel.Source source) {
    Set<String> lints = new TreeSet<>();
    Annotations.addDeprecations(elements, method, lints);
    TypeReader.classesUsedBy(method)
        .forEach(used -> Annotations.addDeprecations(elements, used, lints));
    if (!source.file().equals(Sources.usualFile(ClassName.get(Compilation.ownerOf(method))))) {
      lints.add("auxiliaryclass");
    }
    return lints;
  }
}
