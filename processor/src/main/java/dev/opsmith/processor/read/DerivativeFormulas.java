package dev.opsmith.processor.read;

import dev.opsmith.annotation.Derivative;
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
import dev.opsmith.schema.Return;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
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
  private final List<String> wrt;
  private final Map<String, Argument> arguments = new LinkedHashMap<>();

  private DerivativeFormulas(ExtensionMethod method, KnownOperator target) {
    this.method = method;
    this.target = target;
    this.wrt =
        Stream.of(Annotations.text(method.mirror(), "wrt").split(",", -1))
            .map(String::strip)
            .toList();
    target.schema().arguments().stream()
        .filter(each -> !each.isOut())
        .forEach(each -> arguments.put(each.name(), each));
  }

  /** Returns a member for each argument whose gradient the method gives. */
  static List<Extension.Member> read(ExtensionMethod method, KnownOperators targets) {
    KnownOperator target = method.target(targets, "of", Annotations.text(method.mirror(), "of"));
    return target == null ? List.of() : new DerivativeFormulas(method, target).members();
  }

  private List<Extension.Member> members() {
    if (wrt.stream().allMatch(this::checkSubject)) {
      checkResult();
    }
    List<String> names = new ArrayList<>();
    List<JavaType> types = new ArrayList<>();
    for (VariableElement parameter : method.element.getParameters()) {
      String name = marked(Annotations.schemaName(parameter));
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
    if (Objects.requireNonNull(method.element.getAnnotation(Derivative.class)).complex()) {
      names.add(Derivatives.COMPLEX_MARK);
    }
    if (wrt.size() > 1) {
      wrt.forEach(each -> names.add(Derivatives.JOINT_MARK + each));
    }
    return wrt.stream()
        .flatMap(
            each ->
                method
                    .finish(
                        ExtensionEntry.Kind.DERIVATIVE,
                        target.schema().name(),
                        each,
                        method.owner,
                        names,
                        types)
                    .stream())
        .toList();
  }

  /**
   * Returns the name that the run time knows a parameter by. An argument of the operator keeps its
   * own.
   */
  private String marked(String name) {
    if (arguments.containsKey(name)) {
      return name;
    } else if (name.equals(Derivatives.WANTED) && wrt.size() > 1) {
      return Derivatives.WANTED_MARK;
    }
    List<Return> returns = target.schema().returns();
    boolean hasParts =
        returns.size() > 1
            && returns.stream()
                .allMatch(
                    each ->
                        each.type().kind() == Type.Kind.TENSOR
                            && !each.type().isList()
                            && !each.type().isOptional());
    return IntStream.range(0, hasParts ? returns.size() : 0)
        .filter(i -> name.equals(Derivatives.RESULT + i))
        .mapToObj(i -> Derivatives.PART_MARK + i)
        .findFirst()
        .orElse(name);
  }

  /** Returns whether the argument can have a gradient. */
  private boolean checkSubject(String subject) {
    String name = target.schema().name();
    Argument argument = arguments.get(subject);

    if (argument == null) {
      method.report(
          "wrt", ProblemKind.INVALID_DERIVATIVE, name, unknown(subject, arguments.keySet()));
    } else if (argument.type().kind() != Type.Kind.TENSOR) {
      method.report(
          "wrt",
          ProblemKind.INVALID_DERIVATIVE,
          name,
          "'" + subject + "' is " + argument.type() + ", and only tensors have gradients");
    } else if (!OperatorVariants.mapsTensors(target.schema())) {
      method.report("of", ProblemKind.INVALID_DERIVATIVE, name, "it gives no tensor");
    } else if (wrt.size() > 1
        && (argument.type().isList() || Collections.frequency(wrt, subject) > 1)) {
      method.report(
          "wrt",
          ProblemKind.INVALID_DERIVATIVE,
          name,
          "'"
              + subject
              + "' is a list or is named twice. A formula for several arguments takes each tensor once");
    } else {
      return true;
    }
    return false;
  }

  private void checkResult() {
    JavaType result = method.typeOf(method.element);
    boolean isList =
        wrt.size() > 1 || Objects.requireNonNull(arguments.get(wrt.get(0))).type().isList();
    if (result == null
        || result.kind() == JavaKind.RECORD
        || !holdsTensors(result)
        || result.schemaType(0).isList() != isList) {
      fault(
          method.element,
          "it returns %s. Return %s"
              .formatted(
                  TypeReader.display(method.element.getReturnType()),
                  isList ? "List<Tensor>" : "Tensor"));
    }
  }

  private void checkParameter(VariableElement parameter, String name, @Nullable JavaType type) {
    Argument argument = arguments.get(Derivatives.argumentOf(name));
    String wanted;
    boolean fits;
    if (name.equals(Derivatives.WANTED_MARK)) {
      wanted = "boolean[]";
      fits = ExtensionMethod.standsFor(type, Type.parse("bool[]"), false);
    } else if (name.equals(Derivatives.GRAD) || name.startsWith(Derivatives.PART_MARK)) {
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
              || (wrt.equals(List.of(argument.name()))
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
          "'"
              + Annotations.schemaName(parameter)
              + "' is "
              + TypeReader.display(parameter.asType())
              + ". Make it "
              + wanted);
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
