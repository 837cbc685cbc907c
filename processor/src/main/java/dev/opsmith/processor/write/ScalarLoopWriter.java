package dev.opsmith.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.opsmith.expression.PointwiseBodies.Role;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.RuntimeClasses;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/**
 * Writes a pointwise operator's loop for one dtype. It calls the body directly, so that the JIT
 * sees one callee there.
 */
final class ScalarLoopWriter {
  private static final int FEWEST_FOR_VECTORS = 16;

  private final Kernel kernel;
  private final Body.Loop loop;
  private final LoopFrame frame;

  ScalarLoopWriter(Kernel kernel, Body.Loop loop, LoopFrame frame) {
    this.kernel = kernel;
    this.loop = loop;
    this.frame = frame;
  }

  MethodSpec method(JavaKind element) {
    boolean hasTwin = loop.vectorTypes().contains(element);
    MethodSpec.Builder method =
        frame.head(element).addStatement("int $L = $L.length()", frame.length, frame.run);
    if (hasTwin) {
      method.addStatement("int $L = $L", frame.done, callOfVectorLoop(element));
    }
    if (element == JavaKind.FLOAT || element == JavaKind.DOUBLE) {
      String at = frame.offset(frame.result());
      method
          .addComment("The JIT vectorizes a loop only if its arrays share their index.")
          .beginControlFlow(
              "if ($L)",
              frame.inputs().stream()
                  .map(i -> frame.offset(i) + " == " + at)
                  .collect(Collectors.joining(" && ")))
          .beginControlFlow(
              "for (int $1L = $2L; $1L < $3L + $4L; $1L++)",
              frame.index,
              hasTwin ? at + " + " + frame.done : at,
              at,
              frame.length)
          .addStatement(
              assignment(element, i -> CodeBlock.of("$L[$L]", frame.name(i), frame.index)))
          .endControlFlow()
          .addStatement("return")
          .endControlFlow();
    }
    return method
        .beginControlFlow(
            "for (int $1L = $2L; $1L < $3L; $1L++)",
            frame.index,
            hasTwin ? frame.done : "0",
            frame.length)
        .addStatement(assignment(element, this::element))
        .endControlFlow()
        .build();
  }

  /** Returns the one loop for both complex dtypes, which goes through the storages' accessors. */
  MethodSpec complexMethod(Body.ComplexBody body) {
    List<CodeBlock> arguments = new ArrayList<>();
    for (int i = 0; i < loop.roles().size(); i++) {
      int slot = frame.inputs().indexOf(i) + 1;
      arguments.add(
          switch (loop.roles().get(i)) {
            case UNIFORM -> CodeBlock.of("$L", frame.name(i));
            case MASK ->
                CodeBlock.of("$L.storage($L).booleans()[$L]", frame.run, slot, placeIn(slot));
            case OPERAND ->
                CodeBlock.of("$L.storage($L).getComplex($L)", frame.run, slot, placeIn(slot));
          });
    }
    CodeBlock call =
        CodeBlock.of(
            "$T.$L($L)", kernel.owner(), kernel.method(), CodeBlock.join(arguments, ",$W"));
    String store =
        loop.predicate()
            ? "booleans()[$L] = $L"
            : body.isReal() ? "setDouble($L,$W$L)" : "setComplex($L,$W$L)";
    return MethodSpec.methodBuilder("complex")
        .addModifiers(Modifier.PRIVATE)
        .addParameter(RuntimeClasses.RUN, frame.run)
        .beginControlFlow("for (int $1L = 0; $1L < $2L.length(); $1L++)", frame.index, frame.run)
        .addStatement("$L.storage(0)." + store, frame.run, placeIn(0), call)
        .endControlFlow()
        .build();
  }

  private CodeBlock placeIn(int slot) {
    return CodeBlock.of("$L.offset($L) + $L", frame.run, slot, frame.index);
  }

  private CodeBlock callOfVectorLoop(JavaKind element) {
    String uniforms = frame.uniforms().isEmpty() ? "" : ", " + frame.names(frame.uniforms());
    return CodeBlock.of(
        "$1L >= $2L && $3T.isEnabled()$W? $3T.isolate(() -> $4L.$5L($6L))$W: 0",
        frame.length,
        FEWEST_FOR_VECTORS,
        RuntimeClasses.VECTORS,
        frame.twinClass,
        LoopFrame.methodName(element),
        frame.run + uniforms);
  }

  private CodeBlock assignment(JavaKind element, IntFunction<CodeBlock> place) {
    JavaKind body = loop.bodyFor(element).orElseThrow();
    List<CodeBlock> arguments = new ArrayList<>();
    for (int i = 0; i < loop.roles().size(); i++) {
      CodeBlock value =
          loop.roles().get(i) == Role.UNIFORM ? CodeBlock.of("$L", frame.name(i)) : place.apply(i);
      arguments.add(loop.roles().get(i) == Role.OPERAND ? convert(value, element, body) : value);
    }
    CodeBlock call =
        CodeBlock.of(
            "$T.$L($L)", kernel.owner(), kernel.method(), CodeBlock.join(arguments, ",$W"));
    return CodeBlock.of(
        "$L = $L",
        place.apply(frame.result()),
        loop.predicate() ? call : convert(call, body, element));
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
    return CodeBlock.of("$L[$L + $L]", frame.name(position), frame.offset(position), frame.index);
  }
}
