package dev.opsmith.declaration;

import dev.opsmith.schema.Type;
import java.util.Map;
import java.util.Optional;

/** The Java type that a skeleton gives each schema type: the widest, where there is a choice. */
public final class JavaTypes {
  private static final Map<String, String> BOXES =
      Map.of("long", "Long", "double", "Double", "boolean", "Boolean");

  private JavaTypes() {}

  /** The type as source, with simple names; empty if there is none. */
  public static Optional<String> of(Type type) {
    String element = element(type.kind());
    String nullable = type.isOptional() ? "@Nullable " : "";
    if (!type.isList()) {
      return element.isEmpty()
          ? Optional.empty()
          : Optional.of(
              nullable + (type.isOptional() ? BOXES.getOrDefault(element, element) : element));
    }
    if (BOXES.containsKey(element) && !type.isElementOptional()) {
      return Optional.of(element + (type.isOptional() ? " @Nullable []" : "[]"));
    }
    boolean isListed =
        type.kind() == Type.Kind.TENSOR
            || (type.kind() == Type.Kind.SCALAR && !type.isElementOptional());
    return isListed && type.length().isEmpty()
        ? Optional.of(
            nullable + "List<" + (type.isElementOptional() ? "@Nullable " : "") + element + ">")
        : Optional.empty();
  }

  /** What is left of a type that has a Java type when javac compares signatures. */
  public static String erasure(Type type) {
    return of(type).orElseThrow().replaceAll("<.*>|@Nullable| ", "");
  }

  private static String element(Type.Kind kind) {
    return switch (kind) {
      case INT -> "long";
      case FLOAT -> "double";
      case BOOL -> "boolean";
      case STRING -> "String";
      case SCALAR_TYPE -> "DType";
      case TENSOR, SCALAR, LAYOUT, MEMORY_FORMAT, DEVICE, GENERATOR -> kind.toString();
      default -> "";
    };
  }
}
