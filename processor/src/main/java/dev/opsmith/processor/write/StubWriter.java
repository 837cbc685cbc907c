package dev.opsmith.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.opsmith.declaration.Deprecation;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.processor.model.Stub;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Type;
import dev.opsmith.syntax.JavaText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/** Writes one overload's stubs, for the facade and for Tensor. */
final class StubWriter {
  static final Set<Type.Kind> NUMBERS = Set.of(Type.Kind.INT, Type.Kind.FLOAT, Type.Kind.SCALAR);

  private final MemberNames members;
  private final LibraryName library;
  private final Operator operator;
  private final Kernel kernel;
  private final List<String> names;
  private final StubJavadoc javadoc;

  StubWriter(MemberNames members, Operator operator) {
    this.members = members;
    this.library = members.library();
    this.operator = operator;
    this.kernel = operator.kernel();
    this.names = VariableNames.of(library, kernel);
    this.javadoc = new StubJavadoc(operator, names, members.links(kernel));
  }

  /** The facade's stubs, for the overload with this index in the registry. */
  List<MethodSpec> stubs(int index) {
    List<MethodSpec> methods = new ArrayList<>();
    for (Stub stub : operator.stubs()) {
      boolean isFull = stub.equals(operator.fullStub());
      MethodSpec.Builder method =
          declare(stub, 0, isFull && kernel.result().name() instanceof ParameterizedTypeName);
      method.addModifiers(Modifier.STATIC).addCode(isFull ? dispatch(index) : delegate(stub, 0));
      methods.add(method.build());
      methods.addAll(misleadingForms(stub, 0, Modifier.STATIC));
    }
    operator
        .formerStubs()
        .forEach(
            stub ->
                methods.add(
                    declare(stub, 0, false)
                        .addModifiers(Modifier.STATIC)
                        .addCode(delegate(stub, 0))
                        .build()));
    return methods;
  }

  /** Returns the stubs of an overload that only its own library is meant to call. */
  static List<MethodSpec> internalStubs(MemberNames members, Operator operator, int index) {
    return new StubWriter(
            members,
            new Operator(
                operator.schema(),
                operator.kernel(),
                operator.internalStubs(),
                List.of(),
                List.of()))
        .stubs(index);
  }

  /**
   * The same as instance methods. The shorter forms call the full one, so one override sees all.
   */
  List<MethodSpec> tensorMethods() {
    List<MethodSpec> methods = new ArrayList<>();
    for (Stub stub : operator.stubs()) {
      MethodSpec.Builder method = declare(stub, 1, false);
      if (stub.equals(operator.fullStub())) {
        List<CodeBlock> arguments =
            new ArrayList<>(List.of(CodeBlock.of("($T) this", RuntimeClasses.TENSOR)));
        names.stream().skip(1).forEach(name -> arguments.add(CodeBlock.of("$L", name)));
        method.addCode(
            returning(CodeBlock.of("$T.$L($L)", library.facade(), stub.name(), list(arguments))));
      } else {
        method.addModifiers(Modifier.FINAL).addCode(delegate(stub, 1));
      }
      methods.add(method.build());
      // These are not final, since a subclass may already have a method of the same signature.
      methods.addAll(misleadingForms(stub, 1));
    }
    operator
        .formerStubs()
        .forEach(stub -> methods.add(declare(stub, 1, false).addCode(delegate(stub, 1)).build()));
    return methods;
  }

  /** A stub without its body, and without its first {@code skipped} parameters. */
  private MethodSpec.Builder declare(Stub stub, int skipped, boolean castsUnchecked) {
    List<Integer> parameters = stub.parameters().subList(skipped, stub.parameters().size());
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(stub.name())
            .addJavadoc("$L", javadoc.of(stub, parameters))
            .addModifiers(Modifier.PUBLIC)
            .returns(kernel.result().declared());
    for (int i : parameters) {
      method.addParameter(type(i).inStub(), names.get(i));
    }
    method.varargs(hasVarargs(stub, parameters));
    Set<String> lints = new HashSet<>(kernel.lints());
    Deprecation deprecation = kernel.lifecycle().deprecation();
    if (deprecation != null || operator.formerStubs().contains(stub)) {
      method.addAnnotation(
          deprecated(Objects.requireNonNullElse(deprecation, new Deprecation("", false))));
      lints.add("InlineMeSuggester");
    }
    if (castsUnchecked) {
      lints.add("unchecked");
    }
    return method.addAnnotations(SourceFiles.suppress(lints));
  }

