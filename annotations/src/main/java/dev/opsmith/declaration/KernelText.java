package dev.opsmith.declaration;

import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import dev.opsmith.syntax.Names;
import java.util.stream.Collectors;

/** The {@code @Kernel} method that a backend would write for a schema, for messages. */
public final class KernelText {
  private KernelText() {}

  public static String annotation(Schema schema, String backend) {
    return "@Kernel(value = \"" + schema.name() + "\", backend = " + backend + ".class)";
  }

  /**
   * Takes the simple name of the stub's result, boxed or not, with or without its type arguments.
   */
  public static String signature(Schema schema, String result) {
    String parameters =
        schema.arguments().stream().map(KernelText::parameter).collect(Collectors.joining(", "));
    return "static %s %s(%s)"
        .formatted(
            result(schema, result),
            StubNames.of(schema).orElse(Names.camelCase(schema.operatorName())),
            parameters);
  }

  public static String parameter(Argument argument) {
    String camel = Names.camelCase(argument.name());
    String variable = StubNames.isJavaKeyword(camel) ? camel + "_" : camel;
    String name =
        Names.snakeCase(variable).equals(argument.name())
            ? ""
            : "@Name(\"" + argument.name() + "\") ";
    return name + JavaTypes.of(argument.type()).orElse(argument.type().toString()) + " " + variable;
  }

  public static String result(Schema schema, String result) {
    if (schema.returns().isEmpty()) {
      return "void";
    }
    Type type = schema.returns().get(0).type();
    String widest = JavaTypes.of(type).orElse(result);
    return switch (result) {
      case "List" -> widest;
      case "Long", "Double", "Boolean" -> widest;
      case "Integer" -> type.isOptional() ? "@Nullable Integer" : "int";
      case "Float" -> type.isOptional() ? "@Nullable Float" : "float";
      default ->
          schema.returns().size() == 1 && type.isOptional() && !type.isList()
              ? "@Nullable " + result
              : result;
    };
  }
}
