package dev.opsmith.declaration;

import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Return;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import dev.opsmith.syntax.Names;
import java.util.List;

/** How the functional, in-place and out forms of an operator belong together. */
public final class OperatorVariants {
  private OperatorVariants() {}

  /** The operator name under which an overload's functional twin would be. */
  public static String functionalName(Schema form) {
    String name = form.operatorName();
    return Names.isInPlace(name) ? name.substring(0, name.length() - 1) : name;
  }

  /** Whether {@code form} writes to its arguments what {@code functional} returns. */
  public static boolean isFormOf(Schema form, Schema functional) {
    if (!functionalName(form).equals(functional.operatorName())) {
      return false;
    }
    long written = form.arguments().stream().filter(each -> each.type().isMutable()).count();
    boolean isForm =
        Names.isInPlace(form.operatorName()) || form.arguments().stream().anyMatch(Argument::isOut);
    return isForm
        && form.namespace().equals(functional.namespace())
        && functional.arguments().stream().noneMatch(each -> each.type().isMutable())
        && written == functional.returns().size()
        && inputs(form).equals(inputs(functional));
  }

  /**
   * Returns whether a form can be run by calling its functional overload and copying the results.
   *
   * @param areResultsAlike whether the two return the same Java type
   */
  public static boolean canDerive(Schema form, Schema functional, boolean areResultsAlike) {
    return isFormOf(form, functional)
        && (areResultsAlike || form.returns().isEmpty())
        && functional.returns().stream()
            .map(Return::type)
            .allMatch(
                type ->
                    type.kind() == Type.Kind.TENSOR
                        && type.alias().isEmpty()
                        && !type.isOptional()
                        && !type.isElementOptional());
  }

  /** Whether an overload takes and gives tensors, as one must that a gradient flows through. */
  public static boolean mapsTensors(Schema schema) {
    return schema.arguments().stream()
            .anyMatch(each -> each.type().kind() == Type.Kind.TENSOR && !each.isOut())
        && (schema.returns().stream().anyMatch(each -> each.type().kind() == Type.Kind.TENSOR)
            || schema.arguments().stream().anyMatch(each -> each.type().isMutable()));
  }

  /**
   * Whether an argument is a tensor, or names a device or a layout, and so bears on the backend.
   */
  public static boolean choosesBackend(Argument argument) {
    return switch (argument.type().kind()) {
      case TENSOR -> true;
      case DEVICE -> argument.name().equals("device");
      case LAYOUT -> argument.name().equals("layout");
      default -> false;
    };
  }

  private static List<String> inputs(Schema schema) {
    return schema.arguments().stream()
        .filter(argument -> !argument.isOut())
        .map(each -> each.type().plain() + " " + each.name() + "=" + each.defaultValue())
        .toList();
  }
}
