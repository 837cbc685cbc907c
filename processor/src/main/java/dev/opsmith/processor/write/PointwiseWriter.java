package dev.opsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.RuntimeClasses;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.lang.model.element.Modifier;

/** Writes the kernels of a library's pointwise operators, with a nested class for each. */
public final class PointwiseWriter {
  private PointwiseWriter() {}

  /** The file, if there are any such operators. */
  public static Optional<JavaFile> write(Library library) {
    Map<String, List<Operator>> formsByLoop = new TreeMap<>();
    for (Operator operator : library.operators()) {
      if (operator.kernel().body() instanceof Body.Pointwise body) {
        formsByLoop.computeIfAbsent(body.loop().name(), name -> new ArrayList<>()).add(operator);
      }
    }
    ClassName name = library.name().loops();
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addJavadoc(
                "The kernels of the pointwise operators of {@code $L}.\n",
                library.name().namespace())
            .addAnnotation(RuntimeClasses.NULL_MARKED)
            .addModifiers(Modifier.FINAL)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
    MemberNames members = new MemberNames(library);
    formsByLoop.values().forEach(forms -> type.addType(new LoopWriter(members, forms).type()));
    return formsByLoop.isEmpty() ? Optional.empty() : Optional.of(SourceFiles.of(name, type));
  }
}
