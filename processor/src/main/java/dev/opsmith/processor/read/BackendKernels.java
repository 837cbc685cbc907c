package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Extension;
import dev.opsmith.processor.model.ExtensionEntry;
import dev.opsmith.processor.model.KnownOperator;
import dev.opsmith.processor.model.RuntimeClasses;
import java.util.Optional;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads a {@code @Kernel} method, and holds it to its operator's schema. */
final class BackendKernels {
  private BackendKernels() {}

  static Optional<Extension.Member> read(ExtensionMethod method, KnownOperators targets) {
    KnownOperator target =
        method.target(targets, "value", Annotations.text(method.mirror(), "value"));
    TypeElement backend = backend(method);
    if (target == null || backend == null) {
      return Optional.empty();
    }
    String name = target.name();
    ClassName type = ClassName.get(backend);
    if (type.equals(RuntimeClasses.CPU) && !targets.isOwn(name)) {
      method.report(
          "backend",
          ProblemKind.INVALID_BACKEND,
          "Cpu",
          "only the library that declares "
              + name
              + " may give it a CPU kernel. Declare an operator of your own");
    } else if (type.equals(RuntimeClasses.CPU) && !target.composite()) {
      method.report("backend", ProblemKind.DUPLICATE_KERNEL, name, "Cpu", "its @Op method");
    } else if (type.equals(RuntimeClasses.BACKEND) && target.composite()) {
      method.report(
          "backend", ProblemKind.DUPLICATE_KERNEL, name, "every backend", "its @Composite method");
    }
    Signature signature = Signature.check(method, target, ProblemKind.KERNEL_MISMATCH);
    return method.finish(
        ExtensionEntry.Kind.KERNEL,
        name,
        type.canonicalName(),
        type,
        signature.names(),
        signature.parameters());
  }

  /** Whether a class implements {@code Backend}, and can have instances. */
  static boolean isBackend(TypeElement type) {
    return !type.getModifiers().contains(Modifier.ABSTRACT)
        && !type.getKind().isInterface()
        && TypeReader.isSubtype(type, RuntimeClasses.BACKEND);
  }

  private static @Nullable TypeElement backend(ExtensionMethod method) {
    AnnotationValue value = Annotations.value(method.mirror(), "backend");
    if (value == null
        || !(value.getValue() instanceof TypeMirror mirror)
        || mirror.getKind() == TypeKind.ERROR) {
      return null; // The compiler reports it.
    }
    TypeElement backend = TypeReader.elementOf(mirror);
    if (backend == null
        || !(isBackend(backend) || ClassName.get(backend).equals(RuntimeClasses.BACKEND))) {
      method.report(
          "backend",
          ProblemKind.INVALID_BACKEND,
          TypeReader.display(mirror),
          "name a concrete class that implements dev.opsmith.Backend, or Backend itself for a portable kernel");
      return null;
    }
    method.rules.checkReach(backend, method.element);
    return backend;
  }
}