  private static AnnotationSpec deprecated(Deprecation deprecation) {
    AnnotationSpec.Builder annotation = AnnotationSpec.builder(Deprecated.class);
    if (!deprecation.since().isEmpty()) {
      annotation.addMember("since", "$L", JavaText.literal(deprecation.since()));
    }
    return (deprecation.forRemoval() ? annotation.addMember("forRemoval", "true") : annotation)
        .build();
  }

  /** Users' libraries keep even the varargs that mislead, since their callers rely on them. */
  private boolean hasVarargs(Stub stub, List<Integer> parameters) {
    boolean isDeclared =
        kernel.varargs() == Kernel.Varargs.DECLARED
            && !parameters.isEmpty()
            && parameters.get(parameters.size() - 1) == lastInput();
    return (isDeclared || endsInShape(parameters))
        && (!library.isBuiltIn()
            || kernel.varargs() == Kernel.Varargs.KEPT
            || AmbiguousVarargs.lookalikes(operator, stub) == 0);
  }

  /**
   * Deprecated overloads for the calls that misleading varargs allow. Java prefers them to the
   * varargs, so those calls draw a warning, and a call with one number or an array does not.
   */
  private List<MethodSpec> misleadingForms(Stub stub, int skipped, Modifier... modifiers) {
    List<Integer> parameters = stub.parameters().subList(skipped, stub.parameters().size());
    if (kernel.varargs() != Kernel.Varargs.KEPT || !endsInShape(parameters)) {
      return List.of();
    }
    List<Integer> leading = parameters.subList(0, parameters.size() - 1);
    int list = parameters.get(leading.size());
    List<MethodSpec> forms = new ArrayList<>();
    for (int count = 2; count <= 1 + AmbiguousVarargs.lookalikes(operator, stub); count++) {
      List<String> numbers = IntStream.range(0, count).mapToObj(i -> names.get(list) + i).toList();
      MethodSpec.Builder method =
          MethodSpec.methodBuilder(stub.name())
              .addJavadoc("$L", javadoc.ofMisleading(stub, leading, numbers))
              .addAnnotation(Deprecated.class)
              .addModifiers(Modifier.PUBLIC)
              .addModifiers(modifiers)
              .returns(kernel.result().declared());
      leading.forEach(i -> method.addParameter(type(i).inStub(), names.get(i)));
      numbers.forEach(number -> method.addParameter(long.class, number));
      method.addStatement(
          "return $L($Lnew long[] {$L})",
          stub.name(),
          leading.stream().map(i -> names.get(i) + ", ").collect(Collectors.joining()),
          String.join(", ", numbers));
      // Error Prone would offer to inline the call, which hides the mistake that it may be.
      forms.add(method.addAnnotations(SourceFiles.suppress(Set.of("InlineMeSuggester"))).build());
    }
    return forms;
  }

  /** Varargs would blur where another array, or a number before it, ends. */
  private boolean endsInShape(List<Integer> parameters) {
    int count = parameters.size();
    return count > 0
        && argument(parameters.get(count - 1)).type().kind() == Type.Kind.INT
        && type(parameters.get(count - 1)).kind().isArray()
        && parameters.stream().filter(i -> type(i).kind().isArray()).count() == 1
        && (count == 1 || !NUMBERS.contains(argument(parameters.get(count - 2)).type().kind()));
  }

  /**
   * Returns the position of the method's own last parameter, after which an out form has its own.
   */
  private int lastInput() {
    return kernel.body().form() == Body.Form.OUT
        ? (int) operator.schema().arguments().stream().filter(each -> !each.isOut()).count() - 1
        : names.size() - 1;
  }

  private CodeBlock delegate(Stub stub, int skipped) {
    List<CodeBlock> arguments = new ArrayList<>();
    for (int i = skipped; i < names.size(); i++) {
      arguments.add(
          stub.parameters().contains(i)
              ? CodeBlock.of(code(i))
              : DefaultValues.of(argument(i), type(i)));
    }
    return returning(CodeBlock.of("$L($L)", operator.fullStub().name(), list(arguments)));
  }

