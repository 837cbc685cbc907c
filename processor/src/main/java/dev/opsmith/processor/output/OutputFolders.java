package dev.opsmith.processor.output;

import com.palantir.javapoet.ClassName;
import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ListingFiles;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.Section;
import dev.opsmith.processor.write.SourceFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.annotation.processing.Filer;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * What earlier builds left in this one's output. The {@link Filer} can neither list nor delete, so
 * this goes to the folders themselves; output that is not on disk has no past.
 */
public final class OutputFolders {
  /**
   * The start of the folder's name for a listing without a namespace. No namespace has a hyphen.
   */
  static final String EXTENSIONS_PREFIX = "extends-";

  private final boolean isMissing;
  private final boolean wasComplete;
  private final @Nullable Path classes;
  private final @Nullable Path sources;
  private final List<Listing> listings = new ArrayList<>();
  private final List<String> unreadable = new ArrayList<>();

  public OutputFolders(Filer filer, Section section) {
    this.isMissing = FilerProbe.hasNoOutputFolder(filer);
    this.classes = isMissing ? null : FilerProbe.locate(filer, StandardLocation.CLASS_OUTPUT);
    this.sources = isMissing ? null : FilerProbe.locate(filer, StandardLocation.SOURCE_OUTPUT);
    for (Path folder : children(resource("META-INF/opsmith"))) {
      Path file = folder.resolve("operators.json");
      try {
        if (Files.exists(file) && !isOfExtensions(folder)) {
          Listing listing = ListingFiles.readLibrary(file);
          // Files are deleted on a listing's word, so it must be where its namespace puts it.
          if (folder.endsWith(listing.id()) && section.contains(listing.facade())) {
            listings.add(listing);
          }
        }
      } catch (IOException e) {
        unreadable.add(file + ": " + e.getMessage());
      }
    }
    this.wasComplete =
        !listings.isEmpty()
            && listings.stream().allMatch(listing -> hasGeneratedClasses(LibraryName.of(listing)));
  }

  /** Whether the compiler was given no output folder. */
  public boolean isMissing() {
    return isMissing;
  }

  /** Whether there was an earlier build, and it got as far as compiling what it generated. */
  public boolean wasComplete() {
    return wasComplete;
  }

  public boolean hasGeneratedClasses(LibraryName name) {
    return hasClass(name.facade())
        && hasClass(name.registry())
        && hasClass(name.marker())
        && hasClass(name.metadata())
        && hasClass(LibraryName.schemasOf(name.id()));
  }

  /** The listings of earlier builds: as a rule one, or none. */
  public List<Listing> listings() {
    return listings;
  }

  /** The listings that are there but cannot be read, each with the reason. */
  public List<String> unreadableListings() {
    return unreadable;
  }

  /** Whether an earlier listing has this class as its facade or its registry. */
  public boolean isListed(ClassName type) {
    return listings.stream()
        .anyMatch(
            listing ->
                type.equals(LibraryName.of(listing).facade())
                    || type.equals(LibraryName.of(listing).registry()));
  }

  public boolean hasClass(ClassName type) {
    return exists(classFile(type));
  }

  /** Takes a canonical name. */
  public boolean hasClass(String type) {
    return classFile(type) != null;
  }

  /** Whether a class is in the output, and this file is there and has not changed since. */
  public boolean isCompiledFrom(ClassName type, Path source) {
    Path compiled = classFile(type);
    return compiled != null
        && Files.exists(source)
        && source.toFile().lastModified() <= compiled.toFile().lastModified();
  }

  /** Whether this is the folder of generated sources. */
  public boolean isGeneratedRoot(Path folder) {
    return folder.equals(sources);
  }

  /** Whether a file is among the generated sources, of whichever processor. */
  public boolean hasSource(String file) {
    return sources != null && Files.exists(sources.resolve(file));
  }

  public boolean hasModuleInfo() {
    return exists(resource("module-info.class"));
  }

  /** Whether there is a source file for this class, and the processor wrote it. */
  public boolean hasGeneratedSource(ClassName type) {
    Path file = source(type);
    if (file == null) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String start =
          new String(in.readNBytes(SourceFiles.HEADER.length() + 3), StandardCharsets.ISO_8859_1);
      return start.endsWith(SourceFiles.HEADER);
    } catch (IOException e) {
      return false;
    }
  }

  /** Whether the top-level class of this source file has a class file. */
  boolean hasClassOf(String sourceFile) {
    return exists(resource(sourceFile.replaceFirst("\\.java$", ".class")));
  }

  @Nullable Path classes() {
    return classes;
  }

  @Nullable Path resource(String relative) {
    return classes == null ? null : classes.resolve(relative);
  }

  private @Nullable Path classFile(ClassName type) {
    return resource(fileOf(type, ".class"));
  }

  @Nullable Path source(ClassName type) {
    return sources == null ? null : sources.resolve(fileOf(type, ".java"));
  }

  /** The listings of earlier builds that had no library. */
  List<Path> extensionListings() {
    return children(resource("META-INF/opsmith")).stream()
        .filter(OutputFolders::isOfExtensions)
        .map(folder -> folder.resolve("operators.json"))
        .toList();
  }

  private static boolean isOfExtensions(Path folder) {
    return folder.getFileName().toString().startsWith(EXTENSIONS_PREFIX);
  }

  /** The class files of a class and of its parts and nested classes. */
  List<Path> classFiles(ClassName type) {
    Path file = classFile(type);
    String nested = type.simpleName() + "$";
    return children(file == null ? null : file.getParent()).stream()
        .filter(each -> each.equals(file) || each.getFileName().toString().startsWith(nested))
        .toList();
  }

  /** A canonical name does not tell where the package ends and the classes begin. */
  @Nullable Path classFile(String type) {
    StringBuilder name = new StringBuilder(type.replace('.', '/'));
    while (!exists(resource(name + ".class"))) {
      int slash = name.lastIndexOf("/");
      if (slash < 0) {
        return null;
      }
      name.setCharAt(slash, '$');
    }
    return resource(name + ".class");
  }

  private static String fileOf(ClassName type, String extension) {
    return type.canonicalName().replace('.', '/') + extension;
  }

  private static boolean exists(@Nullable Path file) {
    return file != null && Files.exists(file);
  }

  static List<Path> children(@Nullable Path folder) {
    if (folder == null) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    } catch (IOException notThere) {
      return List.of();
    }
  }
}
