package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.annotation.Name;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.OpLibrary;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.annotation.Shape;
import dev.opsmith.annotation.Tag;
import dev.opsmith.annotation.Uniform;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Declaration;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.output.OutputFolders;
import dev.opsmith.syntax.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Finds a library's parts as they stand in one round: in source, and left from an earlier build.
 */
public final class LibraryReader {
  private static final Set<String> ON_FURTHER_BODIES =
      Set.of(Pointwise.class.getSimpleName(), Uniform.class.getSimpleName());

  private final Compilation compilation;
  private final Reporter reporter;
  private final Sources sources;
  private final PointwiseReader pointwise;
  private final OutputFolders folders;
  private final RecordNullness records;
  private final DeletedSources deleted;
  private final EarlierBuild earlier;
  private final DeclarationSites sites;
  private final List<Element> librariesInSource = new ArrayList<>();
  private final List<ExecutableElement> kernelsInSource = new ArrayList<>();
  private final List<ExecutableElement> otherMethods = new ArrayList<>();

  public LibraryReader(Compilation compilation, OutputFolders folders, Reporter reporter) {
    this.compilation = compilation;
    this.folders = folders;
    this.reporter = reporter;
    this.sites = new DeclarationSites(reporter);
    this.sources = Sources.of(compilation);
    this.pointwise =
        new PointwiseReader(
            compilation.elements(),
            new PointwiseCompiler(compilation, sources, folders, reporter),
            reporter);
    this.records = new RecordNullness(compilation, sources, reporter);
    compilation.packages().stream()
        .filter(pkg -> Annotations.has(pkg, OpLibrary.class))
        .forEach(librariesInSource::add);
    for (TypeElement type : compilation.types()) {
      if (Annotations.has(type, OpLibrary.class)) {
        librariesInSource.add(type);
      }
      for (Element member : type.getEnclosedElements()) {
        if (member instanceof ExecutableElement method && !ExtensionReader.contributes(method)) {
          (Annotations.has(method, Op.class) ? kernelsInSource : otherMethods).add(method);
        }
      }
    }
    Set<String> files =
        folders.listings().isEmpty()
            ? Set.of()
            : compilation.topLevelTypes().stream().map(sources::fileOf).collect(Collectors.toSet());
    this.deleted = new DeletedSources(compilation, folders, sources, kernelsInSource);
    this.earlier = new EarlierBuild(compilation, folders.listings(), files, deletedClasses());
  }

  /**
   * Reports {@code @Op} methods of local and anonymous classes, and returns whether there are any.
   * A compiler does not count their annotations, so any compilation may have them.
   */
  public static boolean reportLocalKernels(Compilation compilation) {
    Sources sources = Sources.of(compilation);
    boolean found = false;
    for (TypeElement type : compilation.topLevelTypes()) {
      found |= sources.reportLocalKernels(type);
    }
    return found;
  }

  /** The classes of earlier listings whose source files are gone. */
  public Set<String> deletedClasses() {
    return deleted.filesByClass().keySet();
  }

  /** Reports what would make this build lose operators of the previous one. */
  public void checkOutput() {
    new OutputRules(compilation, folders, earlier, deleted, reporter).check(name());
  }

  /** The library's name, or null if there is no library. This reports nothing. */
  public @Nullable LibraryName name() {
    LibraryNaming naming = naming();
    return naming == null ? null : naming.name();
  }

  /** The tags that all of the library's operators have. */
  public Set<Tag> tags() {
    return Objects.requireNonNull(naming()).tags();
  }

  /**
   * Whether nothing that is being compiled has any bearing on the library of the previous build.
   */
  public boolean isAsBefore(LibraryName name) {
    return librariesInSource.isEmpty()
        && kernelsInSource.isEmpty()
        && earlier.isWhole(name)
        && !earlier.usesTypesInSource();
  }

  /** Where to report a mistake of the library as a whole. */
  public @Nullable Element anchor() {
    if (!librariesInSource.isEmpty()) {
      return librariesInSource.get(0);
    }
    return kernelsInSource.isEmpty() ? null : kernelsInSource.get(0);
  }

