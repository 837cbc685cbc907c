package dev.opsmith.processor.read;

import dev.opsmith.annotation.ShapeOnly;
import dev.opsmith.declaration.Derivatives;
import dev.opsmith.declaration.JavaTypes;
import dev.opsmith.declaration.OperatorVariants;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Extension;
import dev.opsmith.processor.model.ExtensionEntry;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.KnownOperator;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Reads a {@code @Derivative} method, and holds it to its operator's schema. */
final class DerivativeFormulas {
  private static final Type TENSOR = Type.parse("Tensor");
  private static final Type OPTIONAL_TENSORS = Type.parse("Tensor?[]");

  private final ExtensionMethod method;
  private final KnownOperator target;
  private final String wrt;
  private final Map<String, Argument> arguments = new LinkedHashMap<>();

  private DerivativeFormulas(ExtensionMethod method, KnownOperator target) {
    this.method = method;
    this.target = target;
    this.wrt = Annotations.text(method.mirror(), "wrt");
    target.schema().arguments().stream()
        .filter(each -> !each.isOut())
        .forEach(each -> arguments.put(each.name(), each));
  }

  static Optional<Extension.Member> read(ExtensionMethod method, KnownOperators targets) {
    KnownOperator target = method.target(targets, "of", Annotations.text(method.mirror(), "of"));
    return target == null ? Optional.empty() : new DerivativeFormulas(method, target).member();
  }

  private Optional<Extension.Member> member() {
    checkSubject();
    List<String> names = new ArrayList<>();
    List<JavaType> types = new ArrayList<>();
    for (VariableElement parameter : method.element.getParameters()) {
      String name = Annotations.schemaName(parameter);
      boolean isShapeOnly = Annotations.has(parameter, ShapeOnly.class);
      JavaType type = method.typeOf(parameter);
      checkParameter(parameter, name, type);
      if (isShapeOnly
          && (name.equals(Derivatives.GRAD)
              || name.equals(Derivatives.GRADS)
              || !holdsTensors(type))) {
        method.reportAt(
            parameter,
            ProblemKind.MISPLACED_ANNOTATION,
            "ShapeOnly",
            "only a tensor that is saved has it");
      }
      names.add((isShapeOnly ? "~" : "") + name);
      types.add(type == null ? JavaType.TENSOR : type);
    }
    for (String name : arguments.keySet()) {
      boolean isSettled =
          names.contains(name + Derivatives.ARGUMENT)
              || names.contains("~" + name + Derivatives.ARGUMENT)
              || Annotations.texts(method.mirror(), "ignores").contains(name);
      if (Derivatives.isReserved(name) && names.contains(name) && !isSettled) {
        fault(
            method.element,
            "'%s' is not the operator's argument of that name. Take that as '%sArgument', or list it in 'ignores'"
                .formatted(name, name));
      }
    }
    if (!names.contains(Derivatives.GRAD) && !names.contains(Derivatives.GRADS)) {
      fault(
          method.element,
          "it does not take the result's gradient. Add the parameter 'Tensor grad'");
    }
    for (String ignored : Annotations.texts(method.mirror(), "ignores")) {
      if (!arguments.containsKey(ignored)) {
        method.report(
            "ignores",
            ProblemKind.INVALID_DERIVATIVE,
            target.schema().name(),
            unknown(ignored, arguments.keySet()));
      }
      names.add("-" + ignored);
    }
    return method.finish(
        ExtensionEntry.Kind.DERIVATIVE, target.schema().name(), wrt, method.owner, names, types);
  }

  private void checkSubject() {
    String name = target.schema().name();
    Argument argument = arguments.get(wrt);
    JavaType result = method.typeOf(method.element);
    if (argument == null) {
      method.report("wrt", ProblemKind.INVALID_DERIVATIVE, name, unknown(wrt, arguments.keySet()));
    } else if (argument.type().kind() != Type.Kind.TENSOR) {
      method.report(
          "wrt",
          ProblemKind.INVALID_DERIVATIVE,
          name,
          "'" + wrt + "' is " + argument.type() + ", and only tensors have gradients");
    } else if (!OperatorVariants.mapsTensors(target.schema())) {
      method.report("of", ProblemKind.INVALID_DERIVATIVE, name, "it gives no tensor");
    } else if (result == null
        || result.kind() == JavaKind.RECORD
        || !holdsTensors(result)
        || result.schemaType(0).isList() != argument.type().isList()) {
      fault(
          method.element,
          "it returns %s. Return %s"
              .formatted(
                  TypeReader.display(method.element.getReturnType()),
                  argument.type().isList() ? "List<Tensor>" : "Tensor"));
    }
  }

  private void checkParameter(VariableElement parameter, String name, @Nullable JavaType type) {
    Argument argument = arguments.get(Derivatives.argumentOf(name));
    String wanted;
    boolean fits;
    if (name.equals(Derivatives.GRAD)) {
      wanted = "Tensor";
      fits = ExtensionMethod.standsFor(type, TENSOR, false);
    } else if (name.equals(Derivatives.GRADS)) {
      wanted = "List<@Nullable Tensor>";
      fits = ExtensionMethod.standsFor(type, OPTIONAL_TENSORS, false);
    } else if (name.equals(Derivatives.RESULT)) {
      boolean writesList =
          target.schema().arguments().stream()
              .anyMatch(each -> each.type().isMutable() && each.type().isList());
      wanted =
          !target.result().equals("void")
              ? target.result()
              : writesList ? "java.util.List" : RuntimeClasses.TENSOR.canonicalName();
      fits = type != null && TypeReader.erasure(parameter.asType()).equals(wanted);
    } else if (argument != null) {
      wanted = JavaTypes.of(argument.type()).orElse("");
      // The formula only runs if its own argument is there.
      fits =
          ExtensionMethod.standsFor(type, argument.type(), argument.type().isOptional())
              || (argument.name().equals(wrt)
                  && ExtensionMethod.standsFor(type, argument.type(), false));
    } else {
      fault(
          parameter,
          unknown(
              name,
              Stream.concat(
                      Stream.of(Derivatives.GRAD, Derivatives.GRADS, Derivatives.RESULT),
                      arguments.keySet().stream())
                  .toList()));
      return;
    }
    if (!fits) {
      fault(
          parameter,
          "'" + name + "' is " + TypeReader.display(parameter.asType()) + ". Make it " + wanted);
    }
  }

  private void fault(Element part, String fault) {
    method.reportAt(part, ProblemKind.INVALID_DERIVATIVE, target.schema().name(), fault);
  }

  private static boolean holdsTensors(@Nullable JavaType type) {
    return type != null
        && Set.of(
                JavaKind.TENSOR,
                JavaKind.TENSOR_LIST,
                JavaKind.OPTIONAL_TENSOR_LIST,
                JavaKind.RECORD)
            .contains(type.kind());
  }

  private static String unknown(String name, Collection<String> known) {
    return "there is no '" + name + "'. Choose from " + String.join(", ", known);
  }
}
