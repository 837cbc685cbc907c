package dev.opsmith.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.Body.Role;
import dev.opsmith.processor.model.Core;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.Operator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/**
 * Writes one pointwise operator: an entry point for each form, and a loop for each dtype that calls
 * the body directly, so that the JIT sees one callee there.
 */
final class LoopWriter {
  private static final List<JavaKind> ELEMENTS =
      List.of(JavaKind.BOOLEAN, JavaKind.INT, JavaKind.LONG, JavaKind.FLOAT, JavaKind.DOUBLE);
  private static final Map<JavaKind, String> DTYPES =
      Map.of(
          JavaKind.BOOLEAN,
          "BOOL",
          JavaKind.INT,
          "INT32",
          JavaKind.LONG,
          "INT64",
          JavaKind.FLOAT,
          "FLOAT32",
          JavaKind.DOUBLE,
          "FLOAT64");
  private static final int FEWEST_FOR_VECTORS = 16;
  private static final TypeName DTYPE = JavaKind.DTYPE.typeName();

  private final List<Operator> forms;
  private final Kernel kernel;
  private final Body.Loop loop;
  private final ClassName name;
  private final List<JavaKind> computed;

  /**
   * For each of the method's parameters and then the result: its variable, and that of its offset.
   */
  private final List<String> names = new ArrayList<>();

  private final List<String> offsets = new ArrayList<>();
  private final String twin;
  private final String run;
  private final String index;
  private final String length;
  private final String done;

  LoopWriter(MemberNames members, List<Operator> forms) {
    this.forms = forms;
    this.kernel = forms.get(0).kernel();
    this.loop = ((Body.Pointwise) kernel.body()).loop();
    this.name = members.loop(loop);
    this.computed =
        ELEMENTS.stream().flatMap(element -> loop.computedAs(element).stream()).distinct().toList();
    Variables variables = new Variables(members.library(), List.of(kernel));
    this.twin = variables.name(name.simpleName() + "Twin");
    for (int i = 0; i <= loop.roles().size(); i++) {
      names.add(
          variables.name(i < loop.roles().size() ? kernel.parameters().get(i).name() : "out"));
    }
    names.forEach(each -> offsets.add(variables.name(each + "At")));
    this.run = variables.name("run");
    this.index = variables.name("i");
    this.length = variables.name("length");
    this.done = variables.name("done");
  }

  TypeSpec type() {
    Set<String> lints = new HashSet<>(kernel.lints());
    lints.addAll(loop.lints());
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addAnnotations(SourceFiles.suppress(lints))
            .addModifiers(Modifier.STATIC, Modifier.FINAL)
            .superclass(Core.POINTWISE_LOOP);
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder()
            .addModifiers(Modifier.PRIVATE)
            .addStatement("super($L)", loop.predicate());
    for (int i : positions(true)) {
      type.addField(declared(i), names.get(i), Modifier.PRIVATE, Modifier.FINAL);
      constructor
          .addParameter(declared(i), names.get(i))
          .addStatement("this.$1L = $1L", names.get(i));
    }
    type.addMethod(constructor.build());
    forms.forEach(form -> type.addMethod(entryPoint(form)));
    type.addMethod(computeIn()).addMethods(traits()).addMethod(dispatch());
    computed.forEach(element -> type.addMethod(scalarLoop(element)));
    List<MethodSpec> twins =
        computed.stream().filter(loop.vectorTypes()::contains).map(this::vectorLoop).toList();
    if (!twins.isEmpty()) {
      type.addType(
          TypeSpec.classBuilder(twin)
              .addJavadoc("Loaded only if the JVM has the Vector API.\n")
              .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
              .addMethods(twins)
              .build());
    }
    return type.build();
  }

  private MethodSpec entryPoint(Operator operator) {
    Body.Form form = ((Body.Pointwise) operator.kernel().body()).form();
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(MemberNames.methodName(form))
            .addModifiers(Modifier.STATIC)
            .returns(Core.TENSOR);
    for (int i = 0; i < operator.kernel().parameters().size(); i++) {
      method.addParameter(operator.kernel().parameters().get(i).type().declared(), names.get(i));
    }
    String call =
        switch (form) {
          case FUNCTIONAL -> "compute";
          case OUT -> "computeInto";
          case IN_PLACE -> "computeInPlace";
        };
    String out = form == Body.Form.OUT ? names.get(loop.roles().size()) + ", " : "";
    return method
        .addStatement(
            "return new $T($L).$L($L, $L)",
            name,
            join(positions(true)),
            call,
            SourceFiles.literal(operator.schema().name()),
            out + join(positions(false)))
        .build();
  }

