package dev.opsmith.processor.read;

import dev.opsmith.processor.model.RuntimeClasses;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;

/** Says which type to use in place of one that has no schema type. */
final class TypeAdvice {
  private static final String ALL =
      "Use Tensor, List<Tensor>, long, int, double, float, boolean, an array of those primitives,"
          + " String, an enum, Scalar, List<Scalar>, DType, Layout, MemoryFormat, Device or Generator;"
          + " a result may also be void or a record of these.";

  private TypeAdvice() {}

  static String of(TypeMirror type, Nullness nullness) {
    String name = TypeReader.display(type);
    TypeElement element = TypeReader.elementOf(type);
    List<? extends TypeMirror> arguments = TypeReader.arguments(type);
    if (type instanceof ArrayType array) {
      return forSequence(array.getComponentType());
    }
    if (name.equals("List<Scalar>") && nullness.ofElements()) {
      return "Only a list of tensors can hold nulls. Use List<Scalar>.";
    }
    if (name.startsWith("Optional")) {
      return "Take the value itself, and mark it @Nullable.";
    }
    if (name.matches("(Iterable|Collection|\\w*List|\\w*Set)(<.*)?")) {
      return arguments.size() == 1
          ? forSequence(arguments.get(0))
          : "Say what it holds: List<Tensor> or List<Scalar>.";
    }
    if (element != null && element.getKind() == ElementKind.ENUM) {
      return "A schema names an enum's constants in either case, so rename those that differ only in case.";
    }
    if (element != null && element.getKind() == ElementKind.RECORD) {
      return "A record can only be a whole result, with at least one component, no type parameters and no @Nullable on itself.";
    }
    if (isTensor(type)) {
      return "Use Tensor: a kernel is given plain tensors.";
    }
    return switch (name) {
      case "long", "int", "double", "float", "boolean" ->
          "A primitive cannot be null: use its box.";
      case "Long", "Integer", "Double", "Float", "Boolean" ->
          "Use " + primitive(name) + ", or mark it @Nullable.";
      case "byte", "short", "Byte", "Short", "BigInteger" ->
          nullness.ofValue() ? "Use Long or Integer." : "Use long or int.";
      case "char", "Character", "CharSequence" -> "Use String.";
      case "Number", "BigDecimal" -> "Use Scalar; the stub then takes any Number.";
      case "Random", "RandomGenerator", "SplittableRandom" -> "Use Generator.";
      default -> ALL;
    };
  }

  private static String forSequence(TypeMirror elementType) {
    String name = TypeReader.display(elementType).replace("? extends ", "");
    return switch (name) {
      case "Long", "Integer", "Double", "Float", "Boolean" -> "Use " + primitive(name) + "[].";
      case "byte", "short", "Byte", "Short" -> "Use long[] or int[].";
      case "Scalar", "Number" -> "Use List<Scalar>.";
      default -> name.equals("Tensor") || isTensor(elementType) ? "Use List<Tensor>." : ALL;
    };
  }

  private static String primitive(String box) {
    return box.equals("Integer") ? "int" : box.toLowerCase(Locale.ROOT);
  }

  private static boolean isTensor(TypeMirror type) {
    TypeElement element = TypeReader.elementOf(type);
    return element != null
        && (element.getQualifiedName().contentEquals(RuntimeClasses.TENSOR.canonicalName())
            || isTensor(element.getSuperclass()));
  }
}
