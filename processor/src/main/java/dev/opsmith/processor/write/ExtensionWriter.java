package dev.opsmith.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.opsmith.processor.model.Extension;
import dev.opsmith.processor.model.ExtensionEntry;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.syntax.JavaText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes the provider of one class's kernels, formulas, interceptors and backends. */
public final class ExtensionWriter {
  /** Keeps each method that declares them far below the class file's limit. */
  private static final int DECLARATIONS_PER_METHOD = 128;

  /** An older run time has no way to declare a pattern. */
  private static final int FORMAT_WITH_PATTERNS = 3;

  private ExtensionWriter() {}

  /** Takes all of the compilation's providers, which a backend's makes known to later ones. */
  public static JavaFile write(Extension extension, List<String> providers, boolean isModular) {
    List<Extension.Member> members = extension.members();
    VariableNames variables = new VariableNames(extension);
    ParameterSpec index = ParameterSpec.builder(int.class, variables.name("index")).build();
    ParameterSpec arguments =
        ParameterSpec.builder(RuntimeClasses.KERNEL_ARGUMENTS, variables.name("arguments")).build();
    Set<String> lints = new HashSet<>(isModular ? Set.of("exports") : Set.of());
    members.forEach(member -> lints.addAll(member.lints()));
    AnnotationSpec.Builder metadata =
        AnnotationSpec.builder(RuntimeClasses.CONTRIBUTIONS)
            .addMember(
                "value",
                SourceFiles.literals(
                    members.stream().map(member -> member.contribution().encode()).toList()));
    if (members.stream()
        .anyMatch(
            member ->
                member.method().isEmpty()
                    && ExtensionEntry.providerOf(member.owner()).equals(extension.provider()))) {
      metadata.addMember("beside", SourceFiles.literals(providers));
    }
    TypeSpec.Builder type =
        TypeSpec.classBuilder(extension.provider())
            .addJavadoc(
                "What {@code $L} contributes, for the run time.\n",
                ExtensionEntry.ownerOf(extension.provider().simpleName()))
            .addAnnotation(metadata.build())
            .addAnnotation(RuntimeClasses.NULL_MARKED)
            .addModifiers(Modifier.FINAL)
            .addSuperinterface(RuntimeClasses.EXTENSION)
            .addMethod(SourceFiles.providerConstructor())
            .addMethod(SwitchWriter.constant("format", TypeName.INT, formatOf(members)));
    SourceFiles.publicButHidden(type, lints);
    addDeclarations(
        type,
        members,
        ParameterSpec.builder(
                RuntimeClasses.EXTENSION.nestedClass("Declarations"),
                variables.name("declarations"))
            .build());
    int widest = members.stream().mapToInt(member -> member.parameters().size()).max().orElse(0);
    SwitchWriter.Lookup invoke =
        new SwitchWriter.Lookup(
            "invoke",
            RuntimeClasses.NULLABLE_OBJECT,
            List.of(index, arguments),
            i -> invocation(i, members.get(i), arguments.name()),
            null);
    SwitchWriter.add(
        type,
        extension.provider(),
        variables,
        members.size(),
        SwitchWriter.casesPerPart(widest),
        List.of(invoke));
    return SourceFiles.of(extension.provider(), type);
  }

  private static int formatOf(List<Extension.Member> members) {
    return members.stream()
            .anyMatch(each -> each.contribution().kind() == ExtensionEntry.Kind.PATTERN)
        ? FORMAT_WITH_PATTERNS
        : RegistryWriter.FORMAT;
  }

  private static void addDeclarations(
      TypeSpec.Builder type, List<Extension.Member> members, ParameterSpec sink) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder("declare")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .addParameter(sink);
    for (int i = 0; i < members.size(); i++) {
      if (i > 0 && i % DECLARATIONS_PER_METHOD == 0) {
        type.addMethod(method.addStatement("declareFrom$L($N)", i, sink).build());
        method =
            MethodSpec.methodBuilder("declareFrom" + i)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .addParameter(sink);
      }
      method.addStatement(
          "$N.$L($L)",
          sink,
          members.get(i).contribution().kind().name().toLowerCase(Locale.ROOT),
          declaration(i, members.get(i)));
    }
    type.addMethod(method.build());
  }

  private static CodeBlock declaration(int index, Extension.Member member) {
    ExtensionEntry own = member.contribution();
    CodeBlock type = CodeBlock.of("$T.class", member.type());
    List<CodeBlock> values = new ArrayList<>(List.of(CodeBlock.of("$L", index)));
    values.addAll(
        switch (own.kind()) {
          case BACKEND -> List.of(type);
          case KERNEL ->
              List.of(
                  text(own.method()),
                  text(own.operator()),
                  type,
                  text(own.source()),
                  CodeBlock.of("$L", own.line()));
          case DERIVATIVE, PATTERN ->
              List.of(text(own.method()), text(own.operator()), text(own.subject()));
          case INTERCEPTOR -> List.of(text(own.method()), type);
        });
    member.names().forEach(name -> values.add(text(name)));
    return CodeBlock.join(values, ",$W");
  }

  private static CodeBlock invocation(int index, Extension.Member member, String arguments) {
    CodeBlock method =
        member.method().isEmpty()
            ? CodeBlock.of("new $T", member.owner())
            : CodeBlock.of("$T.$L", member.owner(), member.method());
    return KernelCalls.asCase(index, method, member.parameters(), member.isVoid(), arguments);
  }

  private static CodeBlock text(String value) {
    return CodeBlock.of("$L", JavaText.literal(value));
  }
}