  private MethodSpec computeIn() {
    CodeBlock.Builder code = CodeBlock.builder().add("return switch (promoted) {\n$>");
    for (JavaKind element : computed) {
      String cases =
          ELEMENTS.stream()
              .filter(each -> loop.computedAs(each).orElse(null) == element)
              .map(DTYPES::get)
              .collect(Collectors.joining(", "));
      code.addStatement("case $L -> $T.$L", cases, DTYPE, DTYPES.get(element));
    }
    return override("computeIn")
        .returns(DTYPE.annotated(AnnotationSpec.builder(Core.NULLABLE).build()))
        .addParameter(DTYPE, "promoted")
        .addCode(code.addStatement("default -> null").add("$<};\n").build())
        .build();
  }

  /** The overrides that most operators do not need. */
  private List<MethodSpec> traits() {
    List<MethodSpec> methods = new ArrayList<>();
    List<Integer> tensors = positions(false);
    String masks =
        IntStream.range(0, tensors.size())
            .filter(i -> loop.roles().get(tensors.get(i)) == Role.MASK)
            .mapToObj(i -> "operand == " + i)
            .collect(Collectors.joining(" || "));
    if (!masks.isEmpty()) {
      methods.add(
          override("isMask")
              .returns(boolean.class)
              .addParameter(int.class, "operand")
              .addStatement("return $L", masks)
              .build());
    }
    List<CodeBlock> refusing =
        computed.stream()
            .filter(element -> loop.throwing().contains(body(element)))
            .map(element -> CodeBlock.of("dtype == $T.$L", DTYPE, DTYPES.get(element)))
            .toList();
    if (!refusing.isEmpty()) {
      methods.add(
          override("mayRefuse")
              .returns(boolean.class)
              .addParameter(DTYPE, "dtype")
              .addStatement("return $L", CodeBlock.join(refusing, " || "))
              .build());
    }
    return methods;
  }

  private MethodSpec dispatch() {
    MethodSpec.Builder method =
        override("run")
            .addParameter(DTYPE, "dtype")
            .addParameter(Core.RUN, "run")
            .beginControlFlow("switch (dtype)");
    computed.forEach(
        element ->
            method.addStatement("case $L -> $L(run)", DTYPES.get(element), loopName(element)));
    return method
        .addStatement("default -> throw new $T(dtype)", AssertionError.class)
        .endControlFlow()
        .build();
  }

  private MethodSpec scalarLoop(JavaKind element) {
    String uniforms = positions(true).isEmpty() ? "" : ", " + join(positions(true));
    CodeBlock start =
        loop.vectorTypes().contains(element)
            ? CodeBlock.of(
                "$1L >= $2L && $3T.isEnabled()$W? $3T.apart(() -> $4L.$5L($6L))$W: 0",
                length,
                FEWEST_FOR_VECTORS,
                Core.VECTORS,
                twin,
                loopName(element),
                run + uniforms)
            : CodeBlock.of("0");
    MethodSpec.Builder method = loopHead(element).addStatement("int $L = $L.length()", length, run);
    if (loop.vectorTypes().contains(element)) {
      method.addStatement("int $L = $L", done, start);
      start = CodeBlock.of("$L", done);
    }
    if (element == JavaKind.FLOAT || element == JavaKind.DOUBLE) {
      String at = offsets.get(loop.roles().size());
      method
          .addComment("The JIT vectorizes a loop only if its arrays share their index.")
          .beginControlFlow(
              "if ($L)",
              positions(false).stream()
                  .map(i -> offsets.get(i) + " == " + at)
                  .collect(Collectors.joining(" && ")))
          .beginControlFlow(
              "for (int $1L = $2L; $1L < $3L + $4L; $1L++)",
              index,
              loop.vectorTypes().contains(element) ? at + " + " + done : at,
              at,
              length)
          .addStatement(assignment(element, i -> CodeBlock.of("$L[$L]", names.get(i), index)))
          .endControlFlow()
          .addStatement("return")
          .endControlFlow();
    }
    return method
        .beginControlFlow("for (int $1L = $2L; $1L < $3L; $1L++)", index, start, length)
        .addStatement(assignment(element, this::element))
        .endControlFlow()
        .build();
  }

