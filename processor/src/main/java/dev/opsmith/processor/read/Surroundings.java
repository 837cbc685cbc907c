package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.annotation.OpLibrary;
import dev.opsmith.declaration.Mistake;
import dev.opsmith.processor.model.Core;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.output.OutputFolders;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Whether a library fits in with what else the compilation can see. */
public final class Surroundings {
  private final Compilation compilation;
  private final OutputFolders folders;
  private final Reporter reporter;

  public Surroundings(Compilation compilation, OutputFolders folders, Reporter reporter) {
    this.compilation = compilation;
    this.folders = folders;
    this.reporter = reporter;
  }

  /** Whether an earlier build's classes for this library are there to be used as they are. */
  public boolean hasGeneratedClasses(LibraryName name) {
    return folders.hasClass(name.facade())
        && folders.hasClass(name.registry())
        && folders.hasClass(name.metadata());
  }

  /** Whether this compilation can claim the namespace. It reports another owner. */
  public boolean isFree(LibraryName name, @Nullable Element anchor) {
    if (missingDependency() != null) {
      return false;
    }
    // The build's own stale output shows in its output folders; main's, seen from tests, does not.
    if (folders.hasClass(name.metadata()) || folders.hasGeneratedSource(name.metadata())) {
      return true;
    }
    for (TypeElement owner :
        compilation.elements().getAllTypeElements(name.metadata().canonicalName())) {
      AnnotationMirror metadata = Annotations.find(owner, Core.LIBRARY_METADATA.canonicalName());
      if (metadata != null) {
        String message =
            Mistake.NAMESPACE_TAKEN.message(
                name.namespace(),
                Annotations.text(metadata, "facade"),
                name.namespace() + "_extra");
        reporter.print(anchor, OpLibrary.class, "value", Mistake.NAMESPACE_TAKEN, message);
        return false;
      }
    }
    return true;
  }

  /** Whether the facade and the registry would compile. It reports why not. */
  public boolean canGenerate(LibraryName name, @Nullable Element anchor) {
    ClassName missing = missingDependency();
    if (missing != null) {
      reporter.report(anchor, Mistake.MISSING_DEPENDENCY, missing);
      return false;
    }
    for (ClassName generated : List.of(name.facade(), name.registry(), name.loops())) {
      if (isTaken(generated)) {
        String message = Mistake.CLASS_NAME_TAKEN.message(generated, name.namespace());
        reporter.print(anchor, OpLibrary.class, "facade", Mistake.CLASS_NAME_TAKEN, message);
        return false;
      }
    }
    return true;
  }

  /** For the last round only: reading a module's directives any earlier breaks javac 17. */
  public void checkProvided(LibraryName name) {
    ModuleElement module = compilation.module();
    if (module == null || missingDependency() != null) {
      return;
    }
    for (ModuleElement.ProvidesDirective provides :
        ElementFilter.providesIn(module.getDirectives())) {
      for (TypeElement provider : provides.getImplementations()) {
        if (provider.getQualifiedName().contentEquals(name.registry().canonicalName())) {
          return;
        }
      }
    }
    if (compilation.hasModuleInfo() || folders.hasModuleInfo()) {
      Element site = compilation.hasModuleInfo() ? module : null;
      reporter.report(site, Mistake.MISSING_PROVIDES, module.getQualifiedName(), name.registry());
    } else {
      reporter.report(
          compilation.findType(name.declaredOn()),
          Mistake.UNREGISTERED_PATCH,
          module.getQualifiedName());
    }
  }

  /**
   * Looking up a stale class of our own would make the compiler load it, so the files come first.
   */
  private boolean isTaken(ClassName generated) {
    if (folders.hasGeneratedSource(generated)
        || (folders.isListed(generated) && !compilation.isCompiling(generated.canonicalName()))) {
      return false;
    }
    TypeElement existing = compilation.findType(generated.canonicalName());
    return existing != null
        && !(folders.hasClass(generated)
            && Annotations.find(existing, Core.GENERATED.canonicalName()) != null);
  }

  private @Nullable ClassName missingDependency() {
    for (ClassName needed : List.of(Core.LIBRARY, Core.NULLABLE)) {
      if (compilation.findType(needed.canonicalName()) == null) {
        return needed;
      }
    }
    return null;
  }
}
