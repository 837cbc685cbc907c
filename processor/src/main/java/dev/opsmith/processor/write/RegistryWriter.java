package dev.opsmith.processor.write;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.processor.write.SwitchWriter.Lookup;
import dev.opsmith.schema.Return;
import dev.opsmith.schema.Type;
import dev.opsmith.syntax.JavaText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/**
 * Writes the registry: switches from an overload's index to its schema, its kernel and its kind.
 */
public final class RegistryWriter {
  static final int FORMAT = 2;

  private static final CodeBlock NO_CASE = CodeBlock.of("");

  private final Library library;
  private final MemberNames members;
  private final VariableNames variables;
  private final ParameterSpec index;
  private final ParameterSpec arguments;
  private final ParameterSpec result;
  private final ParameterSpec results;
  private final ParameterSpec components;

  private RegistryWriter(Library library) {
    this.library = library;
    this.members = new MemberNames(library);
    this.variables = VariableNames.of(library);
    this.index = ParameterSpec.builder(int.class, variables.name("index")).build();
    this.arguments =
        ParameterSpec.builder(RuntimeClasses.KERNEL_ARGUMENTS, variables.name("arguments")).build();
    this.result = ParameterSpec.builder(Object.class, variables.name("result")).build();
    this.results =
        ParameterSpec.builder(ArrayTypeName.of(RuntimeClasses.TENSOR), variables.name("results"))
            .build();
    this.components =
        ParameterSpec.builder(RuntimeClasses.COMPONENTS, variables.name("components")).build();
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
            .addAnnotation(RuntimeClasses.NULL_MARKED)
            .addModifiers(Modifier.FINAL)
            .addSuperinterface(RuntimeClasses.LIBRARY)
            .addField(
                FieldSpec.builder(
                        RuntimeClasses.ROUTE, members.route(), Modifier.STATIC, Modifier.FINAL)
                    .addJavadoc("The facade's way into the dispatcher.\n")
                    .initializer("new $T(new $T())", RuntimeClasses.ROUTE, name)
                    .build())
            .addMethod(SourceFiles.providerConstructor())
            .addMethod(SwitchWriter.constant("format", TypeName.INT, FORMAT))
            .addMethod(
                SwitchWriter.constant(
                    "namespace",
                    ClassName.get(String.class),
                    JavaText.literal(library.name().namespace())))
            .addMethod(SwitchWriter.constant("size", TypeName.INT, library.operators().size()));
    SourceFiles.publicButHidden(type, lints);
    if (!library.name().part().isEmpty()) {
      type.addMethod(
          SwitchWriter.constant(
              "part", ClassName.get(String.class), JavaText.literal(library.name().part())));
    }
    if (!library.formerNames().isEmpty()) {
      CodeBlock names =
          library.formerNames().stream()
              .map(each -> CodeBlock.of("$L", JavaText.literal(each)))
              .collect(CodeBlock.joining(",$W"));
      type.addMethod(
          SwitchWriter.constant(
              "formerNames",
              ParameterizedTypeName.get(List.class, String.class),
              CodeBlock.of("$T.of($L)", List.class, names)));
    }
    int widest =
        library.operators().stream()
            .mapToInt(operator -> operator.kernel().parameters().size())
            .max()
            .orElse(0);
    SwitchWriter.add(
        type,
        name,
        variables,
        library.operators().size(),
        SwitchWriter.casesPerPart(widest),
        lookups());
    return SourceFiles.of(name, type);
  }

  private List<Lookup> lookups() {
    TypeName anyClass =
        ParameterizedTypeName.get(
            ClassName.get(Class.class), WildcardTypeName.subtypeOf(Object.class));
    List<Lookup> lookups =
        new ArrayList<>(
            List.of(
                new Lookup(
                    "schema", ClassName.get(String.class), List.of(index), this::schema, null),
                new Lookup(
                    "invoke",
                    RuntimeClasses.NULLABLE_OBJECT,
                    List.of(index, arguments),
                    this::invocation,
                    null),
                new Lookup(
                    "kind",
                    RuntimeClasses.METHOD_KIND,
                    List.of(index),
                    this::kind,
                    CodeBlock.of("$T.KERNEL", RuntimeClasses.METHOD_KIND)),
                new Lookup(
                    "resultType",
                    anyClass,
                    List.of(index),
                    this::resultType,
                    CodeBlock.of("$T.class", RuntimeClasses.TENSOR)),
                new Lookup(
                    "mapRecord",
                    ClassName.OBJECT,
                    List.of(index, result, components),
                    this::mapRecord,
                    CodeBlock.of("$N", result))));
    property(
            "tags",
            ClassName.get(String.class),
            JavaText.literal(""),
            each -> JavaText.literal(library.tagsOf(each).toString()))
        .ifPresent(lookups::add);
    property(
            "shapes",
            ClassName.get(String.class),
            JavaText.literal(""),
            each -> JavaText.literal(each.kernel().shapes().encode()))
        .ifPresent(lookups::add);
    if (library.operators().stream().anyMatch(RegistryWriter::declaresRecord)) {
      lookups.add(
          new Lookup(
              "newRecord", ClassName.OBJECT, List.of(index, results), this::newRecord, null));
    }
    property("isDerived", TypeName.BOOLEAN, "false", each -> String.valueOf(each.isDerived()))
        .ifPresent(lookups::add);
    property(
            "hasVectorTwin",
            TypeName.BOOLEAN,
            "false",
            each -> String.valueOf(each.hasVectorTwin()))
        .ifPresent(lookups::add);
    if (library.operators().stream()
        .anyMatch(each -> each.kernel().body() instanceof Body.Pointwise)) {
      lookups.add(
          new Lookup(
              "expressions",
              ClassName.get(String.class),
              List.of(index),
              this::expressions,
              CodeBlock.of("$S", "")));
    }
    return lookups;
  }

