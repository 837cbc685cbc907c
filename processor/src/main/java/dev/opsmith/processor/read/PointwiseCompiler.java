package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.expression.Expression;
import dev.opsmith.expression.ExpressionBuilder;
import dev.opsmith.expression.Narrowing;
import dev.opsmith.expression.Operation;
import dev.opsmith.expression.PointwiseBodies;
import dev.opsmith.expression.PointwiseBodies.Role;
import dev.opsmith.expression.ValueType;
import dev.opsmith.listing.ListedBodies;
import dev.opsmith.processor.body.BodyCompiler;
import dev.opsmith.processor.body.NotCompiledException;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.output.OutputFolders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Compiles the bodies of a pointwise operator to an expression for each of its loops, and says what
 * came of each.
 */
final class PointwiseCompiler {
  /** A class file holds no longer string. */
  private static final int LONGEST_TEXT = 65_535;

  private final Compilation compilation;
  private final Sources sources;
  private final OutputFolders folders;
  private final Reporter reporter;
  private final Optional<BodyCompiler> compiler;
  private @Nullable List<Path> roots;

  PointwiseCompiler(
      Compilation compilation, Sources sources, OutputFolders folders, Reporter reporter) {
    this.compilation = compilation;
    this.sources = sources;
    this.folders = folders;
    this.reporter = reporter;
    this.compiler =
        BodyCompiler.of(compilation.environment(), compilation::findType, this::unchangedFile);
  }

  /** Takes what the previous listing has, if the operator's own class is not being compiled. */
  ListedBodies compile(
      ExecutableElement method,
      Map<JavaKind, ExecutableElement> bodies,
      Body.Loop loop,
      @Nullable ListedBodies earlier) {
    ListedBodies listed =
        earlier != null
                && earlier.areKnown()
                && earlier.uses().stream().noneMatch(compilation::isCompiling)
            ? earlier
            : compileAll(bodies, loop);
    AnnotationMirror annotation = Objects.requireNonNull(Annotations.find(method, Pointwise.class));
    AnnotationValue mustCompile = Annotations.value(annotation, "mustCompile");
    for (ListedBodies.Entry body : listed.bodies()) {
      if (!body.isCompiled()
          && mustCompile != null
          && Boolean.TRUE.equals(mustCompile.getValue())) {
        ProblemKind problem =
            listed.areKnown() ? ProblemKind.BODY_NOT_COMPILED : ProblemKind.BODY_NOT_SHOWN;
        reporter.print(
            method,
            Pointwise.class,
            "mustCompile",
            problem,
            problem.message(body.type(), body.obstacle()));
      }
    }
    return listed;
  }

  private ListedBodies compileAll(Map<JavaKind, ExecutableElement> bodies, Body.Loop loop) {
    Map<ValueType, ValueType> computedAs = new EnumMap<>(ValueType.class);
    for (ValueType promoted : ValueType.values()) {
      loop.computedAs(kindOf(promoted))
          .ifPresent(kind -> computedAs.put(promoted, ValueType.valueOf(kind.name())));
    }
    Map<ValueType, Expression> expressions = new EnumMap<>(ValueType.class);
    List<ListedBodies.Entry> entries = new ArrayList<>();
    Set<String> uses = new TreeSet<>();
    bodies.forEach(
        (kind, body) -> {
          String type = kind.typeName().toString();
          if (compiler.isEmpty()) {
            entries.add(ListedBodies.Entry.refused(type, ListedBodies.NOT_SHOWN, "", 0));
            return;
          }
          try {
            BodyCompiler.Compiled compiled =
                compiler.get().compile(body, i -> loop.roles().get(i) == Role.UNIFORM, uses);
            Map<ValueType, Expression> loops = new EnumMap<>(ValueType.class);
            computedAs.values().stream()
                .filter(element -> loop.bodyFor(kindOf(element)).orElseThrow() == kind)
                .forEach(
                    element ->
                        loops.put(element, forElements(element, compiled.expression(), loop)));
            if (loops.values().stream()
                .anyMatch(each -> each.toString().length() > LONGEST_TEXT / 6)) {
              entries.add(refusedAt(body, type, "it is too long"));
            } else {
              expressions.putAll(loops);
              entries.add(ListedBodies.Entry.compiled(type, compiled.replacesMath()));
            }
          } catch (NotCompiledException e) {
            String reason = String.valueOf(e.getMessage());
            entries.add(
                e.source().isEmpty()
                    ? refusedAt(body, type, reason)
                    : ListedBodies.Entry.refused(type, reason, e.source(), e.line()));
          }
        });
    String text =
        new PointwiseBodies(loop.predicate(), loop.roles(), computedAs, expressions).toString();
    return new ListedBodies(entries, List.copyOf(uses), text, List.of(), List.of());
  }

  private ListedBodies.Entry refusedAt(ExecutableElement body, String type, String reason) {
    Kernel.Source source = sources.of(body);
    return ListedBodies.Entry.refused(type, reason, source.file(), source.line());
  }

  /**
   * Adds the casts with which a body serves narrower elements, just as the scalar loop makes them.
   */
  private static Expression forElements(ValueType element, Expression body, Body.Loop loop) {
    List<Role> tensors = loop.roles().stream().filter(role -> role != Role.UNIFORM).toList();
    ExpressionBuilder builder = new ExpressionBuilder();
    Expression widened =
        builder.rewrite(
            body,
            (node, operands) ->
                node.is(Operation.ELEMENT) && tensors.get((int) node.value()) == Role.OPERAND
                    ? builder.cast(node.type(), builder.element(element, (int) node.value()))
                    : builder.copy(node, operands));
    ValueType result = loop.predicate() ? ValueType.BOOLEAN : element;
    return Narrowing.of(
        widened.is(Operation.UNLESS)
            ? builder.apply(
                Operation.UNLESS, widened.operand(0), builder.cast(result, widened.operand(1)))
            : builder.cast(result, widened));
  }

  private Optional<Path> unchangedFile(TypeElement type) {
    if (!folders.hasClass(ClassName.get(type))) {
      return Optional.empty();
    }
    if (roots == null) {
      roots =
          compilation.topLevelTypes().stream()
              .flatMap(each -> sources.rootOf(each).stream())
              .distinct()
              .toList();
    }
    return roots.stream()
        .map(root -> root.resolve(Sources.usualFile(ClassName.get(type))))
        .filter(file -> folders.isCompiledFrom(ClassName.get(type), file))
        .findFirst();
  }

  private static JavaKind kindOf(ValueType type) {
    return JavaKind.valueOf(type.name());
  }
}