  /** Reads every operator, those of the earlier build first, and reports what is wrong as Java. */
  public List<Declaration> declarations(LibraryName name) {
    LibraryNaming naming = Objects.requireNonNull(naming());
    boolean hasItsPackage = naming.check(reporter);
    checkStrays();

    Kernels kernels =
        new Kernels(
            compilation.elements(),
            pointwise,
            new References(compilation, name.facade()),
            naming.parameterDocs(),
            reporter);
    List<Declaration> declarations = new ArrayList<>();
    for (EarlierBuild.Survivor survivor : earlier.survivors()) {
      MethodRules rules =
          new MethodRules(
              compilation, name.facade(), compilation.packageOf(survivor.method()), reporter);
      int errors = reporter.errorCount();
      Declaration read =
          earlier.read(
              survivor,
              kernels,
              rules,
              new DeclarationReader(sources, rules, kernels, records, reporter));
      if (read != null) {

        declarations.addAll(forms(name, read, reporter.errorCount() > errors, survivor.method()));
      } else {
        reporter.report(null, ProblemKind.STALE_LISTING, survivor.entry().owner());
      }
    }
    for (ExecutableElement method : kernelsInSource) {
      // Until the library is named, there is no telling which package must reach the kernel.
      boolean isAdrift =
          !hasItsPackage && !compilation.packageOf(method).equals(name.facade().packageName());
      ClassName facade =
          isAdrift
              ? ClassName.get(compilation.packageOf(method), name.facade().simpleName())
              : name.facade();
      MethodRules rules =
          new MethodRules(compilation, facade, compilation.packageOf(method), reporter);
      declarations.addAll(
          forms(
              name,
              new DeclarationReader(sources, rules, kernels, records, reporter).read(method),
              isAdrift,
              method));
    }
    return declarations;
  }

  /** Returns the method in source that declares an overload, or else the {@link #anchor}. */
  public @Nullable Element methodOf(String qualifiedName) {
    for (ExecutableElement method : kernelsInSource) {
      String overload = Annotations.text(method, Overload.class);
      if (qualifiedName.endsWith(
          "::" + Annotations.text(method, Op.class) + (overload == null ? "" : "." + overload))) {
        return method;
      }
    }
    return anchor();
  }

  /** Where the {@link #declarations} stand. */
  public DeclarationSites sites() {
    return sites;
  }

  private List<Declaration> forms(
      LibraryName name, Declaration read, boolean isFaulty, ExecutableElement method) {
    List<Declaration> forms =
        VariantForms.of(
            name.namespace(),
            new Declaration(read.draft(), read.kernel(), read.faulty() || isFaulty),
            method,
            reporter);
    forms.forEach(form -> sites.add(form, method));
    return forms;
  }

  /** Reports Opsmith's annotations that stand without an {@code @Op} or an {@code @OpLibrary}. */
  public void checkStrays() {
    Stream.concat(compilation.packages().stream(), compilation.types().stream())
        .forEach(
            site -> {
              TagReader.checkIsLibrary(site, reporter);
              SharedParameterDocs.check(site, reporter);
            });
    for (ExecutableElement method : otherMethods) {
      boolean isFurtherBody = pointwise.isFurtherBody(method);
      List<Element> parts = new ArrayList<>(List.of(method));
      parts.addAll(method.getParameters());
      // A component's @Name is copied to its record's accessor and constructor.
      boolean inRecord = Compilation.ownerOf(method).getKind() == ElementKind.RECORD;
      for (Element part : parts) {
        for (AnnotationMirror mirror : part.getAnnotationMirrors()) {
          Element type = mirror.getAnnotationType().asElement();
          if (inRecord && type.getSimpleName().contentEquals(Shape.class.getSimpleName())) {
            reporter.report(
                Compilation.ownerOf(method),
                ProblemKind.MISPLACED_ANNOTATION,
                Shape.class.getSimpleName(),
                "the operator's method has the shapes of a record's components, in braces");
          } else if (compilation.packageOf(type).equals(Op.class.getPackageName())
              && !(isFurtherBody && ON_FURTHER_BODIES.contains(type.getSimpleName().toString()))
              && !(inRecord && type.getSimpleName().contentEquals(Name.class.getSimpleName()))) {
            reporter.report(
                part,
                ProblemKind.MISSING_OP,
                type.getSimpleName(),
                Names.snakeCase(method.getSimpleName().toString()));
          }
        }
      }
    }
  }

  private @Nullable LibraryNaming naming() {
    List<Element> libraries = new ArrayList<>(earlier.libraryDeclarations());
    libraries.addAll(librariesInSource);
    List<ExecutableElement> kernels = new ArrayList<>();
    earlier.survivors().forEach(survivor -> kernels.add(survivor.method()));
    kernels.addAll(kernelsInSource);
    return libraries.isEmpty() && kernels.isEmpty()
        ? null
        : new LibraryNaming(compilation, libraries, kernels);
  }
}
