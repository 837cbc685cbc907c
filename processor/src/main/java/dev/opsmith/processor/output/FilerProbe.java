package dev.opsmith.processor.output;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import javax.annotation.processing.Filer;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Finds out where a {@link Filer} puts its files, which it has no method to tell. */
final class FilerProbe {
  private FilerProbe() {}

  /** Without {@code -d}, javac puts every file into the working directory, and ECJ has no place. */
  static boolean hasNoOutputFolder(Filer filer) {
    try {
      URI file = probe(filer, StandardLocation.CLASS_OUTPUT, "opsmith.folder/opsmith.probe");
      return "file".equals(file.getScheme()) && !file.getPath().contains("opsmith.folder");
    } catch (IllegalArgumentException unknownLocation) {
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** The folder, or null if it is not on disk. */
  static @Nullable Path locate(Filer filer, StandardLocation location) {
    try {
      return parentOf(probe(filer, location, "opsmith.probe." + location));
    } catch (IOException | IllegalArgumentException e) {
      return null;
    }
  }

  private static URI probe(Filer filer, StandardLocation location, String name) throws IOException {
    try {
      // Asking for a resource that is not there gives its place on javac, and fails on ECJ.
      return filer.getResource(location, "", name).toUri();
    } catch (IOException | IllegalArgumentException e) {
      // Nothing is created until the file is opened.
      return filer.createResource(location, "", name).toUri();
    }
  }

  private static @Nullable Path parentOf(URI file) {
    return "file".equals(file.getScheme()) ? Path.of(file).normalize().getParent() : null;
  }
}
