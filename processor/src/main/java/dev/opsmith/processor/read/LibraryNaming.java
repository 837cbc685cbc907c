package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.annotation.OpLibrary;
import dev.opsmith.annotation.Tag;
import dev.opsmith.declaration.Finding;
import dev.opsmith.declaration.NameRules;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.syntax.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.QualifiedNameable;

/**
 * Names a library, from its {@code @OpLibrary} or else from its operators' package. A name that is
 * a mistake is replaced by one that lets the build go on to show the others.
 */
final class LibraryNaming {
  /** The namespace of operators in the unnamed package. */
  private static final String UNNAMED = "main";

  /** Identifiers that cannot name a class. */
  private static final Set<String> RESTRICTED =
      Set.of("permits", "record", "sealed", "var", "yield");

  private final Compilation compilation;
  private final List<Element> annotated;
  private final List<ExecutableElement> kernels;

  /**
   * Takes the elements with an {@code @OpLibrary} and the {@code @Op} methods; not both are empty.
   */
  LibraryNaming(Compilation compilation, List<Element> annotated, List<ExecutableElement> kernels) {
    this.compilation = compilation;
    this.annotated = annotated;
    this.kernels = kernels;
  }

  LibraryName name() {
    String namespace = NameRules.checkNamespace(namespace()).isPresent() ? "invalid" : namespace();
    String part = part().isEmpty() || Names.isWellFormed(part()) ? part() : "invalid";
    String usual =
        Names.pascalCase(Names.isWellFormed(namespace()) ? namespace() : namespace)
            + (part.isEmpty() ? "" : Names.pascalCase(part))
            + "Ops";
    String facade = isClassName(facade()) ? facade() : usual;
    String pkg = compilation.packageOf(annotated.isEmpty() ? kernels.get(0) : annotated.get(0));
    return new LibraryName(
        namespace,
        part,
        ClassName.get(pkg, facade),
        annotated.isEmpty() ? "" : describe(annotated.get(0)));
  }

  SharedParameterDocs parameterDocs() {
    return new SharedParameterDocs(annotated);
  }

  Set<Tag> tags() {
    return annotated.isEmpty() ? Set.of() : TagReader.ofLibrary(annotated.get(0));
  }

  /**
   * Returns whether every kernel has the package that names the library, where that is required.
   */
  boolean check(Reporter reporter) {
    Optional<Finding> finding = NameRules.checkNamespace(namespace());
    if (annotated.isEmpty()) {
      if (finding.isPresent()) {
        String fault =
            "the package's last segment, \"" + namespace() + "\", cannot be a namespace.";
        reporter.report(kernels.get(0), ProblemKind.MISSING_LIBRARY, fault, "my_library");
      }
      return checkOnePackage(reporter);
    }
    Element library = annotated.get(0);
    finding.ifPresent(
        found ->
            reporter.print(library, OpLibrary.class, "value", found.mistake(), found.message()));
    if (!facade().isEmpty() && !isClassName(facade())) {
      String message =
          ProblemKind.INVALID_NAME.message(
              facade(), "facade", "Give a simple class name, without a package.");
      reporter.print(library, OpLibrary.class, "facade", ProblemKind.INVALID_NAME, message);
    }
    if (!part().isEmpty() && !Names.isWellFormed(part())) {
      String message =
          ProblemKind.INVALID_NAME.message(
              part(),
              "part",
              "Use letters, digits and underscores, and do not start with a digit.");
      reporter.print(library, OpLibrary.class, "part", ProblemKind.INVALID_NAME, message);
    }
    for (Element another : annotated.subList(1, annotated.size())) {
      String message = ProblemKind.DUPLICATE_LIBRARY.message(describe(library));
      reporter.print(another, OpLibrary.class, "", ProblemKind.DUPLICATE_LIBRARY, message);
    }
    return true;
  }

  private boolean checkOnePackage(Reporter reporter) {
    String first = compilation.packageOf(kernels.get(0));
    Set<String> seen = new HashSet<>(Set.of(first));
    for (ExecutableElement kernel : kernels) {
      String pkg = compilation.packageOf(kernel);
      if (seen.add(pkg)) {
        String fault =
            "there are operators in package \"%s\" and in \"%s\", so no one package names their library."
                .formatted(first, pkg);
        reporter.report(kernel, ProblemKind.MISSING_LIBRARY, fault, name().namespace());
      }
    }
    return seen.size() == 1;
  }

  private String namespace() {
    if (!annotated.isEmpty()) {
      return Annotations.text(annotation(), "value");
    }
    String pkg = compilation.packageOf(kernels.get(0));
    return pkg.isEmpty() ? UNNAMED : pkg.substring(pkg.lastIndexOf('.') + 1).replace('$', '_');
  }

  private String part() {
    return annotated.isEmpty() ? "" : Annotations.text(annotation(), "part");
  }

  private String facade() {
    return annotated.isEmpty() ? "" : Annotations.text(annotation(), "facade");
  }

  private AnnotationMirror annotation() {
    return Objects.requireNonNull(Annotations.find(annotated.get(0), OpLibrary.class));
  }

  private static boolean isClassName(String name) {
    return SourceVersion.isIdentifier(name)
        && !SourceVersion.isKeyword(name)
        && !RESTRICTED.contains(name);
  }

  private static String describe(Element element) {
    String name = ((QualifiedNameable) element).getQualifiedName().toString();
    return element instanceof PackageElement ? name + LibraryName.PACKAGE_INFO : name;
  }
}
