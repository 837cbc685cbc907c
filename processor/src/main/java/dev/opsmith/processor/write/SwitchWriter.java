package dev.opsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.opsmith.processor.model.RuntimeClasses;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Methods that switch on an index. Many cases are spread over nested classes, each loaded when one
 * of its cases is used.
 */
final class SwitchWriter {
  /**
   * This many arguments keep a method far below the class file's limit, and as a rule the JIT's.
   */
  private static final int ARGUMENTS_PER_PART = 1024;

  private static final int MOST_CASES_PER_PART = 64;

  /**
   * One method, whose first parameter is the index.
   *
   * @param cases the case for an index, or an empty block
   * @param otherwise the result where there is no case; null to throw
   */
  record Lookup(
      String name,
      TypeName result,
      List<ParameterSpec> parameters,
      IntFunction<CodeBlock> cases,
      @Nullable CodeBlock otherwise) {}

  private SwitchWriter() {}

  static int casesPerPart(int mostParameters) {
    return Math.max(1, Math.min(MOST_CASES_PER_PART, ARGUMENTS_PER_PART / (mostParameters + 1)));
  }

  static void add(
      TypeSpec.Builder type,
      ClassName owner,
      VariableNames variables,
      int count,
      int perPart,
      List<Lookup> lookups) {
    if (count <= perPart) {
      lookups.forEach(
          lookup -> type.addMethod(override(method(lookup, "", cases(lookup, 0, count)))));
      return;
    }
    List<CodeBlock.Builder> toParts = lookups.stream().map(lookup -> CodeBlock.builder()).toList();
    for (int part = 0; part * perPart < count; part++) {
      ClassName name = owner.nestedClass(variables.name("Part" + part));
      TypeSpec.Builder nested =
          TypeSpec.classBuilder(name)
              .addAnnotation(RuntimeClasses.GENERATED)
              .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL);
      for (int i = 0; i < lookups.size(); i++) {
        Lookup lookup = lookups.get(i);
        CodeBlock cases = cases(lookup, part * perPart, Math.min((part + 1) * perPart, count));
        if (!cases.isEmpty()) {
          nested.addMethod(
              method(lookup, "", cases).addModifiers(Modifier.PRIVATE, Modifier.STATIC).build());
          String arguments =
              lookup.parameters().stream()
                  .map(ParameterSpec::name)
                  .collect(Collectors.joining(", "));
          toParts.get(i).addStatement("case $L -> $T.$L($L)", part, name, lookup.name(), arguments);
        }
      }
      type.addType(nested.build());
    }
    for (int i = 0; i < lookups.size(); i++) {
      type.addMethod(override(method(lookups.get(i), " / " + perPart, toParts.get(i).build())));
    }
  }

  static MethodSpec constant(String name, TypeName type, Object value) {
    return override(MethodSpec.methodBuilder(name).returns(type).addStatement("return $L", value));
  }

  static MethodSpec override(MethodSpec.Builder method) {
    return method.addAnnotation(Override.class).addModifiers(Modifier.PUBLIC).build();
  }

  private static CodeBlock cases(Lookup lookup, int from, int to) {
    CodeBlock.Builder cases = CodeBlock.builder();
    IntStream.range(from, to).mapToObj(lookup.cases()).forEach(cases::add);
    return cases.build();
  }

  private static MethodSpec.Builder method(Lookup lookup, String divisor, CodeBlock cases) {
    String index = lookup.parameters().get(0).name();
    CodeBlock refuse = CodeBlock.of("throw new $T($L)", IndexOutOfBoundsException.class, index);
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(lookup.name())
            .returns(lookup.result())
            .addParameters(lookup.parameters());
    if (cases.isEmpty()) {
      return method.addStatement(
          "$L",
          lookup.otherwise() == null ? refuse : CodeBlock.of("return $L", lookup.otherwise()));
    }
    return method
        .addCode("return switch ($L) {\n$>", index + divisor)
        .addCode(cases)
        .addStatement("default -> $L", lookup.otherwise() == null ? refuse : lookup.otherwise())
        .addCode("$<};\n");
  }
}
