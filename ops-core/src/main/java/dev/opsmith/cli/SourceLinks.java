package dev.opsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opsmith.listing.Listing;
import java.io.File;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the address at which a page's reader can see a kernel's source. */
final class SourceLinks {
  private final List<Path> folders = new ArrayList<>();
  private final List<String> addresses = new ArrayList<>();
  private final Set<String> notAtTheAddress = new HashSet<>();
  private final Path pageFolder;

  private SourceLinks(Path page) {
    this.pageFolder = page.toAbsolutePath().normalize().resolveSibling("");
  }

  /**
   * Takes the roots that the user gave. Without any, it looks in the projects of the libraries and
   * of the tool.
   */
  static SourceLinks of(List<String> roots, List<Path> libraries, Path page)
      throws BadInputException {
    SourceLinks links = new SourceLinks(page);
    for (String root : roots) {
      if (root.matches("(?i)https?://.*")) {
        links.addresses.add(root.replaceFirst("/*$", "/"));
      } else if (new File(root).isDirectory()) {
        links.folders.add(Path.of(root));
      } else {
        throw new BadInputException(
            "--sources " + root + " is neither a folder nor an http or https address");
      }
    }
    if (links.addresses.size() > 1) {
      throw new BadInputException(
          "--sources takes only one address; write a page for each --namespace");
    }
    if (roots.isEmpty()) {
      libraries.forEach(library -> sourcesOf(library).ifPresent(links.folders::add));
    }
    if (roots.isEmpty() || !libraries.isEmpty()) {
      // The roots that come with a library are that library's, and do not have the built-in
      // kernels.
      sourcesOf(tool()).ifPresent(links.folders::add);
      Libraries.builtIn().stream()
          .flatMap(
              listing ->
                  Stream.concat(
                      listing.methods().stream(),
                      listing.additions().stream().flatMap(Listing.Extended::methods)))
          .forEach(method -> links.notAtTheAddress.add(method.source()));
    }
    return links;
  }

  /**
   * Links to a folder are relative, so they still work when the page moves together with the
   * project.
   */
  Optional<String> to(Listing.Method kernel) {
    String line = kernel.line() > 0 ? "#L" + kernel.line() : "";
    for (Path folder : folders) {
      File file = new File(folder.toFile(), kernel.source());
      if (file.isFile()) {
        Path target = file.toPath().toAbsolutePath().normalize();
        return Optional.of(
            (target.getRoot().equals(pageFolder.getRoot())
                    ? encode(
                        "./"
                            + pageFolder
                                .relativize(target)
                                .toString()
                                .replace(File.separatorChar, '/'))
                    : target.toUri().toString())
                + line);
      }
    }
    return addresses.stream()
        .findFirst()
        .filter(root -> !notAtTheAddress.contains(kernel.source()))
        .map(root -> root + encode(kernel.source()) + line);
  }

  /** Maven builds into {@code target} and Gradle into {@code build}, both beside {@code src}. */
  private static Optional<Path> sourcesOf(Path library) {
    return Stream.iterate(library.toAbsolutePath(), Objects::nonNull, Path::getParent)
        .filter(folder -> folder.endsWith("target") || folder.endsWith("build"))
        .map(folder -> folder.resolveSibling("src/main/java"))
        .findFirst();
  }

  private static Path tool() {
    return Path.of(
        URI.create(
            SourceLinks.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  private static String encode(String path) {
    return URLEncoder.encode(path, UTF_8).replace("%2F", "/").replace("+", "%20");
  }
}
