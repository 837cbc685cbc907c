package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Extension;
import dev.opsmith.processor.model.ExtensionEntry;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.RuntimeClasses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/** Reads the {@code @Intercept} methods of one class. */
final class ClassInterceptors {
  private static final String ALL = "every operator";

  private final TypeElement owner;
  private final KnownOperators targets;
  private final Map<String, String> methodsByOperator = new HashMap<>();

  ClassInterceptors(TypeElement owner, KnownOperators targets) {
    this.owner = owner;
    this.targets = targets;
  }

  Optional<Extension.Member> read(ExtensionMethod method) {
    ExecutableElement element = method.element;
    if (!TypeReader.isSubtype(owner, RuntimeClasses.TENSOR)) {
      method.reportAt(
          element,
          ProblemKind.INVALID_INTERCEPTOR,
          owner.getSimpleName()
              + " does not extend Tensor. To see every tensor's calls, use Interceptor.install");
    }
    if (element.getParameters().size() != 1
        || !TypeReader.erasure(element.getParameters().get(0).asType())
            .equals(RuntimeClasses.CALL.canonicalName())
        || element.getReturnType().getKind() == TypeKind.VOID) {
      method.reportAt(
          element,
          ProblemKind.INVALID_INTERCEPTOR,
          "write it as 'static Object " + element.getSimpleName() + "(Call call)'");
    }
    List<String> written = Annotations.texts(method.mirror(), "value");
    written.forEach(name -> method.target(targets, "value", name));
    List<String> operators = written.stream().map(targets::currentName).toList();
    for (String operator : operators.isEmpty() ? List.of(ALL) : operators) {
      String earlier = methodsByOperator.put(operator, element.getSimpleName().toString());
      if (earlier != null) {
        method.report(
            "value",
            ProblemKind.INVALID_INTERCEPTOR,
            "%s intercepts %s already, and their order would be open. Merge them"
                .formatted(earlier, operator));
      }
    }
    checkOverrides(method, operators);
    JavaType call = new JavaType(JavaKind.RECORD, RuntimeClasses.CALL, false, List.of());
    return method.finish(
        ExtensionEntry.Kind.INTERCEPTOR,
        "",
        String.join(" ", operators),
        method.owner,
        operators,
        List.of(call));
  }

  private void checkOverrides(ExtensionMethod method, List<String> operators) {
    Map<String, String> names = null;
    for (TypeElement above = TypeReader.elementOf(owner.getSuperclass());
        above != null
            && TypeReader.isSubtype(above, RuntimeClasses.TENSOR)
            && !ClassName.get(above).equals(RuntimeClasses.TENSOR);
        above = TypeReader.elementOf(above.getSuperclass())) {
      names = names == null ? targets.namesByStub("aten") : names;
      for (ExecutableElement inherited : ElementFilter.methodsIn(above.getEnclosedElements())) {
        String stub =
            Stream.concat(
                    Stream.of(RuntimeClasses.TENSOR.canonicalName()),
                    inherited.getParameters().stream()
                        .map(each -> TypeReader.erasure(each.asType())))
                .collect(Collectors.joining(",", inherited.getSimpleName() + "(", ")"));
        String operator = names.get(stub);
        if (operator != null
            && overrides(inherited)
            && (operators.isEmpty() || operators.contains(operator))) {
          method.report(
              "value",
              ProblemKind.INTERCEPTED_OVERRIDE,
              above.getSimpleName() + "." + inherited.getSimpleName(),
              operator);
        }
      }
    }
  }

  /** Only the stubs that take {@code self} first are methods of Tensor. */
  private boolean overrides(ExecutableElement inherited) {
    for (TypeElement above = owner;
        above != null;
        above = TypeReader.elementOf(above.getSuperclass())) {
      if (ClassName.get(above).equals(RuntimeClasses.TENSOR_METHODS)) {
        return !inherited.getModifiers().contains(Modifier.STATIC)
            && ElementFilter.methodsIn(above.getEnclosedElements()).stream()
                .anyMatch(each -> each.getSimpleName().equals(inherited.getSimpleName()));
      }
    }
    return false;
  }
}
