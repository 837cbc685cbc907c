package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.DocTrees;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import dev.opsmith.annotation.Op;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Kernel;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Files, lines and comments from javac's trees. A class is read in one pass: asked about a single
 * method, even just for its comment, javac searches the whole class.
 */
final class JavacSources implements Sources {
  private static final Pattern SPACE_AND_COMMENTS =
      Pattern.compile("(?:\\s++|//.*+|/\\*(?s:.*?)\\*/)*+");

  private final DocTrees trees;
  private final Set<TypeElement> indexed = new HashSet<>();
  private final Map<Element, Kernel.Source> methods = new HashMap<>();

  JavacSources(ProcessingEnvironment environment) {
    this.trees = DocTrees.instance(environment);
  }

  @Override
  public String fileOf(TypeElement type) {
    String usual = Sources.usualFile(ClassName.get(type));
    TreePath path = trees.getPath(type);
    if (path == null) {
      return usual;
    }
    String name = path.getCompilationUnit().getSourceFile().getName().replace('\\', '/');
    return usual.substring(0, usual.lastIndexOf('/') + 1)
        + name.substring(name.lastIndexOf('/') + 1);
  }

  @Override
  public Kernel.Source of(ExecutableElement method) {
    TypeElement owner = Compilation.ownerOf(method);
    if (indexed.add(owner)) {
      index(owner);
    }
    Kernel.Source source = methods.get(method);
    return source == null ? new Kernel.Source(fileOf(owner), 0, "", List.of()) : source;
  }

  @Override
  public Optional<Path> rootOf(TypeElement type) {
    TreePath path = trees.getPath(type);
    URI uri = path == null ? null : path.getCompilationUnit().getSourceFile().toUri();
    if (uri == null || !"file".equals(uri.getScheme())) {
      return Optional.empty();
    }
    Path file = Path.of(uri).normalize();
    Path relative = Path.of(fileOf(type));
    return file.endsWith(relative)
        ? Optional.of(file.resolve("../".repeat(relative.getNameCount())).normalize())
        : Optional.empty();
  }

  @Override
  public boolean isInSource(TypeElement type) {
    return trees.getPath(type) != null;
  }

  @Override
  public boolean reportLocalKernels(TypeElement topLevel) {
    TreePath path = trees.getPath(topLevel);
    if (path == null) {
      return false;
    }
    CompilationUnitTree unit = path.getCompilationUnit();
    List<MethodTree> found = new ArrayList<>();
    new TreePathScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void visitAnnotation(AnnotationTree annotation, @Nullable Void unused) {
        TreePath annotated = getCurrentPath().getParentPath().getParentPath();
        if (annotated.getLeaf() instanceof MethodTree method
            && isLocal(annotated)
            && isOp(annotation, unit)) {
          found.add(method);
        }
        return null;
      }
    }.scan(path, null);
    for (MethodTree method : found) {
      String advice = "Move it out of the local or anonymous class.";
      String message = ProblemKind.UNREACHABLE.message("of its library", method.getName(), advice);
      trees.printMessage(Diagnostic.Kind.ERROR, message, method, unit);
    }
    return !found.isEmpty();
  }

  private void index(TypeElement owner) {
    TreePath path = trees.getPath(owner);
    if (path == null) {
      return;
    }
    String file = fileOf(owner);
    CharSequence text = text(path.getCompilationUnit());
    List<String> imports =
        path.getCompilationUnit().getImports().stream()
            .filter(each -> !each.isStatic())
            .map(each -> each.getQualifiedIdentifier().toString())
            .toList();
    List<String> classComments =
        Stream.iterate(path, each -> each.getLeaf() instanceof ClassTree, TreePath::getParentPath)
            .map(this::commentOf)
            .toList();
    for (Tree member : ((ClassTree) path.getLeaf()).getMembers()) {
      if (member instanceof MethodTree method && method.getReturnType() != null) {
        TreePath methodPath = new TreePath(path, method);
        int line = lineOfName(path.getCompilationUnit(), text, method);
        String javadoc = Comments.withDeprecationOf(classComments, commentOf(methodPath));
        methods.put(trees.getElement(methodPath), new Kernel.Source(file, line, javadoc, imports));
      }
    }
  }

  private String commentOf(TreePath path) {
    return Comments.toJavadoc(
        trees.getDocComment(path),
        Comments.isMarkdown(DocTrees.class, trees, TreePath.class, path));
  }

  /** The Tree API has no position for a name, but it is the first thing after the return type. */
  private int lineOfName(CompilationUnitTree unit, CharSequence text, MethodTree method) {
    long end = trees.getSourcePositions().getEndPosition(unit, method.getReturnType());
    if (end < 0 || end > text.length()) {
      return 0;
    }
    Matcher gap = SPACE_AND_COMMENTS.matcher(text).region((int) end, text.length());
    return (int) unit.getLineMap().getLineNumber(gap.lookingAt() ? gap.end() : end);
  }

  private static CharSequence text(CompilationUnitTree unit) {
    try {
      return unit.getSourceFile().getCharContent(true);
    } catch (IOException e) {
      return "";
    }
  }

  private static boolean isLocal(TreePath method) {
    for (Tree around : method.getParentPath()) {
      if (!(around instanceof ClassTree || around instanceof CompilationUnitTree)) {
        return true;
      }
    }
    return false;
  }

  /** Names in a method's body are not resolved yet, so this goes by the imports. */
  private static boolean isOp(AnnotationTree annotation, CompilationUnitTree unit) {
    String name = annotation.getAnnotationType().toString();
    Set<String> imports = Set.of(Op.class.getName(), Op.class.getPackageName() + ".*");
    return name.equals(Op.class.getName())
        || (name.equals("Op")
            && unit.getImports().stream()
                .anyMatch(each -> imports.contains(each.getQualifiedIdentifier().toString())));
  }
}
