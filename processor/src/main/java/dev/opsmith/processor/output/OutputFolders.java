package dev.opsmith.processor.output;

import com.palantir.javapoet.ClassName;
import dev.opsmith.processor.model.Listing;
import dev.opsmith.processor.write.SourceFiles;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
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
  private final @Nullable Path classes;
  private final @Nullable Path sources;
  private final List<Listing> listings = new ArrayList<>();
  private final List<String> unreadable = new ArrayList<>();

  public OutputFolders(Filer filer) {
    this.classes = locate(filer, StandardLocation.CLASS_OUTPUT);
    this.sources = locate(filer, StandardLocation.SOURCE_OUTPUT);
    for (Path folder : children(resource("META-INF/opsmith"))) {
      Path file = folder.resolve("operators.json");
      try {
        if (Files.exists(file)) {
          Listing listing = ListingReader.read(file);
          // Files are deleted on a listing's word, so it must be where its namespace puts it.
          if (folder.endsWith(listing.name().namespace())) {
            listings.add(listing);
          }
        }
      } catch (IOException e) {
        unreadable.add(file + ": " + e.getMessage());
      }
    }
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
                type.equals(listing.name().facade()) || type.equals(listing.name().registry()));
  }

  public boolean hasClass(ClassName type) {
    return exists(classFile(type));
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

  @Nullable Path resource(String relative) {
    return classes == null ? null : classes.resolve(relative);
  }

  @Nullable Path classFile(ClassName type) {
    return resource(fileOf(type, ".class"));
  }

  @Nullable Path source(ClassName type) {
    return sources == null ? null : sources.resolve(fileOf(type, ".java"));
  }

  /** The class files of a class and of its parts and nested classes. */
  List<Path> classFiles(ClassName type) {
    Path file = classFile(type);
    String nested = type.simpleName() + "$";
    return children(file == null ? null : file.getParent()).stream()
        .filter(each -> each.equals(file) || each.getFileName().toString().startsWith(nested))
        .toList();
  }

  private static String fileOf(ClassName type, String extension) {
    return type.canonicalName().replace('.', '/') + extension;
  }

  private static boolean exists(@Nullable Path file) {
    return file != null && Files.exists(file);
  }

  private static List<Path> children(@Nullable Path folder) {
    if (folder == null) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    } catch (IOException notThere) {
      return List.of();
    }
  }

  private static @Nullable Path locate(Filer filer, StandardLocation location) {
    try {
      // Asking for a resource that is not there gives its place on javac, and fails on ECJ.
      return parentOf(filer.getResource(location, "", "opsmith.probe").toUri());
    } catch (IOException | IllegalArgumentException e) {
      try {
        // Nothing is created until the file is opened.
        return parentOf(filer.createResource(location, "", "opsmith.probe." + location).toUri());
      } catch (IOException | IllegalArgumentException again) {
        return null;
      }
    }
  }

  private static @Nullable Path parentOf(URI file) {
    return "file".equals(file.getScheme()) ? Path.of(file).normalize().getParent() : null;
  }
}
