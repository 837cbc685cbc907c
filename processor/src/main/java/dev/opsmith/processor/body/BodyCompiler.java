package dev.opsmith.processor.body;

import dev.opsmith.expression.Expression;
import dev.opsmith.expression.Operation;
import dev.opsmith.expression.ValueType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Compiles static methods to expressions. It is good for one round. */
public final class BodyCompiler {
  /** The text of an operator's five loops must fit in one string constant. */
  private static final int MOST_NODES = 400;

  /**
   * A compiled body.
   *
   * @param replacesMath whether it has our functions in place of some of {@code Math}'s, and so
   *     rounds differently
   */
  public record Compiled(Expression expression, boolean replacesMath) {}

  private final SourceTrees trees;
  private final NameResolver names;
  private final Overloads overloads;
  private final TypeMirror dtype;

  private BodyCompiler(
      ProcessingEnvironment environment,
      Function<String, @Nullable TypeElement> classes,
      Function<TypeElement, Optional<Path>> unchangedFiles) {
    this.trees = new SourceTrees(environment, unchangedFiles);
    this.names = new NameResolver(environment.getElementUtils(), classes);
    this.overloads = new Overloads(environment.getTypeUtils(), environment.getElementUtils());
    TypeElement found = classes.apply("dev.opsmith.DType");
    this.dtype = found == null ? environment.getTypeUtils().getNullType() : found.asType();
  }

  /**
   * Returns nothing under a compiler that does not show bodies.
   *
   * @param classes finds a class by its canonical name
   * @param unchangedFiles finds the source of a top-level class that an earlier build of this
   *     module compiled
   */
  public static Optional<BodyCompiler> of(
      ProcessingEnvironment environment,
      Function<String, @Nullable TypeElement> classes,
      Function<TypeElement, Optional<Path>> unchangedFiles) {
    try {
      return Optional.of(new BodyCompiler(environment, classes, unchangedFiles));
    } catch (IllegalArgumentException | LinkageError notJavac) {
      return Optional.empty();
    }
  }

  /**
   * Compiles a pointwise body, or throws {@link NotCompiledException}.
   *
   * @param isUniform says it of the parameter at each position
   * @param uses gets the module's top-level classes on which the outcome depends
   */
  public Compiled compile(ExecutableElement method, IntPredicate isUniform, Set<String> uses) {
    try {
      return translate(method, isUniform, /* hasSlowPaths= */ false);
    } finally {
      names.takeSearched().stream()
          .filter(type -> trees.of(type).isPresent())
          .forEach(type -> uses.add(NameResolver.topLevel(type).getQualifiedName().toString()));
    }
  }

  /** Compiles one of Opsmith's own functions, whose parameters become elements. */
  public Expression compileFunction(ExecutableElement method) {
    return translate(method, position -> false, /* hasSlowPaths= */ true).expression();
  }

  private Compiled translate(
      ExecutableElement method, IntPredicate isUniform, boolean hasSlowPaths) {
    Translation translation = new Translation();
    List<Value> arguments = new ArrayList<>();
    int uniforms = 0;
    for (VariableElement parameter : method.getParameters()) {
      Optional<ValueType> type = Translation.typeOf(parameter.asType().getKind());
      if (!isUniform.test(arguments.size())) {
        Translation.require(type.isPresent());
        arguments.add(
            new Value.Primitive(
                translation.builder.element(type.orElseThrow(), arguments.size() - uniforms)));
      } else if (type.isPresent()) {
        arguments.add(
            new Value.Primitive(
                translation.builder.input(Operation.UNIFORM, type.get(), uniforms++, "")));
      } else {
        arguments.add(new Value.Argument(uniforms++, parameter.asType(), isNullable(parameter)));
      }
    }
    Inliner inliner =
        new Inliner(
            translation,
            trees,
            names,
            overloads,
            new KnownFunctions(translation, hasSlowPaths),
            new UniformObjects(translation, dtype));
    Expression expression =
        translation.finish(translation.primitive(inliner.inline(method, arguments)));
    if (expression.nodes().size() > MOST_NODES) {
      throw new NotCompiledException("it has over " + MOST_NODES + " steps");
    }
    return new Compiled(expression, translation.replacesMath);
  }

  /** A class file may have lost the annotation, but a box has no other purpose. */
  private static boolean isNullable(VariableElement parameter) {
    return Translation.contentOf(parameter.asType()).isPresent()
        || Stream.concat(
                parameter.getAnnotationMirrors().stream(),
                parameter.asType().getAnnotationMirrors().stream())
            .anyMatch(
                each ->
                    each.getAnnotationType().asElement().getSimpleName().contentEquals("Nullable"));
  }
}
