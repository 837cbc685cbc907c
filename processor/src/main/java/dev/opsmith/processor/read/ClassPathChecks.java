package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.annotation.OpLibrary;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.ExtensionEntry;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.processor.output.OutputFolders;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.FileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Whether a library fits in with what else the compilation can see. */
public final class ClassPathChecks {
  private final Compilation compilation;
  private final OutputFolders folders;
  private final Reporter reporter;

  public ClassPathChecks(Compilation compilation, OutputFolders folders, Reporter reporter) {
    this.compilation = compilation;
    this.folders = folders;
    this.reporter = reporter;
  }

  /** Whether an earlier build's classes for this library are there to be used as they are. */
  public boolean hasGeneratedClasses(LibraryName name) {
    return folders.hasGeneratedClasses(name)
        && generatedNames(name).stream().noneMatch(this::isHandWritten);
  }

  /**
   * Whether this compilation can claim the namespace. It reports another owner.
   *
   * @param removeOwnClass deletes the metadata class of this library's previous build
   */
  public boolean isFree(LibraryName name, @Nullable Element anchor, Runnable removeOwnClass) {
    if (missingDependency() != null) {
      return false;
    }
    ClassName metadata = name.metadata();
    // The build's own stale output shows in its output folders; main's, seen from tests, does not.
    boolean isRebuild = folders.hasClass(metadata) || folders.hasGeneratedSource(metadata);
    removeOwnClass.run();
    Optional<String> owner =
        isRebuild
            ? ownerInAnotherModule(metadata).or(() -> ownerOnClassPath(metadata))
            : facadeOf(
                compilation.elements().getAllTypeElements(metadata.canonicalName()).stream());
    if (owner.isPresent()) {
      if (name.part().isEmpty()) {
        String message =
            ProblemKind.NAMESPACE_TAKEN.message(
                name.namespace(), owner.get(), name.namespace() + "_extra");
        reporter.print(anchor, OpLibrary.class, "value", ProblemKind.NAMESPACE_TAKEN, message);
      } else {
        reportPart(
            name,
            anchor,
            "the library of %s is its part \"%s\" already. Choose another name for this one"
                .formatted(owner.get(), name.part()));
      }
    }
    return owner.isEmpty();
  }

  /** Reports a part whose namespace takes none, or has no owner in sight. */
  public void checkOwner(LibraryName name, @Nullable Element anchor) {
    if (name.part().isEmpty()) {
      return;
    }
    if (name.namespace().equals("aten")) {
      reportPart(name, anchor, "aten takes no parts. Choose a namespace of your own");
    } else if (compilation
        .annotationOn(
            LibraryName.metadataOf(name.namespace()).canonicalName(),
            RuntimeClasses.LIBRARY_METADATA)
        .isEmpty()) {
      reportPart(
          name,
          anchor,
          "no library in sight owns that namespace. Depend on its owner, or remove 'part'");
    }
  }

  private void reportPart(LibraryName name, @Nullable Element anchor, String reason) {
    reporter.print(
        anchor,
        OpLibrary.class,
        "part",
        ProblemKind.INVALID_PART,
        ProblemKind.INVALID_PART.message(name.namespace(), reason));
  }

  /** Whether the facade and the registry would compile. It reports why not. */
  public boolean canGenerate(LibraryName name, @Nullable Element anchor) {
    ClassName missing = missingDependency();
    if (missing != null) {
      reporter.report(anchor, ProblemKind.MISSING_DEPENDENCY, missing);
      return false;
    }
    for (ClassName generated : generatedNames(name)) {
      if (isTaken(generated)) {
        String message = ProblemKind.CLASS_NAME_TAKEN.message(generated, name.namespace());
        reporter.print(anchor, OpLibrary.class, "facade", ProblemKind.CLASS_NAME_TAKEN, message);
        return false;
      }
    }
    return true;
  }

