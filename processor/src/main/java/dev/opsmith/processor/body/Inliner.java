package dev.opsmith.processor.body;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.opsmith.expression.Expression;
import dev.opsmith.expression.ValueType;
import dev.opsmith.processor.body.SourceTrees.ClassSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Reads a method, and with it the methods and constants that it uses, as if they were written in
 * its place.
 */
final class Inliner implements Members {
  /**
   * Each call is read again, so helpers that each call the next one twice would take exponential
   * time.
   */
  private static final int MOST_CALLS = 2000;

  private final Translation translation;
  private final SourceTrees trees;
  private final NameResolver names;
  private final Overloads overloads;
  private final KnownFunctions functions;
  private final UniformObjects objects;

  private final List<Element> open = new ArrayList<>();
  private int calls;

  Inliner(
      Translation translation,
      SourceTrees trees,
      NameResolver names,
      Overloads overloads,
      KnownFunctions functions,
      UniformObjects objects) {
    this.translation = translation;
    this.trees = trees;
    this.names = names;
    this.overloads = overloads;
    this.functions = functions;
    this.objects = objects;
  }

  @Override
  public NameResolver names() {
    return names;
  }

  @Override
  public UniformObjects objects() {
    return objects;
  }

  @Override
  public Value read(VariableElement field) {
    if (field.getKind() == ElementKind.ENUM_CONSTANT) {
      return new Value.EnumConstant(field.getSimpleName().toString(), field.asType());
    }
    if (field.getConstantValue() != null) {
      return ExpressionReader.constant(translation.builder, field.getConstantValue());
    }
    Optional<ClassSource> owner = trees.of(ownerOf(field));
    Optional<ValueType> type = Translation.typeOf(field.asType().getKind());
    Tree tree = owner.flatMap(source -> trees.of(source, field)).orElse(null);
    if (!field.getModifiers().containsAll(Set.of(Modifier.STATIC, Modifier.FINAL))
        || type.isEmpty()
        || !(tree instanceof VariableTree variable)
        || variable.getInitializer() == null
        || isReadTooEarly(field)) {
      throw new NotCompiledException(
          "it reads " + field.getSimpleName() + ", which is no constant number");
    }
    open.add(field);
    Value value =
        new ExpressionReader(translation, this, owner.orElseThrow())
            .read(variable.getInitializer(), new Locals(translation));
    open.remove(open.size() - 1);
    return new Value.Primitive(translation.convert(type.get(), value));
  }

  @Override
  public Value call(String name, List<ExecutableElement> candidates, List<Value> arguments) {

    if (!candidates.isEmpty()
        && (nameOf(candidates.get(0)) + "." + candidates.get(0).getSimpleName())
            .equals("dev.opsmith.kernel.Arguments.check")
        && !arguments.isEmpty()) {
      translation.leaveIf(translation.builder.not(translation.condition(arguments.get(0))));
      return new Value.Nothing();
    }
    ExecutableElement method =
        overloads.choose(candidates, arguments).orElseThrow(() -> KnownFunctions.unknown(name));
    if (!KnownFunctions.isOwner(nameOf(method))) {
      return inline(method, arguments);
    }
    List<Expression> converted = new ArrayList<>();
    for (VariableElement parameter : method.getParameters()) {
      converted.add(
          translation.convert(typeOf(parameter.asType(), name), arguments.get(converted.size())));
    }
    return new Value.Primitive(
        functions.call(
            nameOf(method),
            method.getSimpleName().toString(),
            typeOf(method.getReturnType(), name),
            converted));
  }

  Value inline(ExecutableElement method, List<Value> arguments) {
    String name = ownerOf(method).getSimpleName() + "." + method.getSimpleName();
    Optional<ClassSource> owner = trees.of(ownerOf(method));
    if (!(owner.flatMap(source -> trees.of(source, method)).orElse(null) instanceof MethodTree tree)
        || tree.getBody() == null) {
      throw new NotCompiledException("the source of " + name + " is not in this module");
    } else if (open.contains(method)) {
      throw new NotCompiledException(name + " calls itself");
    } else if (++calls > MOST_CALLS) {
      throw new NotCompiledException("it makes over " + MOST_CALLS + " calls");
    }
    Locals parameters = new Locals(translation);
    for (int i = 0; i < arguments.size(); i++) {
      parameters.declare(
          tree.getParameters().get(i).getName().toString(),
          pass(arguments.get(i), method.getParameters().get(i).asType(), name));
    }
    TypeMirror returned = method.getReturnType();
    open.add(method);
    Value result =
        new StatementReader(
                translation,
                this,
                owner.orElseThrow(),
                returned.getKind().isPrimitive() ? typeOf(returned, name) : null)
            .read(tree.getBody(), parameters);
    open.remove(open.size() - 1);
    return returned.getKind() == TypeKind.VOID ? result : pass(result, returned, name);
  }

  /** An object must keep its type, because that decides which overload it is passed to next. */
  private Value pass(Value value, TypeMirror type, String method) {
    if (type.getKind().isPrimitive()) {
      return new Value.Primitive(translation.convert(typeOf(type, method), value));
    } else if (!overloads.hasType(value, type)) {
      throw new NotCompiledException(method + " takes or returns " + type);
    }
    return value;
  }

  /**
   * A field that is initialized later is still zero when an earlier one's initializer reads it
   * through a method.
   */
  private boolean isReadTooEarly(VariableElement field) {
    List<? extends Element> order = ownerOf(field).getEnclosedElements();
    return open.stream()
        .anyMatch(
            each ->
                each.getKind().isField()
                    && order.contains(each)
                    && order.indexOf(each) <= order.indexOf(field));
  }

  private static ValueType typeOf(TypeMirror type, String method) {
    return Translation.typeOf(type.getKind())
        .orElseThrow(() -> new NotCompiledException(method + " takes or returns " + type));
  }

  private static String nameOf(Element member) {
    return ownerOf(member).getQualifiedName().toString();
  }

  private static TypeElement ownerOf(Element member) {
    return (TypeElement) Objects.requireNonNull(member.getEnclosingElement());
  }
}
