package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.declaration.ProblemKind;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** What a method must be for generated code to call it. */
final class MethodRules {
  private static final Set<String> UNCHECKED =
      Set.of("java.lang.RuntimeException", "java.lang.Error");

  private final Compilation compilation;
  private final ClassName facade;
  private final Reporter reporter;

  MethodRules(Compilation compilation, ClassName facade, Reporter reporter) {
    this.compilation = compilation;
    this.facade = facade;
    this.reporter = reporter;
  }

  void check(ExecutableElement method) {
    if (!method.getModifiers().contains(Modifier.STATIC)) {
      reporter.report(method, ProblemKind.NOT_STATIC, method.getSimpleName());
    }
    if (method.getModifiers().contains(Modifier.PRIVATE)) {
      reporter.report(method, ProblemKind.PRIVATE_KERNEL, method.getSimpleName());
      checkReach(Compilation.ownerOf(method), method);
    } else {
      checkReach(method, method);
    }
    if (!method.getTypeParameters().isEmpty()) {
      reporter.report(
          method,
          ProblemKind.GENERIC_KERNEL,
          method.getTypeParameters().stream().map(Element::getSimpleName).toList());
    }
    for (TypeMirror thrown : method.getThrownTypes()) {
      if (isChecked(thrown)) {
        reporter.report(method, ProblemKind.CHECKED_EXCEPTION, TypeReader.display(thrown));
      }
    }
  }

  /** Reports at {@code site} if the facade cannot name {@code target}, a method or a type. */
  void checkReach(Element target, Element site) {
    String pkg = compilation.packageOf(target);
    boolean isLocal = pkg.equals(facade.packageName());
    for (Element part = target;
        part instanceof TypeElement || part instanceof ExecutableElement;
        part = part.getEnclosingElement()) {
      String advice;
      if (!isLocal && pkg.isEmpty()) {
        advice = "Move it out of the unnamed package.";
      } else if (!isLocal && !part.getModifiers().contains(Modifier.PUBLIC)) {
        advice = "Make " + part.getSimpleName() + " public, or move it to the facade's package.";
      } else if (part.getModifiers().contains(Modifier.PRIVATE)) {
        advice = "Remove 'private' from " + part.getSimpleName() + ".";
      } else {
        continue;
      }
      reporter.report(site, ProblemKind.UNREACHABLE, facade, part.getSimpleName(), advice);
      return;
    }
  }

  /** An unresolved class is left for the compiler to report. */
  private static boolean isChecked(TypeMirror thrown) {
    TypeElement type = TypeReader.elementOf(thrown);
    if (type == null) {
      return thrown.getKind() == TypeKind.NONE;
    }
    return !UNCHECKED.contains(type.getQualifiedName().toString())
        && isChecked(type.getSuperclass());
  }
}