  private CodeBlock assignment(JavaKind element, IntFunction<CodeBlock> place) {
    JavaKind body = body(element);
    List<CodeBlock> arguments = new ArrayList<>();
    for (int i = 0; i < loop.roles().size(); i++) {
      CodeBlock value =
          loop.roles().get(i) == Role.UNIFORM ? CodeBlock.of("$L", names.get(i)) : place.apply(i);
      arguments.add(loop.roles().get(i) == Role.OPERAND ? convert(value, element, body) : value);
    }
    CodeBlock call =
        CodeBlock.of(
            "$T.$L($L)", kernel.owner(), kernel.method(), CodeBlock.join(arguments, ",$W"));
    return CodeBlock.of(
        "$L = $L",
        place.apply(loop.roles().size()),
        loop.predicate() ? call : convert(call, body, element));
  }

  /** Does the whole vectors of a run, and returns how many elements that was. */
  private MethodSpec vectorLoop(JavaKind element) {
    String primitive = element.typeName().toString();
    ClassName vector =
        ClassName.get(
            "jdk.incubator.vector",
            Character.toUpperCase(primitive.charAt(0)) + primitive.substring(1) + "Vector");
    MethodSpec.Builder method = loopHead(element).addModifiers(Modifier.STATIC).returns(int.class);
    List<CodeBlock> arguments = new ArrayList<>();
    for (int i = 0; i < loop.roles().size(); i++) {
      if (loop.roles().get(i) == Role.UNIFORM) {
        method.addParameter(declared(i), names.get(i));
        arguments.add(CodeBlock.of("$L", names.get(i)));
      } else {
        arguments.add(
            CodeBlock.of(
                "$1T.fromArray($1T.SPECIES_PREFERRED, $2L, $3L + $4L)",
                vector,
                names.get(i),
                offsets.get(i),
                index));
      }
    }
    int out = loop.roles().size();
    return method
        .addStatement("int $L = $T.SPECIES_PREFERRED.loopBound($L.length())", length, vector, run)
        .beginControlFlow(
            "for (int $1L = 0; $1L < $2L; $1L += $3T.SPECIES_PREFERRED.length())",
            index,
            length,
            vector)
        .addStatement(
            "$T.$L($L)$Z.intoArray($L, $L + $L)",
            Objects.requireNonNull(loop.vector()),
            kernel.method(),
            CodeBlock.join(arguments, ",$W"),
            names.get(out),
            offsets.get(out),
            index)
        .endControlFlow()
        .addStatement("return $L", length)
        .build();
  }

  /** A loop's method, as far as its arrays and offsets. The result is a run's first tensor. */
  private MethodSpec.Builder loopHead(JavaKind element) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(loopName(element))
            .addModifiers(Modifier.PRIVATE)
            .addParameter(Core.RUN, run);
    List<Integer> tensors = new ArrayList<>(List.of(loop.roles().size()));
    tensors.addAll(positions(false));
    for (int slot = 0; slot < tensors.size(); slot++) {
      int i = tensors.get(slot);
      boolean isBoolean = slot == 0 ? loop.predicate() : loop.roles().get(i) == Role.MASK;
      TypeName type = isBoolean ? TypeName.BOOLEAN : element.typeName();
      method.addStatement(
          "$T $L = $L.storage($L).$Ls()",
          ArrayTypeName.of(type),
          names.get(i),
          run,
          slot,
          type.toString());
      method.addStatement("int $L = $L.offset($L)", offsets.get(i), run, slot);
    }
    return method;
  }

  private static CodeBlock convert(CodeBlock value, JavaKind from, JavaKind to) {
    if (from == to) {
      return value;
    }
    if (from == JavaKind.BOOLEAN) {
      return CodeBlock.of(to == JavaKind.LONG ? "$L ? 1L : 0L" : "$L ? 1 : 0", value);
    }
    return to == JavaKind.BOOLEAN
        ? CodeBlock.of("$L != 0", value)
        : CodeBlock.of("($T) $L", to.typeName(), value);
  }

  private CodeBlock element(int position) {
    return CodeBlock.of("$L[$L + $L]", names.get(position), offsets.get(position), index);
  }

  /** The positions of the uniform parameters, or of the others. */
  private List<Integer> positions(boolean uniform) {
    return IntStream.range(0, loop.roles().size())
        .filter(i -> (loop.roles().get(i) == Role.UNIFORM) == uniform)
        .boxed()
        .toList();
  }

  private String join(List<Integer> positions) {
    return positions.stream().map(names::get).collect(Collectors.joining(", "));
  }

  private TypeName declared(int position) {
    return kernel.parameters().get(position).type().declared();
  }

  private JavaKind body(JavaKind element) {
    return loop.bodyFor(element).orElseThrow();
  }

  private static String loopName(JavaKind element) {
    return Objects.requireNonNull(DTYPES.get(element)).toLowerCase(Locale.ROOT);
  }

  private static MethodSpec.Builder override(String name) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PROTECTED);
  }
}