  /** Overrides a default method, unless its answer suits every overload. */
  private Optional<Lookup> property(
      String method, TypeName type, String inherited, Function<Operator, String> property) {
    List<String> values = library.operators().stream().map(property).toList();
    if (values.stream().allMatch(inherited::equals)) {
      return Optional.empty();
    }
    Map<String, Long> counts =
        values.stream().collect(groupingBy(each -> each, TreeMap::new, counting()));
    String commonest = Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    return Optional.of(
        new Lookup(
            method,
            type,
            List.of(index),
            i ->
                values.get(i).equals(commonest)
                    ? NO_CASE
                    : CodeBlock.of("case $L -> $L;\n", i, values.get(i)),
            CodeBlock.of("$L", commonest)));
  }

  private CodeBlock schema(int i) {
    return CodeBlock.of(
        "case $L -> $L;\n", i, JavaText.literal(library.operators().get(i).schema().toString()));
  }

  private CodeBlock invocation(int i) {
    if (library.operators().get(i).isDerived()) {
      return NO_CASE;
    }
    Kernel kernel = library.operators().get(i).kernel();
    return KernelCalls.asCase(
        i,
        members.entryPoint(kernel),
        kernel.parameters().stream().map(Kernel.Parameter::type).toList(),
        kernel.result().kind() == JavaKind.VOID,
        arguments.name());
  }

  private CodeBlock kind(int i) {
    Operator operator = library.operators().get(i);
    return operator.isComposite()
        ? CodeBlock.of(
            "case $L -> $T.$L;\n",
            i,
            RuntimeClasses.METHOD_KIND,
            library.isFused(operator) ? "FUSED" : "COMPOSITE")
        : NO_CASE;
  }

  private CodeBlock expressions(int i) {
    return library.operators().get(i).kernel().body() instanceof Body.Pointwise body
        ? CodeBlock.of("case $L -> $T.$L();\n", i, members.loop(body.loop()), LoopWriter.BODIES)
        : NO_CASE;
  }

  private CodeBlock resultType(int i) {
    JavaType type = library.operators().get(i).kernel().result();
    return type.kind() == JavaKind.TENSOR
        ? NO_CASE
        : CodeBlock.of("case $L -> $T.class;\n", i, JavaType.erase(type.name()).box());
  }

  private static boolean declaresRecord(Operator operator) {
    return operator.kernel().result().kind() == JavaKind.RECORD
        && !operator.kernel().shapes().results().isEmpty();
  }

  private CodeBlock newRecord(int i) {
    Operator operator = library.operators().get(i);
    String parts =
        IntStream.range(0, operator.schema().returns().size())
            .mapToObj(part -> results.name() + "[" + part + "]")
            .collect(Collectors.joining(", "));
    return declaresRecord(operator)
        ? CodeBlock.of("case $L -> new $T($L);\n", i, operator.kernel().result().name(), parts)
        : NO_CASE;
  }

  private CodeBlock mapRecord(int i) {
    Operator operator = library.operators().get(i);
    JavaType type = operator.kernel().result();
    List<Return> returns = operator.schema().returns();
    if (type.kind() != JavaKind.RECORD
        || returns.stream().noneMatch(each -> each.type().kind() == Type.Kind.TENSOR)) {
      return NO_CASE;
    }
    List<CodeBlock> values = new ArrayList<>();
    for (Return value : returns) {
      CodeBlock own =
          CodeBlock.of("(($T) $N).$L()", type.name(), result, type.members().get(values.size()));
      values.add(
          value.type().kind() != Type.Kind.TENSOR
              ? own
              : CodeBlock.of(
                  "$N.$L($L)", components, value.type().isOptional() ? "mapOptional" : "map", own));
    }
    return CodeBlock.builder()
        .addStatement("case $L -> new $T($L)", i, type.name(), CodeBlock.join(values, ",$W"))
        .build();
  }
}
