package dev.opsmith.processor.body;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/**
 * Chooses among methods of one name as Java does: first without boxing, and then with it. Varargs
 * are not chosen.
 */
final class Overloads {
  private final Types types;
  private final Elements elements;

  Overloads(Types types, Elements elements) {
    this.types = types;
    this.elements = elements;
  }

  Optional<ExecutableElement> choose(List<ExecutableElement> methods, List<Value> arguments) {
    List<TypeMirror> given = arguments.stream().map(this::typeOf).toList();
    List<ExecutableElement> strict =
        methods.stream().filter(method -> takes(method, given, false)).toList();
    List<ExecutableElement> applicable =
        strict.isEmpty()
            ? methods.stream().filter(method -> takes(method, given, true)).toList()
            : strict;
    return applicable.stream()
        .filter(
            method ->
                applicable.stream().allMatch(other -> takes(other, parametersOf(method), false)))
        .findFirst();
  }

  boolean hasType(Value value, TypeMirror type) {
    return types.isSameType(types.erasure(typeOf(value)), types.erasure(type));
  }

  private boolean takes(ExecutableElement method, List<TypeMirror> given, boolean allowsBoxing) {
    List<TypeMirror> wanted = parametersOf(method);
    return wanted.size() == given.size()
        && IntStream.range(0, given.size())
            .allMatch(
                i ->
                    allowsBoxing
                        ? types.isAssignable(given.get(i), wanted.get(i))
                        : types.isSubtype(given.get(i), wanted.get(i)));
  }

  private List<TypeMirror> parametersOf(ExecutableElement method) {
    return method.getParameters().stream()
        .map(parameter -> types.erasure(parameter.asType()))
        .toList();
  }

  private TypeMirror typeOf(Value value) {
    if (value instanceof Value.Primitive primitive) {
      return types.getPrimitiveType(TypeKind.valueOf(primitive.expression().type().name()));
    } else if (value instanceof Value.Argument argument) {
      return argument.type();
    } else if (value instanceof Value.EnumConstant constant) {
      return constant.type();
    } else if (value instanceof Value.DtypeOf dtype) {
      return dtype.type();
    }
    return value instanceof Value.Text
        ? elements.getTypeElement("java.lang.String").asType()
        : types.getNullType();
  }
}
