package dev.opsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.RuntimeClasses;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/**
 * Writes the code that stands between the stubs and some kernels: a nested class for each pointwise
 * operator, and a public way to each package-private kernel outside the facade's package.
 */
public final class KernelClassWriter {
  private KernelClassWriter() {}

  /** Returns a file for each package that needs one. */
  public static List<JavaFile> write(Library library) {
    MemberNames members = new MemberNames(library);
    Map<ClassName, List<Operator>> byClass =
        library.operators().stream()
            .filter(
                each ->
                    (each.kernel().isHidden() && !each.isDerived())
                        || each.kernel().body() instanceof Body.Pointwise)
            .collect(
                Collectors.groupingBy(
                    each -> members.classFor(each.kernel()), TreeMap::new, Collectors.toList()));
    List<JavaFile> files = new ArrayList<>();
    byClass.forEach((name, operators) -> files.add(file(library, members, name, operators)));
    return files;
  }

  private static JavaFile file(
      Library library, MemberNames members, ClassName name, List<Operator> operators) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addAnnotation(RuntimeClasses.NULL_MARKED)
            .addModifiers(Modifier.FINAL)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
    if (name.equals(library.name().loops())) {
      type.addJavadoc(
          "The kernels of the pointwise operators of {@code $L}.\n", library.name().namespace());
    } else {
      type.addJavadoc(
          "Lets {@code $L} call this package's kernels. Do not use it yourself.\n",
          library.name().facade().simpleName());
      SourceFiles.publicButHidden(
          type,
          Stream.concat(Stream.of("doclint:missing"), SourceFiles.classLints(library).stream())
              .toList());
    }
    Map<String, List<Operator>> formsByLoop = new TreeMap<>();
    for (Operator operator : operators) {
      if (operator.kernel().body() instanceof Body.Pointwise body) {
        formsByLoop.computeIfAbsent(body.loop().name(), key -> new ArrayList<>()).add(operator);
      } else {
        type.addMethod(accessor(members, operator.kernel()));
      }
    }
    formsByLoop.values().forEach(forms -> type.addType(new LoopWriter(members, forms).type()));
    return SourceFiles.of(name, type);
  }

  private static MethodSpec accessor(MemberNames members, Kernel kernel) {
    List<String> names = VariableNames.of(members.library(), kernel);
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(members.accessor(kernel))
            .addAnnotations(SourceFiles.suppress(kernel.lints()))
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(kernel.result().declared());
    for (int i = 0; i < names.size(); i++) {
      method.addParameter(kernel.parameters().get(i).type().declared(), names.get(i));
    }
    String call = kernel.result().kind() == JavaKind.VOID ? "$T.$L($L)" : "return $T.$L($L)";
    return method
        .addStatement(call, kernel.owner(), kernel.method(), String.join(", ", names))
        .build();
  }
}
