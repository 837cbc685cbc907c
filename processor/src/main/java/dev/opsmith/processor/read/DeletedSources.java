package dev.opsmith.processor.read;

import dev.opsmith.listing.Listing;
import dev.opsmith.processor.output.ClassOrigins;
import dev.opsmith.processor.output.OutputFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;

/**
 * The listed classes whose source files are gone. A bare compiler leaves their class files behind.
 *
 * <p>A file is looked for under the roots of the files being compiled, and on the source path. That
 * it is missing counts only if those roots are the library's: tests that are compiled into the same
 * folder delete nothing.
 */
final class DeletedSources {
  private final Compilation compilation;
  private final OutputFolders folders;
  private final Set<Path> roots = new HashSet<>();
  private final SortedMap<String, String> filesByClass = new TreeMap<>();
  private boolean seesALibrary;

  DeletedSources(
      Compilation compilation,
      OutputFolders folders,
      Sources sources,
      List<ExecutableElement> kernelsInSource) {
    this.compilation = compilation;
    this.folders = folders;
    if (folders.listings().isEmpty()) {
      return;
    }
    for (TypeElement type : compilation.topLevelTypes()) {
      Optional<Path> root = sources.rootOf(type);
      if (root.isEmpty()) {
        return;
      }
      root.filter(each -> !folders.isGeneratedRoot(each)).ifPresent(roots::add);
    }
    Set<String> places =
        kernelsInSource.stream()
            .flatMap(
                method ->
                    places(
                        sources.fileOf(Compilation.ownerOf(method)),
                        method.getSimpleName().toString())
                        .stream())
            .collect(Collectors.toSet());
    for (Listing listing : folders.listings()) {
      Map<String, String> listed = new ClassOrigins(folders).sourceFilesOf(listing);
      if (listed.values().stream().anyMatch(this::isUnderARoot) || hasMoved(listing, places)) {
        seesALibrary = true;
        listed.forEach(
            (type, file) -> {
              if (!compilation.isCompiling(type) && isDeleted(file)) {
                filesByClass.put(type, file);
              }
            });
      }
    }
  }

  /** For each such class, by its canonical name, the file that it was in. */
  SortedMap<String, String> filesByClass() {
    return filesByClass;
  }

  /** Whether a file, relative to the source root, is known to be gone. */
  boolean isDeleted(String file) {
    return seesALibrary && !isUnderARoot(file) && !folders.hasSource(file) && !isOnSourcePath(file);
  }

  /** Whether each kernel is being compiled in a renamed file or a renamed package. */
  private boolean hasMoved(Listing listing, Set<String> places) {
    return !roots.isEmpty()
        && !listing.methods().isEmpty()
        && listing.methods().stream()
            .allMatch(
                entry ->
                    places(entry.source(), entry.name().replaceFirst(".*#", "")).stream()
                        .anyMatch(places::contains));
  }

  /** A method by its folder, and by its file's name: one of the two outlasts a renaming. */
  private static List<String> places(String file, String method) {
    int name = file.lastIndexOf('/') + 1;
    return List.of(file.substring(0, name) + "#" + method, file.substring(name) + "#" + method);
  }

  private boolean isUnderARoot(String file) {
    return roots.stream().anyMatch(root -> Files.exists(root.resolve(file)));
  }

  private boolean isOnSourcePath(String file) {
    try {
      compilation.environment().getFiler().getResource(StandardLocation.SOURCE_PATH, "", file);
      return true;
    } catch (IOException | IllegalArgumentException notThere) {
      return false;
    }
  }
}
