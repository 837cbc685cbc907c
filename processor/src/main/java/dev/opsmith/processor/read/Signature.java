package dev.opsmith.processor.read;

import dev.opsmith.declaration.KernelText;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.KnownOperator;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Return;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;

/**
 * The parameters of a method that repeats an operator's signature, as a kernel and a pattern do.
 */
record Signature(List<String> names, List<JavaType> parameters) {
  /**
   * Reads a method's signature, and reports each difference from the schema as a problem of this
   * kind.
   */
  static Signature check(ExtensionMethod method, KnownOperator target, ProblemKind kind) {
    List<String> names =
        method.element.getParameters().stream().map(Annotations::schemaName).toList();
    List<JavaType> parameters = checkParameters(method, target, names, kind);
    JavaType result = method.typeOf(method.element);
    List<Return> returns = target.schema().returns();
    boolean isSingle = result != null && result.kind() != JavaKind.RECORD && returns.size() == 1;
    if (result == null
        || !TypeReader.erasure(method.element.getReturnType()).equals(target.result())
        || (isSingle
            && !ExtensionMethod.standsFor(
                result, returns.get(0).type(), returns.get(0).type().isOptional()))) {
      mismatch(
          kind,
          method,
          method.element,
          target,
          "it returns " + TypeReader.display(method.element.getReturnType()));
    }
    return new Signature(names, parameters);
  }

  /** The schema's arguments in order, less any with defaults at the end of the inputs. */
  private static List<JavaType> checkParameters(
      ExtensionMethod method, KnownOperator target, List<String> names, ProblemKind kind) {
    List<Argument> expected = new ArrayList<>(target.schema().arguments());
    int inputs = (int) expected.stream().filter(argument -> !argument.isOut()).count();
    while (expected.size() > names.size()
        && inputs > 0
        && expected.get(inputs - 1).defaultValue().isPresent()) {
      expected.remove(--inputs);
    }
    List<JavaType> types = new ArrayList<>();
    if (expected.size() != names.size()) {
      mismatch(kind, method, method.element, target, "it has " + names.size() + " parameters");
      return types;
    }
    for (Argument argument : expected) {
      VariableElement parameter = method.element.getParameters().get(types.size());
      JavaType type = method.typeOf(parameter);
      if (!names.get(types.size()).equals(argument.name())) {
        mismatch(
            kind,
            method,
            parameter,
            target,
            "'%s' stands where the schema has '%s'"
                .formatted(names.get(types.size()), argument.name()));
      } else if (!ExtensionMethod.standsFor(type, argument.type(), argument.type().isOptional())) {
        mismatch(
            kind,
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
      ProblemKind kind, ExtensionMethod method, Element part, KnownOperator target, String fault) {
    method.reportAt(
        part,
        kind,
        target.schema().name(),
        fault,
        KernelText.signature(target.schema(), target.result().replaceFirst(".*\\.", "")));
  }
}
