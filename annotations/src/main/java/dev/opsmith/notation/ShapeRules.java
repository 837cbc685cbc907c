package dev.opsmith.notation;

import dev.opsmith.declaration.NamedConstant;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.schema.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Finds the mistakes in an operator's shapes that their syntax does not show. */
public final class ShapeRules {
  private static final List<String> DTYPES = NamedConstant.dtypeNames();

  /** A mistake, with the name or the operator in the shape that it is about. */
  public record Fault(String culprit, String reason) {}

  private final OperatorDraft draft;

  /** The names that have a value in every call. */
  private final Set<String> certain = new TreeSet<>();

  /** The names that only a list or an optional argument gives. */
  private final Set<String> uncertain = new HashSet<>();

  public ShapeRules(OperatorDraft draft, Map<String, ShapePattern> arguments) {
    this.draft = draft;
    for (OperatorDraft.Parameter parameter : draft.parameters()) {
      Type type = parameter.type();
      Set<String> names = type.isOptional() || type.isList() ? uncertain : certain;
      ShapePattern shape = arguments.get(parameter.name());
      if (shape != null) {
        names.addAll(shape.names());
      } else if (isInteger(type)) {
        names.add(parameter.name());
      }
    }
  }

  /** Returns whether a parameter of this type can be used as a size. */
  public static boolean isInteger(Type type) {
    return type.kind() == Type.Kind.INT && !type.isList();
  }

  /** Returns whether a shape's dtype is given by its own name, and not by a parameter's. */
  public static boolean isDtype(String name) {
    return DTYPES.contains(name);
  }

  public Optional<Fault> faultOfArgument(ShapePattern shape) {
    return shape.sizes().stream()
        .filter(Size.Arithmetic.class::isInstance)
        .findFirst()
        .map(
            size ->
                new Fault(
                    String.valueOf(((Size.Arithmetic) size).operator()),
                    "only a result may use arithmetic, as "
                        + size
                        + " does. Give the size a name, and check it in the kernel"))
        .or(() -> faultOfDtype(shape.dtype()));
  }

  /** Takes whether the operator is tagged as having a shape that depends on the data. */
  public Optional<Fault> faultOfResult(ShapePattern shape, boolean mayBeUnknown) {
    if (shape.hasUnknownSize() && !mayBeUnknown) {
      return Optional.of(
          new Fault(
              "_",
              "no parameter gives the size '_'. Name it, or tag the operator DATA_DEPENDENT_SHAPE"));
    }
    return shape.names().stream()
        .filter(name -> !certain.contains(name))
        .findFirst()
        .map(name -> new Fault(name, notGiven(name)))
        .or(() -> faultOfDtype(shape.dtype()));
  }

  private String notGiven(String name) {
    if (uncertain.contains(name)) {
      return "only a list or an optional parameter gives '%s', so some calls have none"
          .formatted(name);
    }
    return "no parameter gives '%s'. %s"
        .formatted(
            name,
            certain.isEmpty()
                ? "Use it in a parameter's @Shape"
                : "The parameters give " + String.join(", ", certain));
  }

  private Optional<Fault> faultOfDtype(String dtype) {
    boolean isKnown =
        dtype.isEmpty()
            || isDtype(dtype)
            || draft.parameters().stream()
                .anyMatch(each -> each.name().equals(dtype) && hasDtype(each.type()));
    return isKnown
        ? Optional.empty()
        : Optional.of(
            new Fault(
                dtype,
                "'%s' is no tensor or DType parameter, and none of %s"
                    .formatted(dtype, String.join(", ", DTYPES))));
  }

  private static boolean hasDtype(Type type) {
    return !type.isList()
        && (type.kind() == Type.Kind.TENSOR || type.kind() == Type.Kind.SCALAR_TYPE);
  }
}
