package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.processor.model.Kernel;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/** What the source text knows and the elements do not. Only javac tells all of it. */
interface Sources {
  static Sources of(Compilation compilation) {
    try {
      return new JavacSources(compilation.environment());
    } catch (IllegalArgumentException | LinkageError notJavac) {
      return new Guessed(compilation);
    }
  }

  /** The file of a class in source, relative to the source root. */
  String fileOf(TypeElement type);

  /**
   * The source root of a class in source, if its file is known and lies in its package's folder.
   */
  Optional<Path> rootOf(TypeElement type);

  /** Whether a class was read from source, even if only because another mentions it. */
  boolean isInSource(TypeElement type);

  Kernel.Source of(ExecutableElement method);

  /**
   * Reports {@code @Op} methods of local and anonymous classes, which have no elements, and returns
   * whether there are any.
   */
  boolean reportLocalKernels(TypeElement topLevel);

  /** The file that is named after the class, or the outermost class around it. */
  static String usualFile(ClassName type) {
    return type.topLevelClassName().canonicalName().replace('.', '/') + ".java";
  }

  /** For compilers without the Tree API. */
  record Guessed(Compilation compilation) implements Sources {
    /** ECJ leaves these in a comment. A pair of backslashes is matched so that it starts none. */
    private static final Pattern UNICODE_ESCAPE =
        Pattern.compile("\\\\(?:\\\\|u+(\\p{XDigit}{4}))");

    @Override
    public String fileOf(TypeElement type) {
      return usualFile(ClassName.get(type));
    }

    @Override
    public Kernel.Source of(ExecutableElement method) {
      TypeElement owner = Compilation.ownerOf(method);
      List<String> classComments =
          Stream.<Element>iterate(
                  owner, TypeElement.class::isInstance, Element::getEnclosingElement)
              .map(this::commentOf)
              .toList();
      return new Kernel.Source(
          fileOf(owner),
          0,
          Comments.withDeprecationOf(classComments, commentOf(method)),
          List.of());
    }

    @Override
    public Optional<Path> rootOf(TypeElement type) {
      return Optional.empty();
    }

    @Override
    public boolean isInSource(TypeElement type) {
      return compilation.isCompiling(type.getQualifiedName().toString());
    }

    @Override
    public boolean reportLocalKernels(TypeElement topLevel) {
      // Such a compiler shows a processor nothing inside a method's body.
      return false;
    }

    private String commentOf(Element element) {
      String raw = Objects.requireNonNullElse(compilation.elements().getDocComment(element), "");
      return Comments.toJavadoc(
          UNICODE_ESCAPE.matcher(raw).replaceAll(Guessed::unescape),
          Comments.isMarkdown(Elements.class, compilation.elements(), Element.class, element));
    }

    private static String unescape(MatchResult escape) {
      String digits = escape.group(1);
      return Matcher.quoteReplacement(
          digits == null ? escape.group() : Character.toString(Integer.parseInt(digits, 16)));
    }
  }
}
