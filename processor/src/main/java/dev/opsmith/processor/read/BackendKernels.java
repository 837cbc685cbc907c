package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.declaration.KernelText;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Extension;
import dev.opsmith.processor.model.ExtensionEntry;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.KnownOperator;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Return;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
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
    List<String> names =
        method.element.getParameters().stream().map(Annotations::schemaName).toList();
    List<JavaType> parameters = checkParameters(method, target, names);
    JavaType result = method.typeOf(method.element);
    List<Return> returns = target.schema().returns();
    boolean isSingle = result != null && result.kind() != JavaKind.RECORD && returns.size() == 1;
    if (result == null
        || !TypeReader.erasure(method.element.getReturnType()).equals(target.result())
        || (isSingle
            && !ExtensionMethod.standsFor(
                result, returns.get(0).type(), returns.get(0).type().isOptional()))) {
      mismatch(
          method,
          method.element,
          target,
          "it returns " + TypeReader.display(method.element.getReturnType()));
    }
    return method.finish(
        ExtensionEntry.Kind.KERNEL, name, type.canonicalName(), type, names, parameters);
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

  /** The schema's arguments in order, less any with defaults at the end of the inputs. */
  private static List<JavaType> checkParameters(
      ExtensionMethod method, KnownOperator target, List<String> names) {
    List<Argument> expected = new ArrayList<>(target.schema().arguments());
    int inputs = (int) expected.stream().filter(argument -> !argument.isOut()).count();
    while (expected.size() > names.size()
        && inputs > 0
        && expected.get(inputs - 1).defaultValue().isPresent()) {
      expected.remove(--inputs);
    }
    List<JavaType> types = new ArrayList<>();
    if (expected.size() != names.size()) {
      mismatch(method, method.element, target, "it has " + names.size() + " parameters");
      return types;
    }
    for (Argument argument : expected) {
      VariableElement parameter = method.element.getParameters().get(types.size());
      JavaType type = method.typeOf(parameter);
      if (!names.get(types.size()).equals(argument.name())) {
        mismatch(
            method,
            parameter,
            target,
            "'%s' stands where the schema has '%s'"
                .formatted(names.get(types.size()), argument.name()));
      } else if (!ExtensionMethod.standsFor(type, argument.type(), argument.type().isOptional())) {
        mismatch(
            method,
            parameter,
            target,
            "'%s' is %s, and the schema has %s"
                .formatted(
                    argument.name(),
                    TypeReader.display(parameter.asType()),
                    argument.type().plain()));
      }
      types.add(type == null ? JavaType.TENSOR : type);
    }
    return types;
  }

  private static void mismatch(
      ExtensionMethod method, Element part, KnownOperator target, String fault) {
    method.reportAt(
        part,
        ProblemKind.KERNEL_MISMATCH,
        target.schema().name(),
        fault,
        KernelText.signature(target.schema(), target.result().replaceFirst(".*\\.", "")));
  }
}
