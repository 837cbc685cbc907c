package dev.opsmith.processor;

import com.palantir.javapoet.JavaFile;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.OpLibrary;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.listing.Dump;
import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ListingJson;
import dev.opsmith.processor.check.Checks;
import dev.opsmith.processor.model.Declaration;
import dev.opsmith.processor.model.ExtensionEntry;
import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.processor.model.Section;
import dev.opsmith.processor.output.GeneratedFiles;
import dev.opsmith.processor.output.OutputFolders;
import dev.opsmith.processor.output.ServiceFiles;
import dev.opsmith.processor.read.ClassPathChecks;
import dev.opsmith.processor.read.Compilation;
import dev.opsmith.processor.read.DirectCalls;
import dev.opsmith.processor.read.FunctionBodies;
import dev.opsmith.processor.read.KernelOperators;
import dev.opsmith.processor.read.KnownOperators;
import dev.opsmith.processor.read.LibraryReader;
import dev.opsmith.processor.read.Reporter;
import dev.opsmith.processor.write.FacadeWriter;
import dev.opsmith.processor.write.KernelClassWriter;
import dev.opsmith.processor.write.ListingWriter;
import dev.opsmith.processor.write.MetadataWriter;
import dev.opsmith.processor.write.RegistryWriter;
import dev.opsmith.processor.write.TensorMethodsWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * One compilation's way through the rounds.
 *
 * <p>The round that first shows a library only writes a marker class, which brings about another
 * round. By then other processors have generated their operators and types, and Lombok has made its
 * methods static. That round checks everything and writes the facade and the registry, errors or
 * no, so that the real error is not lost among missing symbols. Resources wait for the last round,
 * and are written only by a build without errors.
 */
final class LibraryBuild {
  private final Section section;
  private final ServiceFiles serviceFiles;
  private final Compilation compilation;
  private final Reporter reporter;
  private final OutputFolders folders;
  private final GeneratedFiles files;
  private final ClassPathChecks surroundings;
  private final Baseline baseline;
  private final DumpFile dump;
  private final ExtensionBuild extensions;

  private boolean isInvolved;
  private @Nullable LibraryName announced;
  private @Nullable LibraryName unchanged;
  private Set<String> deleted = Set.of();
  private boolean isGone;
  private boolean generated;
  private @Nullable Library library;
  private KnownOperators targets;
  private boolean hasBodiesToWatch;

  LibraryBuild(ProcessingEnvironment environment, Section section, ServiceFiles serviceFiles) {
    this.section = section;
    this.serviceFiles = serviceFiles;
    // The baseline and the dump are those of the compilation's main library.
    Map<String, String> options = section.isSetApart() ? Map.of() : environment.getOptions();
    this.compilation = new Compilation(environment);
    this.reporter = new Reporter(environment.getMessager());
    this.folders = new OutputFolders(environment.getFiler(), section);
    this.files =
        new GeneratedFiles(environment.getFiler(), folders, serviceFiles, this::reportCannotWrite);
    this.surroundings = new ClassPathChecks(compilation, folders, reporter);
    this.baseline = new Baseline(options, reporter);
    this.dump = new DumpFile(options, reporter);
    this.extensions =
        new ExtensionBuild(compilation, section, folders, files, surroundings, reporter);
    this.targets = new KnownOperators(compilation, "");
    this.isInvolved = !folders.listings().isEmpty();
  }

  void round(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    compilation.add(round.getRootElements(), section);
    if (!round.getRootElements().isEmpty()) {
      extensions.findContributors();
    }
    boolean isOurs =
        annotations.stream()
            .anyMatch(
                type ->
                    type.getQualifiedName().toString().startsWith(Op.class.getPackageName() + "."));
    isInvolved |= isOurs;
    hasBodiesToWatch |=
        annotations.stream()
            .map(type -> type.getQualifiedName().toString())
            .anyMatch(Set.of(Composite.class.getName(), Derivative.class.getName())::contains);
    if (generated && isOurs) {
      for (Element late : round.getElementsAnnotatedWithAny(Set.of(Op.class, OpLibrary.class))) {
        reporter.report(late, ProblemKind.LATE_DECLARATION, late.getSimpleName());
      }
    } else if (!generated && isInvolved) {
      advance(round.processingOver());
    }
    if (generated || announced == null) {
      for (ExtensionEntry late : extensions.advance(targets, !round.processingOver())) {
        if (library != null && late.isKernel(late.operator(), RuntimeClasses.CPU)) {
          reporter.report(null, ProblemKind.LATE_DECLARATION, late.method());
        }
      }
    }
    if (round.processingOver()) {
      boolean hasLocalKernels = LibraryReader.reportLocalKernels(compilation);
      finish(round.errorRaised() || hasLocalKernels);
    }
  }

  /** Comes after the last round of every library of the compilation. */
  void writeServiceFiles() {
    serviceFiles.flush(files::writeResource);
  }

