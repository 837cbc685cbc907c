package dev.opsmith.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.opsmith.processor.model.Core;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.Library;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/**
 * Writes the registry: a switch from an overload's index to its schema, and one to its kernel. A
 * large library's switches are spread over nested classes, each loaded when one of its operators is
 * used.
 */
public final class RegistryWriter {

  private static final int FORMAT = 1;

  /**
   * This many arguments keep a method far below the class file's limit, and as a rule the JIT's.
   */
  private static final int ARGUMENTS_PER_PART = 1024;

  private static final int MOST_OPERATORS_PER_PART = 64;

  private final Library library;
  private final MemberNames members;
  private final Variables variables;
  private final String index;
  private final String arguments;

  private RegistryWriter(Library library) {
    this.library = library;
    this.members = new MemberNames(library);
    this.variables = Variables.of(library);
    this.index = variables.name("index");
    this.arguments = variables.name("arguments");
  }

  public static JavaFile write(Library library) {
    return new RegistryWriter(library).file();
  }

  private JavaFile file() {
    ClassName name = library.name().registry();
    Set<String> lints = new HashSet<>(SourceFiles.classLints(library));
    library.operators().forEach(operator -> lints.addAll(operator.kernel().lints()));
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addJavadoc(
                "The registry of the namespace {@code $L}, for the run time.\n",
                library.name().namespace())
            .addAnnotation(Core.NULL_MARKED)
            .addAnnotations(SourceFiles.suppress(lints))
            .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
            .addSuperinterface(Core.LIBRARY)
            .addField(
                FieldSpec.builder(Core.ROUTE, members.route(), Modifier.STATIC, Modifier.FINAL)
                    .addJavadoc("The facade's way into the dispatcher.\n")
                    .initializer("new $T(new $T())", Core.ROUTE, name)
                    .build())
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addJavadoc("For the service loader.\n")
                    .addModifiers(Modifier.PUBLIC)
                    .build())
            .addMethod(constant("format", TypeName.INT, FORMAT))
            .addMethod(
                constant(
                    "namespace",
                    ClassName.get(String.class),
                    SourceFiles.literal(library.name().namespace())))
            .addMethod(constant("size", TypeName.INT, library.operators().size()));
    addSwitches(type);
    return SourceFiles.of(name, type);
  }

  private void addSwitches(TypeSpec.Builder type) {
    int count = library.operators().size();
    int widest =
        library.operators().stream()
            .mapToInt(operator -> operator.kernel().parameters().size())
            .max()
            .orElse(0);
    int perPart = Math.min(MOST_OPERATORS_PER_PART, ARGUMENTS_PER_PART / (widest + 1));
    if (count <= perPart) {
      type.addMethod(override(schemaMethod(index, schemaCases(0, count))));
      type.addMethod(override(invokeMethod(index, invokeCases(0, count))));
      return;
    }
    CodeBlock.Builder schemas = CodeBlock.builder();
    CodeBlock.Builder invocations = CodeBlock.builder();
    for (int part = 0; part * perPart < count; part++) {
      int from = part * perPart;
      int to = Math.min(from + perPart, count);
      ClassName name = library.name().registry().nestedClass(variables.name("Part" + part));
      schemas.addStatement("case $L -> $T.schema($L)", part, name, index);
      invocations.addStatement("case $L -> $T.invoke($L, $L)", part, name, index, arguments);
      type.addType(
          TypeSpec.classBuilder(name)
              .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
              .addMethod(
                  schemaMethod(index, schemaCases(from, to))
                      .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                      .build())
              .addMethod(
                  invokeMethod(index, invokeCases(from, to))
                      .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                      .build())
              .build());
    }
    type.addMethod(override(schemaMethod(index + " / " + perPart, schemas.build())));
    type.addMethod(override(invokeMethod(index + " / " + perPart, invocations.build())));
  }

  private CodeBlock schemaCases(int from, int to) {
    CodeBlock.Builder cases = CodeBlock.builder();
    for (int i = from; i < to; i++) {
      cases.addStatement(
          "case $L -> $L", i, SourceFiles.literal(library.operators().get(i).schema().toString()));
    }
    return cases.build();
  }

  private CodeBlock invokeCases(int from, int to) {
    CodeBlock.Builder cases = CodeBlock.builder();
    for (int i = from; i < to; i++) {
      Kernel kernel = library.operators().get(i).kernel();
      List<CodeBlock> values = new ArrayList<>();
      kernel
          .parameters()
          .forEach(parameter -> values.add(argument(values.size(), parameter.type())));
      CodeBlock call =
          CodeBlock.of("$L($L)", members.entryPoint(kernel), CodeBlock.join(values, ",$W"));
      if (kernel.result().kind() == JavaKind.VOID) {
        cases
            .beginControlFlow("case $L ->", i)
            .addStatement("$L", call)
            .addStatement("yield null")
            .endControlFlow();
      } else {
        cases.addStatement("case $L -> $L", i, call);
      }
    }
    return cases.build();
  }

  private CodeBlock argument(int position, JavaType type) {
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
          case SCALAR_LIST -> "asScalars";
          case ENUM -> "asEnum";
          default -> "get";
        };
    // JavaPoet's time goes by the placeholder, so only types have one.
    boolean takesClass = accessor.equals("get") || type.kind() == JavaKind.ENUM;
    String value = arguments + "." + accessor + "(" + position + (takesClass ? ", $T.class)" : ")");
    String orNull = type.nullable() ? arguments + ".isNone(" + position + ") ? null : " : "";
    if (type.nullable() && type.name().isPrimitive()) {
      // Boxing by hand keeps the choice among Java overloads of the kernel exact.
      return CodeBlock.of(orNull + "$T.valueOf(" + value + ")", type.name().box());
    }
    return takesClass ? CodeBlock.of(orNull + value, type.name()) : CodeBlock.of(orNull + value);
  }

  private MethodSpec.Builder schemaMethod(String selector, CodeBlock cases) {
    return MethodSpec.methodBuilder("schema")
        .returns(String.class)
        .addParameter(int.class, index)
        .addCode(choose(selector, cases));
  }

  private MethodSpec.Builder invokeMethod(String selector, CodeBlock cases) {
    return MethodSpec.methodBuilder("invoke")
        .returns(ClassName.OBJECT.annotated(AnnotationSpec.builder(Core.NULLABLE).build()))
        .addParameter(int.class, index)
        .addParameter(Core.KERNEL_ARGUMENTS, arguments)
        .addCode(choose(selector, cases));
  }

  private CodeBlock choose(String selector, CodeBlock cases) {
    CodeBlock refuse = CodeBlock.of("throw new $T($L)", IndexOutOfBoundsException.class, index);
    CodeBlock.Builder code = CodeBlock.builder();
    if (cases.isEmpty()) {
      return code.addStatement("$L", refuse).build();
    }
    return code.add("return switch ($L) {\n$>", selector)
        .add(cases)
        .addStatement("default -> $L", refuse)
        .add("$<};\n")
        .build();
  }

  private static MethodSpec constant(String name, TypeName type, Object value) {
    return override(MethodSpec.methodBuilder(name).returns(type).addStatement("return $L", value));
  }

  private static MethodSpec override(MethodSpec.Builder method) {
    return method.addAnnotation(Override.class).addModifiers(Modifier.PUBLIC).build();
  }
}
