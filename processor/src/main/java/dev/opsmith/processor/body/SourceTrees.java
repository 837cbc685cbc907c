package dev.opsmith.processor.body;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Finds the syntax trees of methods and fields. When only some of a module's files are compiled, as
 * in an IDE, it parses the others as they are needed, so that the result does not depend on which
 * files have changed.
 */
final class SourceTrees {
  /** A class in its file. */
  record ClassSource(
      TypeElement type, ClassTree tree, CompilationUnitTree unit, SourcePositions positions) {
    /** Returns the file, relative to the source root. */
    String file() {
      String name = unit.getSourceFile().getName().replace('\\', '/');
      String folder =
          unit.getPackageName() == null
              ? ""
              : unit.getPackageName().toString().replace('.', '/') + "/";
      return folder + name.substring(name.lastIndexOf('/') + 1);
    }

    /**
     * Gives an exception the place of one of this file's trees, unless it has a place, and returns
     * it.
     */
    NotCompiledException placed(NotCompiledException refusal, Tree cause) {
      long start = positions.getStartPosition(unit, cause);
      refusal.placeAt(file(), start < 0 ? 0 : (int) unit.getLineMap().getLineNumber(start));
      return refusal;
    }
  }

  private final Trees trees;
  private final Function<TypeElement, Optional<Path>> unchangedFiles;
  private final Map<TypeElement, Optional<ClassSource>> classes = new HashMap<>();
  private final Map<TypeElement, Map<Element, Tree>> members = new HashMap<>();

  /**
   * Takes a way to find the source of a top-level class that an earlier build of this module
   * compiled.
   */
  SourceTrees(
      ProcessingEnvironment environment, Function<TypeElement, Optional<Path>> unchangedFiles) {
    this.trees = Trees.instance(environment);
    this.unchangedFiles = unchangedFiles;
  }

  Optional<ClassSource> of(TypeElement type) {
    if (!classes.containsKey(type)) {
      classes.put(type, find(type));
    }
    return Objects.requireNonNull(classes.get(type));
  }

  /** Returns the tree of a method or a field of this class. */
  Optional<Tree> of(ClassSource owner, Element member) {
    return Optional.ofNullable(
        members.computeIfAbsent(owner.type(), type -> index(owner)).get(member));
  }

  private Optional<ClassSource> find(TypeElement type) {
    // Kotlin's kapt shows a processor Java stubs, in which every method returns zero.
    if (type.getAnnotationMirrors().stream()
        .anyMatch(each -> each.getAnnotationType().toString().equals("kotlin.Metadata"))) {
      return Optional.empty();
    }
    TreePath path = trees.getPath(type);
    if (path != null) {
      return Optional.of(
          new ClassSource(
              type,
              (ClassTree) path.getLeaf(),
              path.getCompilationUnit(),
              trees.getSourcePositions()));
    }
    if (type.getEnclosingElement() instanceof TypeElement outer) {
      return of(outer)
          .flatMap(
              source -> among(source.tree().getMembers(), type, source.unit(), source.positions()));
    }
    return unchangedFiles.apply(type).flatMap(file -> parse(file, type));
  }

  private static Optional<ClassSource> parse(Path file, TypeElement type) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(problems, null, UTF_8)) {
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  null,
                  files,
                  problems,
                  List.of("-proc:none"),
                  null,
                  files.getJavaFileObjects(file));
      CompilationUnitTree unit = task.parse().iterator().next();
      return problems.getDiagnostics().stream()
              .anyMatch(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
          ? Optional.empty()
          : among(unit.getTypeDecls(), type, unit, Trees.instance(task).getSourcePositions());
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  private static Optional<ClassSource> among(
      List<? extends Tree> declarations,
      TypeElement type,
      CompilationUnitTree unit,
      SourcePositions positions) {
    for (Tree declaration : declarations) {
      if (declaration instanceof ClassTree tree
          && tree.getSimpleName().contentEquals(type.getSimpleName())) {
        return Optional.of(new ClassSource(type, tree, unit, positions));
      }
    }
    return Optional.empty();
  }

  /**
   * A class lists its members in the order of its source, even if it comes from a class file. That
   * pairs overloads.
   */
  private static Map<Element, Tree> index(ClassSource source) {
    Map<String, List<Tree>> written = new HashMap<>();
    for (Tree member : source.tree().getMembers()) {
      if (member instanceof MethodTree method) {
        add(written, method.getName() + "/" + method.getParameters().size(), method);
      } else if (member instanceof VariableTree field) {
        add(written, field.getName().toString(), field);
      }
    }
    Map<String, List<Element>> declared = new HashMap<>();
    for (Element member : source.type().getEnclosedElements()) {
      if (member instanceof ExecutableElement method) {
        add(declared, method.getSimpleName() + "/" + method.getParameters().size(), member);
      } else if (member.getKind().isField()) {
        add(declared, member.getSimpleName().toString(), member);
      }
    }
    Map<Element, Tree> index = new HashMap<>();
    declared.forEach(
        (key, elements) -> {
          List<Tree> found = written.getOrDefault(key, List.of());
          for (int i = 0; found.size() == elements.size() && i < found.size(); i++) {
            index.put(elements.get(i), found.get(i));
          }
        });
    return index;
  }

  private static <T> void add(Map<String, List<T>> groups, String key, T member) {
    groups.computeIfAbsent(key, name -> new ArrayList<>()).add(member);
  }
}
