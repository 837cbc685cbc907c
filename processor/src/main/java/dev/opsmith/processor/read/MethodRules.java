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
  private final String kernelPackage;
  private final Reporter reporter;

  /** Whether a method that passed so far can only be called from {@link #kernelPackage}. */
  private boolean isHidden;

  /**
   * Takes the class that makes the call, and the package in which it can have a helper generated.
   */
  MethodRules(Compilation compilation, ClassName facade, String kernelPackage, Reporter reporter) {
    this.kernelPackage = kernelPackage;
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
      checkCallable(Compilation.ownerOf(method), method);
    } else {
      checkCallable(method, method);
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

  boolean isHidden() {
    return isHidden;
  }

  /**
   * Reports at {@code site} if neither the facade nor a helper beside the kernel can call a method.
   */
  void checkCallable(Element target, Element site) {
    String pkg = compilation.packageOf(target);
    isHidden |=
        pkg.equals(kernelPackage)
            && !pkg.isEmpty()
            && !pkg.equals(facade.packageName())
            && !Compilation.isPublic(target);
    checkReach(target, site, isHidden ? kernelPackage : facade.packageName());
  }

  /** Reports at {@code site} if the facade cannot name a type. */
  void checkReach(Element target, Element site) {
    checkReach(target, site, facade.packageName());
  }

  private void checkReach(Element target, Element site, String from) {
    String pkg = compilation.packageOf(target);
    boolean isLocal = pkg.equals(from);
    for (Element part = target;
        part instanceof TypeElement || part instanceof ExecutableElement;
        part = part.getEnclosingElement()) {
      String advice;
      if (!isLocal && pkg.isEmpty()) {
        advice = "Move it out of the unnamed package.";
      } else if (!isLocal && !part.getModifiers().contains(Modifier.PUBLIC)) {
        advice =
            "Make " + part.getSimpleName() + " public, or move it to the package " + from + ".";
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
