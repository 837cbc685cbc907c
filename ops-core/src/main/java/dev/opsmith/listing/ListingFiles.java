package dev.opsmith.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Finds listings among resources. */
public final class ListingFiles {
  public static final String FOLDER = "META-INF/opsmith/";
  public static final String NAME = "operators.json";

  private ListingFiles() {}

  /** The listing in the jar of a library's class. */
  public static Listing beside(Class<?> member, String namespace) {
    String path = FOLDER + namespace + "/" + NAME;
    try (InputStream in = member.getResourceAsStream("/" + path)) {
      if (in == null) {
        throw new IOException("it is not beside " + member.getName());
      }
      return Listing.parse(new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + path + ": " + e.getMessage(), e);
    }
  }
}
