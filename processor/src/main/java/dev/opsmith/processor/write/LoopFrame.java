package dev.opsmith.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.opsmith.expression.PointwiseBodies.Role;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.RuntimeClasses;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/**
 * The variables that a pointwise operator's entry points, scalar loops and vector loops share. A
 * position is that of one of the method's parameters, or the {@link #result}.
 */
final class LoopFrame {
  final String twinClass;
  final String run;
  final String index;
  final String length;
  final String done;

  private final Kernel kernel;
  private final Body.Loop loop;
  private final List<String> names = new ArrayList<>();
  private final List<String> offsets = new ArrayList<>();

  LoopFrame(LibraryName library, Kernel kernel, Body.Loop loop, ClassName loopClass) {
    this.kernel = kernel;
    this.loop = loop;
    VariableNames variables = new VariableNames(library, List.of(kernel));

    this.twinClass = variables.name(loopClass.simpleName() + "Twin");
    for (int i = 0; i < loop.roles().size(); i++) {
      names.add(variables.name(kernel.parameters().get(i).name()));
    }
    names.add(variables.name("out"));
    names.forEach(each -> offsets.add(variables.name(each + "At")));
    this.run = variables.name("run");
    this.index = variables.name("i");
    this.length = variables.name("length");
    this.done = variables.name("done");
  }

  /** The positions of the operands and masks. */
  List<Integer> inputs() {
    return positions(role -> role != Role.UNIFORM);
  }

  List<Integer> uniforms() {
    return positions(role -> role == Role.UNIFORM);
  }

  int result() {
    return loop.roles().size();
  }

  String name(int position) {
    return names.get(position);
  }

  String names(List<Integer> positions) {
    return positions.stream().map(names::get).collect(Collectors.joining(", "));
  }

  /** The variable with a tensor's offset in its array. */
  String offset(int position) {
    return offsets.get(position);
  }

  TypeName declared(int position) {
    return kernel.parameters().get(position).type().declared();
  }

  /** A loop's method, as far as its arrays and offsets. The result is a run's first tensor. */
  MethodSpec.Builder head(JavaKind element) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(methodName(element))
            .addModifiers(Modifier.PRIVATE)
            .addParameter(RuntimeClasses.RUN, run);
    List<Integer> tensors = new ArrayList<>(List.of(result()));
    tensors.addAll(inputs());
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

  static String methodName(JavaKind element) {
    return dtype(element).toLowerCase(Locale.ROOT);
  }

  /** The name of the {@code DType} constant. */
  static String dtype(JavaKind element) {
    return switch (element) {
      case BOOLEAN -> "BOOL";
      case INT -> "INT32";
      case LONG -> "INT64";
      case FLOAT -> "FLOAT32";
      case DOUBLE -> "FLOAT64";
      default -> throw new IllegalArgumentException("not an element: " + element);
    };
  }

  private List<Integer> positions(Predicate<Role> test) {
    return IntStream.range(0, loop.roles().size())
        .filter(i -> test.test(loop.roles().get(i)))
        .boxed()
        .toList();
  }
}
