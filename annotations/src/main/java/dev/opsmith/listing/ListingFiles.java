package dev.opsmith.listing;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds listings in files and among resources. */
public final class ListingFiles {
  public static final String FOLDER = "META-INF/opsmith/";
  public static final String NAME = "operators.json";

  private ListingFiles() {}

  /** Returns the listing in the jar of a library's class. */
  public static Listing beside(Class<?> member, String namespace) {
    String path = FOLDER + namespace + "/" + NAME;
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
