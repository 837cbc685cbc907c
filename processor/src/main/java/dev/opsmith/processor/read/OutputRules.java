package dev.opsmith.processor.read;

import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.OpLibrary;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.listing.Listing;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.output.ClassOrigins;
import dev.opsmith.processor.output.OutputFolders;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** What the previous output must be for a partial build to lose no operator. */
final class OutputRules {
  private final Compilation compilation;
  private final OutputFolders folders;
  private final ClassOrigins origins;
  private final EarlierBuild earlier;
  private final DeletedSources deleted;
  private final Reporter reporter;

  OutputRules(
      Compilation compilation,
      OutputFolders folders,
      EarlierBuild earlier,
      DeletedSources deleted,
      Reporter reporter) {
    this.compilation = compilation;
    this.folders = folders;
    this.origins = new ClassOrigins(folders);
    this.earlier = earlier;
    this.deleted = deleted;
    this.reporter = reporter;
  }

  /** Takes the library of this compilation, if it has one. */
  void check(@Nullable LibraryName name) {
    for (String listing : folders.unreadableListings()) {
      reporter.report(null, ProblemKind.DAMAGED_OUTPUT, listing);
    }
    deleted
        .filesByClass()
        .forEach(
            (type, file) -> {
              if (folders.hasClass(type)) {
                reporter.report(null, ProblemKind.STALE_CLASS, file, type);
              }
            });
    folders.listings().forEach(listing -> checkVisible(listing, name));
    if (folders.unreadableListings().isEmpty()) {
      checkListed();
    }
  }

  /** Another compilation's library may share the folder, and need not be in sight. */
  private void checkVisible(Listing listing, @Nullable LibraryName name) {
    Map<String, String> listed = origins.sourceFilesOf(listing);
    if (listed.keySet().stream().noneMatch(compilation::isCompiling)
        && (name == null || !name.id().equals(listing.id()))) {
      return;
    }
    listed.entrySet().stream()
        .filter(each -> !earlier.isSuperseded(each.getKey(), each.getValue()))
        .map(Map.Entry::getKey)
        .filter(type -> folders.hasClass(type) && !isVisible(type))
        .findFirst()
        .ifPresent(type -> reporter.report(null, ProblemKind.OUTPUT_OFF_CLASS_PATH, type));
  }

  private boolean isVisible(String type) {
    if (!type.endsWith(LibraryName.PACKAGE_INFO)) {
      return compilation.sees(type);
    }
    Element pkg = compilation.findPackage(type.replace(LibraryName.PACKAGE_INFO, ""));
    return pkg != null && Annotations.has(pkg, OpLibrary.class);
  }

  /**
   * The listing is written before method bodies are compiled. If that fails, the old class files
   * stay beside a listing of the new sources.
   */
  private void checkListed() {
    Map<String, String> filesByClass = new TreeMap<>();
    if (!folders.wasComplete()) {
      filesByClass.putAll(origins.classesMentioning(Op.class, compilation::isCompiling));
      filesByClass.values().removeIf(deleted::isDeleted);
    }
    folders.listings().forEach(listing -> filesByClass.putAll(origins.sourceFilesOf(listing)));
    Set<ExecutableElement> listed =
        earlier.survivors().stream().map(EarlierBuild.Survivor::method).collect(Collectors.toSet());
    filesByClass.forEach(
        (name, file) -> {
          boolean isOfNoUse =
              name.endsWith(LibraryName.PACKAGE_INFO) || earlier.isSuperseded(name, file);
          TypeElement type = isOfNoUse ? null : compilation.findType(name);
          if (type != null
              && ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                  .anyMatch(
                      method -> Annotations.has(method, Op.class) && !listed.contains(method))) {
            reporter.report(null, ProblemKind.STALE_LISTING, name);
          }
        });
  }
}
