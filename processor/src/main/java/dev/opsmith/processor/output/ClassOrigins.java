package dev.opsmith.processor.output;

import dev.opsmith.listing.Listing;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Tells which source files the classes in the output were compiled from. */
public final class ClassOrigins {
  private final OutputFolders folders;

  public ClassOrigins(OutputFolders folders) {
    this.folders = folders;
  }

  /** The classes that a listing names, each with its source file. */
  public SortedMap<String, String> sourceFilesOf(Listing listing) {
    SortedMap<String, String> files = new TreeMap<>();
    listing.methods().forEach(entry -> files.put(entry.owner(), entry.source()));
    String declaredOn = listing.declaredOn();
    Path file = declaredOn.isEmpty() ? null : folders.classFile(declaredOn);
    if (file != null) {
      read(file).ifPresent(read -> files.putIfAbsent(declaredOn, sourceFileOf(file, read)));
    }
    return files;
  }

  /**
   * The classes in the output that may have this annotation on a member, each with its source file.
   */
  public Map<String, String> classesMentioning(Class<?> annotation, Predicate<String> isSkipped) {
    Map<String, String> found = new TreeMap<>();
    Path classes = folders.classes();
    if (classes == null) {
      return found;
    }
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        String type = relative(file).replaceFirst("\\.class$", "").replaceAll("[/$]", ".");
        if (!isSkipped.test(type)) {
          read(file)
              .filter(read -> read.hasMethodWith(annotation))
              .ifPresent(read -> found.put(type, sourceFileOf(file, read)));
        }
      }
    } catch (IOException | UncheckedIOException notThere) {
      // A first build may not have made the folder yet.
    }
    return found;
  }

  private String sourceFileOf(Path file, ClassFile read) {
    String relative = relative(file);
    return read.sourceFile() == null
        ? relative.replaceFirst("(\\$[^/]*)?\\.class$", ".java")
        : relative.substring(0, relative.lastIndexOf('/') + 1) + read.sourceFile();
  }

  private String relative(Path classFile) {
    return Objects.requireNonNull(folders.classes())
        .relativize(classFile)
        .toString()
        .replace(File.separatorChar, '/');
  }

  /** A damaged class file is the compiler's to report, if it has a use for it. */
  private static Optional<ClassFile> read(Path file) {
    try {
      return ClassFile.read(Files.readAllBytes(file));
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