  /** For the last round only: reading a module's directives any earlier breaks javac 17. */
  public void checkProvided(ClassName service, List<String> providers, String declaredOn) {
    ModuleElement module = compilation.module();
    if (module == null || missingDependency() != null) {
      return;
    }
    Set<String> missing = new TreeSet<>(providers);
    for (ModuleElement.ProvidesDirective provides :
        ElementFilter.providesIn(module.getDirectives())) {
      provides
          .getImplementations()
          .forEach(each -> missing.remove(each.getQualifiedName().toString()));
    }
    if (missing.isEmpty()) {
      return;
    }
    if (compilation.hasModuleInfo() || folders.hasModuleInfo()) {
      Element site = compilation.hasModuleInfo() ? module : null;
      reporter.report(
          site,
          ProblemKind.MISSING_PROVIDES,
          module.getQualifiedName(),
          service,
          String.join(", ", providers));
    } else {
      reporter.report(
          compilation.findType(declaredOn),
          ProblemKind.UNREGISTERED_PATCH,
          module.getQualifiedName());
    }
  }

  /** Whether an extension's provider would compile. It reports why not. */
  public boolean canProvide(ClassName provider) {
    ClassName missing = missingDependency();
    Element anchor = compilation.findType(ExtensionEntry.ownerOf(provider.canonicalName()));
    if (missing != null) {
      reporter.report(anchor, ProblemKind.MISSING_DEPENDENCY, missing);
    } else if (isHandWritten(provider)) {
      reporter.report(anchor, ProblemKind.PROVIDER_NAME_TAKEN, provider);
    }
    return missing == null && !isHandWritten(provider);
  }

  /**
   * Looking up a stale class of our own would make the compiler load it, so the files come first.
   */
  public boolean isTaken(ClassName generated) {
    if (compilation.isCompiling(generated.canonicalName())) {
      return isHandWritten(generated);
    }
    if (folders.hasGeneratedSource(generated) || folders.isListed(generated)) {
      return false;
    }
    TypeElement existing = compilation.findType(generated.canonicalName());
    return existing != null
        && !(folders.hasClass(generated)
            && Annotations.find(existing, RuntimeClasses.GENERATED.canonicalName()) != null);
  }

  /** Some builds compile the old generated sources again, so being in source is not enough. */
  private boolean isHandWritten(ClassName generated) {
    String name = generated.canonicalName();
    TypeElement type = compilation.isCompiling(name) ? compilation.findType(name) : null;
    return type != null && Annotations.find(type, RuntimeClasses.GENERATED.canonicalName()) == null;
  }

  private Optional<String> ownerInAnotherModule(ClassName metadata) {
    Elements elements = compilation.elements();
    ModuleElement own = compilation.module();
    return facadeOf(
        elements.getAllModuleElements().stream()
            .filter(module -> !module.isUnnamed() && !module.equals(own))
            .flatMap(
                module ->
                    Stream.ofNullable(elements.getTypeElement(module, metadata.canonicalName()))));
  }

  /**
   * The compiler would find this library's own generated source first, so this asks for the file.
   */
  private Optional<String> ownerOnClassPath(ClassName metadata) {
    try {
      FileObject file =
          compilation
              .environment()
              .getFiler()
              .getResource(
                  StandardLocation.CLASS_PATH,
                  metadata.packageName(),
                  metadata.simpleName() + ".class");
      return Optional.of(file.toUri().toString().replaceAll("^jar:|!?/opsmith/namespaces/.*", ""));
    } catch (IOException | IllegalArgumentException notThere) {
      return Optional.empty();
    }
  }

  private static Optional<String> facadeOf(Stream<? extends TypeElement> owners) {
    return owners
        .flatMap(
            owner ->
                Stream.ofNullable(
                    Annotations.find(owner, RuntimeClasses.LIBRARY_METADATA.canonicalName())))
        .map(metadata -> Annotations.text(metadata, "facade"))
        .findFirst();
  }

  private static List<ClassName> generatedNames(LibraryName name) {
    return List.of(name.facade(), name.registry(), name.loops());
  }

  private @Nullable ClassName missingDependency() {
    for (ClassName needed : List.of(RuntimeClasses.LIBRARY, RuntimeClasses.NULLABLE)) {
      if (compilation.findType(needed.canonicalName()) == null) {
        return needed;
      }
    }
    return null;
  }
}
