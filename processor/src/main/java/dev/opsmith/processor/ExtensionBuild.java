package dev.opsmith.processor;

import com.palantir.javapoet.ClassName;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ListingJson;
import dev.opsmith.processor.model.Extension;
import dev.opsmith.processor.model.ExtensionEntry;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.processor.model.Section;
import dev.opsmith.processor.output.GeneratedFiles;
import dev.opsmith.processor.output.OutputFolders;
import dev.opsmith.processor.read.ClassPathChecks;
import dev.opsmith.processor.read.Compilation;
import dev.opsmith.processor.read.ExtensionReader;
import dev.opsmith.processor.read.KnownOperators;
import dev.opsmith.processor.read.Reporter;
import dev.opsmith.processor.write.ExtensionWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The part of a build that deals with kernels, formulas, interceptors and backends. Each top-level
 * class gets a provider of its own, so one that is not compiled again keeps what it has.
 */
final class ExtensionBuild {
  private final Compilation compilation;
  private final OutputFolders folders;
  private final GeneratedFiles files;
  private final ClassPathChecks surroundings;
  private final Reporter reporter;
  private final SortedSet<String> earlier;

  private List<ClassName> contributors = List.of();

  /** By provider. */
  private final SortedMap<String, List<ExtensionEntry>> contributions = new TreeMap<>();

  ExtensionBuild(
      Compilation compilation,
      Section section,
      OutputFolders folders,
      GeneratedFiles files,
      ClassPathChecks surroundings,
      Reporter reporter) {
    this.compilation = compilation;
    this.folders = folders;
    this.files = files;
    this.surroundings = surroundings;
    this.reporter = reporter;
    this.earlier = new TreeSet<>(files.providers(RuntimeClasses.EXTENSION));
    // A line that someone wrote by hand is not ours to take away.
    earlier.removeIf(
        provider ->
            ExtensionEntry.ownerOf(provider).equals(provider) || !section.contains(provider));
  }

  /** Looks through the sources, which is needed once after each round that adds some. */
  void findContributors() {
    contributors = ExtensionReader.contributors(compilation);
  }

  /** Whether anything differs from what the previous build listed. */
  boolean hasChanged() {
    return !contributors.isEmpty() || !earlier.stream().allMatch(this::survives);
  }

  /**
   * Reads and generates for the classes that no round has dealt with, and returns what they add.
   */
  List<ExtensionEntry> advance(KnownOperators targets, boolean mayGenerate) {
    earlier.stream()
        .filter(this::survives)
        .forEach(
            provider ->
                contributions.computeIfAbsent(
                    provider, key -> ExtensionReader.contributionsOf(compilation, key)));
    List<ClassName> fresh =
        contributors.stream()
            .filter(
                each -> !contributions.containsKey(ExtensionEntry.providerOf(each).canonicalName()))
            .toList();
    if (fresh.isEmpty()) {
      return List.of();
    }
    if (folders.isMissing()) {
      reporter.report(null, ProblemKind.NO_OUTPUT_FOLDER);
    }
    ExtensionReader reader =
        new ExtensionReader(
            compilation,
            reporter,
            targets,
            new ArrayList<>(all(targets)),
            provider ->
                earlier.contains(provider)
                    || compilation.isCompiling(ExtensionEntry.ownerOf(provider)));
    List<Extension> extensions = fresh.stream().map(reader::read).toList();
    for (Extension extension : extensions) {
      contributions.put(
          extension.provider().canonicalName(),
          extension.members().stream().map(Extension.Member::contribution).toList());
    }
    for (Extension extension : extensions) {
      if (mayGenerate && !folders.isMissing() && surroundings.canProvide(extension.provider())) {
        files.update(
            ExtensionWriter.write(extension, providers(), compilation.isModular()),
            compilation::sees);
      }
    }
    return extensions.stream()
        .flatMap(each -> each.members().stream())
        .map(Extension.Member::contribution)
        .toList();
  }

  /** Returns all contributions, each under the name that its operator has now. */
  List<ExtensionEntry> all(KnownOperators targets) {
    return contributions.values().stream()
        .flatMap(List::stream)
        .map(each -> each.renamed(targets::currentName))
        .toList();
  }

  List<String> providers() {
    return List.copyOf(contributions.keySet());
  }

  void checkProvided() {
    if (compilation.hasModuleInfo() || hasChanged()) {
      surroundings.checkProvided(RuntimeClasses.EXTENSION, providers(), "");
    }
  }

  /** Writes the service file, and the listing too if there is no library to have it. */
  void finish(boolean hasLibrary, Listing listing) {
    if (!hasChanged() && !hasLibrary) {
      return;
    }
    Set<String> gone = new TreeSet<>(earlier);
    gone.removeAll(contributions.keySet());
    files.writeExtensions(
        providers(),
        gone,
        hasLibrary || contributions.isEmpty() ? null : ListingJson.write(listing));
  }

  private boolean survives(String provider) {
    String owner = ExtensionEntry.ownerOf(provider);
    return !compilation.isCompiling(owner) && folders.hasClass(owner) && folders.hasClass(provider);
  }
}
