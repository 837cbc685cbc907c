package dev.opsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.opsmith.expression.PointwiseBodies.Role;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.RuntimeClasses;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Writes the loops that call a pointwise operator's vector twins. */
final class VectorLoopWriter {
  private final Kernel kernel;
  private final Body.Loop loop;
  private final LoopFrame frame;

  VectorLoopWriter(Kernel kernel, Body.Loop loop, LoopFrame frame) {
    this.kernel = kernel;
    this.loop = loop;
    this.frame = frame;
  }

  /** The class that holds them, if any of these element types has a twin. */
  Optional<TypeSpec> type(List<JavaKind> elements) {
    List<MethodSpec> methods =
        elements.stream().filter(loop.vectorTypes()::contains).map(this::method).toList();
    if (methods.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        TypeSpec.classBuilder(frame.twinClass)
            .addJavadoc("Loaded only if the JVM has the Vector API.\n")
            .addAnnotation(RuntimeClasses.GENERATED)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .addMethods(methods)
            .build());
  }

  /** Does the whole vectors of a frame.run, and returns how many elements that was. */
  private MethodSpec method(JavaKind element) {
    String primitive = element.typeName().toString();
    ClassName vector =
        ClassName.get(
            "jdk.incubator.vector",
            Character.toUpperCase(primitive.charAt(0)) + primitive.substring(1) + "Vector");
    MethodSpec.Builder method =
        frame.head(element).addModifiers(Modifier.STATIC).returns(int.class);
    List<CodeBlock> arguments = new ArrayList<>();
    for (int i = 0; i < loop.roles().size(); i++) {
      if (loop.roles().get(i) == Role.UNIFORM) {
        method.addParameter(frame.declared(i), frame.name(i));
        arguments.add(CodeBlock.of("$L", frame.name(i)));
      } else {
        arguments.add(
            CodeBlock.of(
                "$1T.fromArray($1T.SPECIES_PREFERRED, $2L, $3L + $4L)",
                vector,
                frame.name(i),
                frame.offset(i),
                frame.index));
      }
    }
    int out = frame.result();
    return method
        .addStatement(
            "int $L = $T.SPECIES_PREFERRED.loopBound($L.length())", frame.length, vector, frame.run)
        .beginControlFlow(
            "for (int $1L = 0; $1L < $2L; $1L += $3T.SPECIES_PREFERRED.length())",
            frame.index,
            frame.length,
            vector)
        .addStatement(
            "$T.$L($L)$Z.intoArray($L, $L + $L)",
            Objects.requireNonNull(loop.vector()),
            kernel.method(),
            CodeBlock.join(arguments, ",$W"),
            frame.name(out),
            frame.offset(out),
            frame.index)
        .endControlFlow()
        .addStatement("return $L", frame.length)
        .build();
  }
}
