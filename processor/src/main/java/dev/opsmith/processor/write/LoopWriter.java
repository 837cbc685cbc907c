package dev.opsmith.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.opsmith.expression.PointwiseBodies.Role;
import dev.opsmith.listing.ListedBodies;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.syntax.JavaText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/**
 * Writes one pointwise operator's class: an entry point for each form, and the overrides that lead
 * to the loop for each dtype.
 */
final class LoopWriter {
  /** The method that returns the compiled bodies. */
  static final String BODIES = "bodies";

  private static final List<JavaKind> ELEMENTS =
      List.of(JavaKind.BOOLEAN, JavaKind.INT, JavaKind.LONG, JavaKind.FLOAT, JavaKind.DOUBLE);
  private static final TypeName DTYPE = JavaKind.DTYPE.typeName();

  private final List<Operator> forms;
  private final Kernel kernel;
  private final Body.Loop loop;
  private final ListedBodies compiled;
  private final ClassName name;
  private final List<JavaKind> computed;
  private final LoopFrame frame;

  LoopWriter(MemberNames members, List<Operator> forms) {
    this.forms = forms;
    this.kernel = forms.get(0).kernel();
    this.loop = ((Body.Pointwise) kernel.body()).loop();
    this.compiled = ((Body.Pointwise) kernel.body()).compiled();
    this.name = members.loop(loop);
    this.computed =
        ELEMENTS.stream().flatMap(element -> loop.computedAs(element).stream()).distinct().toList();
    this.frame = new LoopFrame(members.library(), kernel, loop, name);
  }

  TypeSpec type() {
    Set<String> lints = new HashSet<>(kernel.lints());
    lints.addAll(loop.lints());
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addAnnotation(RuntimeClasses.GENERATED)
            .addModifiers(Modifier.STATIC, Modifier.FINAL)
            .superclass(RuntimeClasses.POINTWISE_LOOP);
    if (kernel.isHidden()) {
      SourceFiles.publicButHidden(type.addJavadoc("The loops of one operator.\n"), lints);
    } else {
      type.addAnnotations(SourceFiles.suppress(lints));
    }

    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder()
            .addModifiers(Modifier.PRIVATE)
            .addStatement("super($L)", loop.predicate());
    for (int i : frame.uniforms()) {
      type.addField(frame.declared(i), frame.name(i), Modifier.PRIVATE, Modifier.FINAL);
      constructor
          .addParameter(frame.declared(i), frame.name(i))
          .addStatement("this.$1L = $1L", frame.name(i));
    }
    type.addMethod(constructor.build());
    forms.forEach(form -> type.addMethod(entryPoint(form)));
    type.addMethod(computeIn())
        .addMethods(traits())
        .addMethods(aboutExpressions())
        .addMethod(dispatch());
    ScalarLoopWriter scalar = new ScalarLoopWriter(kernel, loop, frame);
    computed.forEach(element -> type.addMethod(scalar.method(element)));
    if (loop.complex() != null) {
      type.addMethod(scalar.complexMethod(loop.complex()));
    }
    new VectorLoopWriter(kernel, loop, frame).type(computed).ifPresent(type::addType);
    return type.build();
  }

  /** The facade calls a hidden kernel's loop from another package. */
  private Modifier[] access() {
    return kernel.isHidden() ? new Modifier[] {Modifier.PUBLIC} : new Modifier[0];
  }

  private MethodSpec entryPoint(Operator operator) {
    Body.Form form = ((Body.Pointwise) operator.kernel().body()).form();
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(MemberNames.methodName(form))
            .addModifiers(access())
            .addModifiers(Modifier.STATIC)
            .returns(RuntimeClasses.TENSOR);
    for (int i = 0; i < operator.kernel().parameters().size(); i++) {
      method.addParameter(operator.kernel().parameters().get(i).type().declared(), frame.name(i));
    }
    String call =
        switch (form) {
          case FUNCTIONAL -> "compute";
          case OUT -> "computeInto";
          case IN_PLACE -> "computeInPlace";
        };
    String out = form == Body.Form.OUT ? frame.name(frame.result()) + ", " : "";
    return method
        .addStatement(
            "return new $T($L).$L($L, $L)",
            name,
            frame.names(frame.uniforms()),
            call,
            JavaText.literal(operator.schema().name()),
            out + frame.names(frame.inputs()))
        .build();
  }

