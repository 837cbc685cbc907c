package dev.opsmith.processor.write;

import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.schema.Argument;
import java.util.List;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;

/**
 * Writes Tensor's superclass, which has the built-in operators that begin with {@code Tensor self}.
 */
public final class TensorMethodsWriter {
  /** These families would crowd the class. The first release had the one exception. */
  private static final Pattern RARELY_USED =
      Pattern.compile("(special|fft|linalg(?!_vector_norm$))_.*");

  private TensorMethodsWriter() {}

  public static JavaFile write(Library library) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(RuntimeClasses.TENSOR_METHODS)
            .addJavadoc(
                "The operators of {@link $T}, as methods of {@link $T}.\n",
                library.name().facade(),
                RuntimeClasses.TENSOR)
            .addAnnotation(RuntimeClasses.NULL_MARKED)
            .addModifiers(Modifier.PUBLIC, Modifier.ABSTRACT)
            .addAnnotations(SourceFiles.suppress(SourceFiles.classLints(library)))
            .superclass(RuntimeClasses.HANDLE)
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addJavadoc("For Tensor alone.\n")
                    .addParameter(RuntimeClasses.HANDLE.peerClass("TensorState"), "state")
                    .addStatement("super(state)")
                    .build());
    MemberNames members = new MemberNames(library);
    for (Operator operator : library.operators()) {
      if (takesSelf(operator) && !RARELY_USED.matcher(operator.schema().operatorName()).matches()) {
        type.addMethods(new StubWriter(members, operator).tensorMethods());
      }
    }
    return SourceFiles.of(RuntimeClasses.TENSOR_METHODS, type);
  }

  private static boolean takesSelf(Operator operator) {
    List<Argument> arguments = operator.schema().arguments();
    return !arguments.isEmpty()
        && arguments.get(0).name().equals("self")
        && operator.kernel().parameters().get(0).type().equals(JavaType.TENSOR);
  }
}