  private void advance(boolean isLastRound) {
    LibraryReader reader = new LibraryReader(compilation, folders, reporter);
    LibraryName name = reader.name();
    deleted = reader.deletedClasses();
    if (name != null && folders.isMissing()) {
      generated = true;
      reporter.report(reader.anchor(), ProblemKind.NO_OUTPUT_FOLDER);
    } else if (name != null && announced != null) {
      if (!announced.id().equals(name.id())) {
        reporter.report(reader.anchor(), ProblemKind.LATE_DECLARATION, "the library's name");
      }
      generate(reader, name, isLastRound);
    } else if (isLastRound) {
      reader.checkStrays();
      reader.checkOutput();
      isGone = name == null;
      unchanged = name;
    } else if (name != null
        && !(reader.isAsBefore(name)
            && surroundings.hasGeneratedClasses(name)
            && !extensions.hasChanged()
            && !baseline.isGiven()
            && !dump.isGiven())) {
      announced = name;
      boolean hasNextRound =
          surroundings.isFree(
                  name, reader.anchor(), () -> files.removeMetadata(name, compilation::isCompiling))
              && !surroundings.isTaken(name.facade())
              && files.write(MetadataWriter.marker(name));
      if (!hasNextRound) {
        generate(reader, name, isLastRound);
      }
    }
  }

  private void generate(LibraryReader reader, LibraryName name, boolean isLastRound) {
    generated = true;
    reader.checkOutput();
    List<Declaration> declarations = reader.declarations(name);
    surroundings.checkOwner(name, reader.anchor());
    targets = new KnownOperators(compilation, name.id());
    Checks.Outcome outcome =
        Checks.run(name, declarations, baseline.overloadsByStub(name), targets::placeUpstream);
    outcome.problems().forEach(reader.sites()::report);
    targets.addOwn(name, outcome.operators(), declarations);
    extensions.advance(targets, !isLastRound);
    library =
        new Library(
            name,
            reader.tags(),
            compilation.isModular(),
            outcome.operators(),
            extensions.all(targets));
    // The last round comes early only after an error, and what it writes draws a warning.
    if (!isLastRound && surroundings.canGenerate(name, reader.anchor())) {
      List<JavaFile> sources = new ArrayList<>(FacadeWriter.write(library));
      sources.add(RegistryWriter.write(library));
      sources.addAll(KernelClassWriter.write(library));
      files.removeKernelClasses(name, sources);
      if (name.isBuiltIn()) {
        sources.add(TensorMethodsWriter.write(library));
      }
      sources.forEach(source -> files.update(source, compilation::sees));
    }
  }

  private void finish(boolean errorRaised) {
    LibraryName provided =
        library != null ? library.name() : compilation.hasModuleInfo() ? unchanged : null;
    if (provided != null) {
      surroundings.checkProvided(
          RuntimeClasses.LIBRARY,
          List.of(provided.registry().canonicalName()),
          provided.declaredOn());
    }
    extensions.checkProvided();
    Listing listing = ListingWriter.listing(library, extensions.all(targets), targets::find);
    if (baseline.isGiven() && (library != null || !generated)) {
      baseline.check(
          listing, this::isOfAnother, targets, new LibraryReader(compilation, folders, reporter));
    }
    if (!errorRaised && !reporter.hasErrors()) {
      dump.check(listing, this::isOfAnother);
    }
    if (errorRaised || reporter.hasErrors()) {
      return;
    }
    if (library != null) {
      files.removeAbandoned(library, this::isSuperseded);
      files.writeResources(library, extensions.providers(), ListingJson.write(listing));
      FunctionBodies.read(compilation)
          .ifPresent(text -> files.writeResource(FunctionBodies.RESOURCE, text));
    } else if (isGone) {
      files.removeAbandoned(null, this::isSuperseded);
    }
    extensions.finish(library != null || unchanged != null, listing);
    if (hasBodiesToWatch) {
      watchBodies();
    }
  }

  private void watchBodies() {
    try {
      DirectCalls.watch(
          compilation, new KernelOperators(compilation, targets, library, extensions.all(targets)));
    } catch (IllegalArgumentException | LinkageError notJavac) {
      // No other compiler shows a processor what a body calls.
    }
  }

  /**
   * Returns whether a library or a class is in sight, and is not this compilation's or its earlier
   * build's.
   */
  private boolean isOfAnother(Dump.Subject subject) {
    String type = subject.someClass();
    return subject.library().isEmpty()
        ? !type.isEmpty()
            && !compilation.isCompiling(type)
            && !folders.hasClass(type)
            && compilation.sees(type)
        : targets.isUpstream(subject.library())
            && folders.listings().stream().noneMatch(each -> each.id().equals(subject.library()));
  }

  private boolean isSuperseded(String type) {
    return compilation.isCompiling(type) || deleted.contains(type);
  }

  private void reportCannotWrite(String file, IOException cause) {
    reporter.report(null, ProblemKind.CANNOT_WRITE, file, String.valueOf(cause.getMessage()));
  }
}
