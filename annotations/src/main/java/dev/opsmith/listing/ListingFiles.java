package dev.opsmith.listing;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds listings in files and among resources. */
public final class ListingFiles {
  public static final String FOLDER = "META-INF/opsmith/";
  public static final String NAME = "operators.json";

  /** The listing of all of ATen would take a tenth of this. */
  private static final int MOST_BYTES = 64 << 20;

  private ListingFiles() {}

  /** Returns whether a path is a jar or a folder, and so is for {@link #readAll}. */
  public static boolean isJarOrFolder(Path path) throws IOException {
    // A pipe can be read only once, and is never a jar.
    if (!Files.isRegularFile(path)) {
      return Files.isDirectory(path);
    }
    try (InputStream in = Files.newInputStream(path)) {
      return path.toString().endsWith(".jar")
          || (in.read() == 'P' && in.read() == 'K' && in.read() < ' ');
    }
  }

  /** Returns the listings in a jar or a folder of classes. There is at least one. */
  public static List<Listing> readAll(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      return readAllUnder(path);
    }
    try (FileSystem jar = FileSystems.newFileSystem(path)) {
      return readAllUnder(jar.getPath("/"));
    } catch (ProviderNotFoundException e) {
      throw new IOException("it is a damaged jar", e);
    }
  }

  private static List<Listing> readAllUnder(Path root) throws IOException {
    List<Path> folders = new ArrayList<>(List.of(root));
    if (Files.isDirectory(root.resolve(FOLDER))) {
      try (Stream<Path> libraries = Files.list(root.resolve(FOLDER))) {
        libraries.sorted().forEach(folders::add);
      }
    }
    List<Listing> listings = new ArrayList<>();
    for (Path folder : folders) {
      Path file = folder.resolve(NAME);
      if (Files.exists(file)) {
        try (InputStream in = Files.newInputStream(file)) {
          listings.add(
              ListingJson.parse(new String(in.readNBytes(MOST_BYTES), StandardCharsets.UTF_8)));
        } catch (IOException e) {
          throw new IOException(root.relativize(file) + ": " + e.getMessage(), e);
        }
      }
    }
    if (listings.isEmpty()) {
      throw new IOException(
          "it has no " + FOLDER + "*/" + NAME + "; was it built with the Opsmith processor?");
    }
    return listings;
  }

  /** Returns the listing in the jar of a library's class. */
  public static Listing beside(Class<?> member, String id) {
    String path = FOLDER + id + "/" + NAME;
    try (InputStream in = member.getResourceAsStream("/" + path)) {
      if (in == null) {
        throw new IOException("it is not beside " + member.getName());
      }
      return ListingJson.parse(new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + path + ": " + e.getMessage(), e);
    }
  }

  /** Reads the listing of a library, as the processor wrote it. */
  public static Listing readLibrary(Path file) throws IOException {
    Listing listing = ListingJson.parse(Files.readString(file));
    if (listing.facade().isEmpty()
        || listing.overloads().stream().anyMatch(each -> each.kernels().isEmpty())) {
      throw new IOException("its facade or its kernels are missing");
    }
    return listing;
  }
}
