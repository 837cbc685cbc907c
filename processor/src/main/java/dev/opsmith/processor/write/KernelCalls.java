package dev.opsmith.processor.write;

import com.palantir.javapoet.CodeBlock;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.RuntimeClasses;
import java.util.ArrayList;
import java.util.List;

/** The call from a registry or a provider to a method, on what {@code KernelArguments} holds. */
final class KernelCalls {
  private KernelCalls() {}

  /** One case of a switch that yields the method's result. */
  static CodeBlock asCase(
      int index, CodeBlock method, List<JavaType> parameters, boolean isVoid, String arguments) {
    List<CodeBlock> values = new ArrayList<>();
    parameters.forEach(type -> values.add(argument(arguments, values.size(), type)));
    CodeBlock call = CodeBlock.of("$L($L)", method, CodeBlock.join(values, ",$W"));
    CodeBlock.Builder code = CodeBlock.builder();
    return isVoid
        ? code.beginControlFlow("case $L ->", index)
            .addStatement("$L", call)
            .addStatement("yield null")
            .endControlFlow()
            .build()
        : code.addStatement("case $L -> $L", index, call).build();
  }

  private static CodeBlock argument(String arguments, int position, JavaType type) {
    String accessor =
        switch (type.kind()) {
          case LONG -> "asLong";
          case INT -> "asInt";
          case DOUBLE -> "asDouble";
          case FLOAT -> "asFloat";
          case BOOLEAN -> "asBoolean";
          case INT_ARRAY -> "asInts";
          case FLOAT_ARRAY -> "asFloats";
          case TENSOR_LIST -> "asTensors";
          case OPTIONAL_TENSOR_LIST -> "asOptionalTensors";
          case SCALAR_LIST, SCALAR_ARRAY -> "asScalars";
          case ENUM -> "asEnum";
          default -> "get";
        };
    // JavaPoet's time goes by the placeholder, so only types have one.
    boolean takesClass = accessor.equals("get") || type.kind() == JavaKind.ENUM;
    String value = arguments + "." + accessor + "(" + position + (takesClass ? ", $T.class)" : ")");
    String orNull = type.nullable() ? arguments + ".isNone(" + position + ") ? null : " : "";
    if (type.kind() == JavaKind.SCALAR_ARRAY) {
      return CodeBlock.of(orNull + value + ".toArray(new $T[0])", RuntimeClasses.SCALAR);
    } else if (type.nullable() && type.name().isPrimitive()) {
      // Boxing by hand keeps the choice among Java overloads of the kernel exact.
      return CodeBlock.of(orNull + "$T.valueOf(" + value + ")", type.name().box());
    }
    return takesClass ? CodeBlock.of(orNull + value, type.name()) : CodeBlock.of(orNull + value);
  }
}
