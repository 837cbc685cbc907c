package dev.opsmith.processor.read;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.RuntimeClasses;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Warns where a composite or a derivative calls a kernel's method, be it through helper methods.
 * Bodies have no types while processors run, so this listens to javac's later analysis.
 */
public final class DirectCalls implements TaskListener {
  /** A call, a method reference, or a read of a field, whose initializer may hold either. */
  private record Use(Element callee, Tree tree, CompilationUnitTree unit) {}

  private final Trees trees;
  private final Compilation compilation;
  private final KernelOperators kernels;

  /** The methods whose bodies have been seen, and that nothing is yet known to lead to. */
  private final Map<Element, List<Use>> unreached = new HashMap<>();

  private final Set<Element> reached = new HashSet<>();

  private DirectCalls(Compilation compilation, KernelOperators kernels) {
    this.trees = Trees.instance(compilation.environment());
    this.compilation = compilation;
    this.kernels = kernels;
  }

  /** Starts to listen. This throws under any compiler but javac. */
  public static void watch(Compilation compilation, KernelOperators kernels) {
    JavacTask.instance(compilation.environment())
        .addTaskListener(new DirectCalls(compilation, kernels));
  }

  @Override
  public void finished(TaskEvent event) {
    TreePath path =
        event.getKind() == TaskEvent.Kind.ANALYZE && event.getTypeElement() != null
            ? trees.getPath(event.getTypeElement())
            : null;
    if (path == null
        || Annotations.find(event.getTypeElement(), RuntimeClasses.GENERATED.canonicalName())
            != null) {
      return;
    }
    Map<Element, List<Use>> uses = new LinkedHashMap<>();
    new UseScanner(uses).scan(path, null);
    unreached.putAll(uses);
    // A package that is built apart has a listener of its own.
    boolean isOwn = compilation.isCompiling(event.getTypeElement().getQualifiedName().toString());
    for (Element method : uses.keySet()) {
      if (reached.contains(method)
          || (isOwn
              && (Annotations.has(method, Composite.class)
                  || Annotations.has(method, Derivative.class)))) {
        reach(method);
      }
    }
  }

  private void reach(Element start) {
    for (Deque<Element> pending = new ArrayDeque<>(List.of(start)); !pending.isEmpty(); ) {
      Element caller = pending.remove();
      reached.add(caller);
      for (Use use : Objects.requireNonNullElse(unreached.remove(caller), List.<Use>of())) {
        Optional<String> warning =
            use.callee() instanceof ExecutableElement method
                ? kernels.warningFor(method)
                : Optional.empty();
        if (warning.isEmpty()) {
          pending.add(use.callee());
        } else if (!Reporter.isSuppressed(caller, ProblemKind.DIRECT_KERNEL_CALL)) {
          trees.printMessage(Diagnostic.Kind.WARNING, warning.get(), use.tree(), use.unit());
        }
      }
    }
  }

  /** What lambdas and local classes call counts for the method around them. */
  private final class UseScanner extends TreePathScanner<@Nullable Void, @Nullable List<Use>> {
    private final Map<Element, List<Use>> uses;

    UseScanner(Map<Element, List<Use>> uses) {
      this.uses = uses;
    }

    @Override
    public @Nullable Void visitMethod(MethodTree method, @Nullable List<Use> around) {
      Element element = trees.getElement(getCurrentPath());
      return super.visitMethod(
          method,
          around != null || element == null
              ? around
              : uses.computeIfAbsent(element, key -> new ArrayList<>()));
    }

    @Override
    public @Nullable Void visitVariable(VariableTree variable, @Nullable List<Use> around) {
      Element field = around == null ? trees.getElement(getCurrentPath()) : null;
      return super.visitVariable(
          variable, field == null ? around : uses.computeIfAbsent(field, key -> new ArrayList<>()));
    }

    @Override
    public @Nullable Void visitIdentifier(IdentifierTree name, @Nullable List<Use> found) {
      noteField(found);
      return super.visitIdentifier(name, found);
    }

    @Override
    public @Nullable Void visitMemberSelect(MemberSelectTree member, @Nullable List<Use> found) {
      noteField(found);
      return super.visitMemberSelect(member, found);
    }

    private void noteField(@Nullable List<Use> found) {
      TreePath path = getCurrentPath();
      Element element = found == null ? null : trees.getElement(path);
      if (found != null && element != null && element.getKind().isField()) {
        found.add(new Use(element, path.getLeaf(), path.getCompilationUnit()));
      }
    }

    @Override
    public @Nullable Void visitMethodInvocation(
        MethodInvocationTree call, @Nullable List<Use> found) {
      note(found);
      return super.visitMethodInvocation(call, found);
    }

    @Override
    public @Nullable Void visitMemberReference(
        MemberReferenceTree reference, @Nullable List<Use> found) {
      note(found);
      return super.visitMemberReference(reference, found);
    }

    @Override
    public @Nullable Void visitNewClass(NewClassTree creation, @Nullable List<Use> found) {
      note(found);
      return super.visitNewClass(creation, found);
    }

    private void note(@Nullable List<Use> found) {
      TreePath path = getCurrentPath();
      if (found != null
          && trees.getElement(path) instanceof ExecutableElement callee
          && (KernelOperators.isKernel(callee)
              || compilation.isCompiling(
                  Compilation.ownerOf(callee).getQualifiedName().toString()))) {
        found.add(new Use(callee, path.getLeaf(), path.getCompilationUnit()));
      }
    }
  }
}