  private CodeBlock dispatch(int index) {
    JavaType result = kernel.result();
    boolean isVoid = result.kind() == JavaKind.VOID;
    CodeBlock direct =
        CodeBlock.of(
            "$L($L)",
            members.entryPoint(kernel),
            list(IntStream.range(0, names.size()).mapToObj(this::kernelArgument).toList()));
    String method = isVoid || result.nullable() ? "callNullable" : "call";
    String all =
        IntStream.range(0, names.size()).mapToObj(this::code).collect(Collectors.joining(",$W"));
    CodeBlock routed =
        CodeBlock.of(
            "$T." + members.route() + "." + method + "(" + index + ",$Wnew $T[] {" + all + "})",
            library.registry(),
            Object.class);
    TypeName cast = result.nullable() ? result.name().box() : result.name();
    CodeBlock slow = returning(isVoid ? routed : CodeBlock.of("($T) $L", cast, routed));
    if (members.isFused(operator)
        || operator.isDerived()
        || !kernel.shapes().isEmpty()
        || kernel.parameters().stream()
            .anyMatch(each -> each.type().kind() == JavaKind.SCALAR_ARRAY)) {
      // A fused kernel may be out of the facade's reach, a derived overload has no method, and the
      // dispatcher checks shapes and converts an array of numbers.
      return slow;
    }
    CodeBlock.Builder code =
        CodeBlock.builder()
            .beginControlFlow("if ($L)", guard())
            .add(namingRefusals(index, returning(direct)));
    return (isVoid
            ? code.nextControlFlow("else").add(slow).endControlFlow()
            : code.endControlFlow().add(slow))
        .build();
  }

  private CodeBlock namingRefusals(int index, CodeBlock call) {
    VariableNames variables = new VariableNames(library, List.of(kernel));
    names.forEach(variables::name);
    String thrown = variables.name("e");
    return CodeBlock.builder()
        .beginControlFlow("try")
        .add(call)
        .nextControlFlow("catch ($T $L)", IllegalArgumentException.class, thrown)
        .addStatement(
            "throw $T.$L.refused($L, $L)", library.registry(), members.route(), index, thrown)
        .endControlFlow()
        .build();
  }

  /** Mutable arguments come last, so that a version moves only when the rest has passed. */
  private CodeBlock guard() {
    StringBuilder reads = new StringBuilder("$1T.isOpen()");
    StringBuilder writes = new StringBuilder();
    for (int i = 0; i < names.size(); i++) {
      String question = question(i, kernel.tags().isWritten(argument(i)));
      boolean mayBeNull = type(i).nullable();
      if (question.equals("has") && (mayBeNull || type(i).name().isPrimitive())) {
        continue;
      }
      String asked = "$1T." + question + "(" + code(i) + ")";
      Optional<String> condition = kernel.tags().conditionForWriting(argument(i));
      if (condition.isPresent()) {
        int flag =
            IntStream.range(0, names.size())
                .filter(each -> argument(each).name().equals(condition.get()))
                .findFirst()
                .orElseThrow();
        asked =
            "(%s ? %s : $1T.%s(%s))"
                .formatted(code(flag), asked, question(i, /* isMutable= */ false), code(i));
      }
      (kernel.tags().isWritten(argument(i)) ? writes : reads)
          .append("$W&& ")
          .append(mayBeNull ? "(" + code(i) + " == null || " + asked + ")" : asked);
    }
    return CodeBlock.of(reads.append(writes).toString(), RuntimeClasses.GUARD);
  }

  private String question(int index, boolean isMutable) {
    String name = argument(index).name();
    return switch (type(index).kind()) {
      case TENSOR -> isMutable ? "writes" : "reads";
      case TENSOR_LIST -> isMutable ? "writesAll" : "readsAll";
      case OPTIONAL_TENSOR_LIST -> isMutable ? "writesAll" : "readsPresent";
      case SCALAR_LIST -> "hasAll";
      case DEVICE -> name.equals("device") ? "selects" : "has";
      case LAYOUT -> name.equals("layout") ? "selects" : "has";
      default -> "has";
    };
  }

  private CodeBlock kernelArgument(int index) {
    JavaType type = type(index);
    if (type.kind() != JavaKind.SCALAR && type.kind() != JavaKind.SCALAR_LIST) {
      return CodeBlock.of(code(index));
    }
    String format = type.nullable() ? "$3L == null ? null : $1T.$2L($3L)" : "$1T.$2L($3L)";
    return CodeBlock.of(
        format,
        RuntimeClasses.SCALAR,
        type.kind() == JavaKind.SCALAR ? "of" : "listOf",
        names.get(index));
  }

  private CodeBlock returning(CodeBlock call) {
    return CodeBlock.builder()
        .addStatement(kernel.result().kind() == JavaKind.VOID ? "$L" : "return $L", call)
        .build();
  }

  /**
   * A parameter's name as format text. JavaPoet's time goes by the placeholder, so this uses none.
   */
  private String code(int index) {
    return names.get(index).replace("$", "$$");
  }

  private Argument argument(int index) {
    return operator.schema().arguments().get(index);
  }

  private JavaType type(int index) {
    return kernel.parameters().get(index).type();
  }

  private static CodeBlock list(List<CodeBlock> items) {
    return CodeBlock.join(items, ",$W");
  }
}