  private MethodSpec computeIn() {
    CodeBlock.Builder code = CodeBlock.builder().add("return switch (promoted) {\n$>");
    for (JavaKind element : computed) {
      String cases =
          ELEMENTS.stream()
              .filter(each -> loop.computedAs(each).orElse(null) == element)
              .map(LoopFrame::dtype)
              .collect(Collectors.joining(", "));
      code.addStatement("case $L -> $T.$L", cases, DTYPE, LoopFrame.dtype(element));
    }
    if (loop.complex() != null) {
      code.addStatement("case COMPLEX64, COMPLEX128 -> promoted");
    }
    return override("computeIn")
        .returns(DTYPE.annotated(AnnotationSpec.builder(RuntimeClasses.NULLABLE).build()))
        .addParameter(DTYPE, "promoted")
        .addCode(code.addStatement("default -> null").add("$<};\n").build())
        .build();
  }

  /** The overrides that most operators do not need. */
  private List<MethodSpec> traits() {
    List<MethodSpec> methods = new ArrayList<>();
    List<Integer> tensors = frame.inputs();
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
            .filter(element -> loop.throwing().contains(loop.bodyFor(element).orElseThrow()))
            .map(element -> CodeBlock.of("dtype == $T.$L", DTYPE, LoopFrame.dtype(element)))
            .collect(Collectors.toCollection(ArrayList::new));
    Body.ComplexBody complex = loop.complex();
    if (complex != null && complex.mayRefuse()) {
      refusing.add(CodeBlock.of("dtype.isComplex()"));
    }
    if (complex != null && complex.isReal()) {
      methods.add(
          override("hasRealResult").returns(boolean.class).addStatement("return true").build());
    }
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

  /**
   * A constant would be copied into the registry's class file, where a partial build could leave it
   * stale.
   */
  private MethodSpec bodies() {
    // The notation has no quotes, backslashes or characters beyond ASCII.
    return MethodSpec.methodBuilder(BODIES)
        .addModifiers(access())
        .addModifiers(Modifier.STATIC)
        .returns(String.class)
        .addCode("return \"\"\"\n$>$>$L\"\"\";\n$<$<", compiled.expressions())
        .build();
  }

  /** The overrides by which the run time uses the compiled bodies. */
  private List<MethodSpec> aboutExpressions() {
    List<MethodSpec> methods = new ArrayList<>(List.of(bodies()));
    methods.add(
        override("expressions").returns(String.class).addStatement("return $L()", BODIES).build());
    if (!frame.uniforms().isEmpty()) {
      methods.add(
          override("uniforms")
              .returns(ArrayTypeName.of(RuntimeClasses.NULLABLE_OBJECT))
              .addStatement(
                  "return new $T[] {$L}",
                  RuntimeClasses.NULLABLE_OBJECT,
                  frame.names(frame.uniforms()))
              .build());
    }
    Predicate<JavaKind> hasTwin = loop.vectorTypes()::contains;
    aboutDtypes("hasTwin", hasTwin).ifPresent(methods::add);
    aboutDtypes("needsExpression", hasTwin.negate().and(this::replacesMath))
        .ifPresent(methods::add);
    return methods;
  }

  private boolean replacesMath(JavaKind element) {
    String body = loop.bodyFor(element).orElseThrow().typeName().toString();
    return compiled.bodies().stream()
        .anyMatch(each -> each.type().equals(body) && each.replacesMath());
  }

  /** Returns a method that is true of the dtypes of some loops, unless there are none. */
  private Optional<MethodSpec> aboutDtypes(String method, Predicate<JavaKind> holds) {
    CodeBlock test =
        computed.stream()
            .filter(holds)
            .map(element -> CodeBlock.of("dtype == $T.$L", DTYPE, LoopFrame.dtype(element)))
            .collect(CodeBlock.joining(" || "));
    return test.isEmpty()
        ? Optional.empty()
        : Optional.of(
            override(method)
                .returns(boolean.class)
                .addParameter(DTYPE, "dtype")
                .addStatement("return $L", test)
                .build());
  }

  private MethodSpec dispatch() {
    MethodSpec.Builder method =
        override("run")
            .addParameter(DTYPE, "dtype")
            .addParameter(RuntimeClasses.RUN, "run")
            .beginControlFlow("switch (dtype)");
    computed.forEach(
        element ->
            method.addStatement(
                "case $L -> $L(run)", LoopFrame.dtype(element), LoopFrame.methodName(element)));
    if (loop.complex() != null) {
      method.addStatement("case COMPLEX64, COMPLEX128 -> complex(run)");
    }
    return method
        .addStatement("default -> throw new $T(dtype)", AssertionError.class)
        .endControlFlow()
        .build();
  }

  private static MethodSpec.Builder override(String name) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PROTECTED);
  }
}
