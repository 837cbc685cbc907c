package dev.opsmith.cli;

import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ListingFiles;
import dev.opsmith.listing.ListingJson;
import dev.opsmith.schema.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Reads the listings of a jar, a folder, an {@code operators.json} or a file of schemas. */
final class ListingSource {
  private static final Pattern ENTRY =
      Pattern.compile(
          Pattern.quote(ListingFiles.FOLDER) + "[^/]+/" + Pattern.quote(ListingFiles.NAME));
  private static final byte[] ZIP_MAGIC = {'P', 'K'};

  private ListingSource() {}

  static List<Listing> read(Path path) throws BadInputException {
    try {
      if (!Files.isDirectory(path) && !isZip(path)) {
        return List.of(file(path));
      }
      List<Listing> listings = Files.isDirectory(path) ? folder(path) : jar(path);
      if (listings.isEmpty()) {
        throw new BadInputException(
            "%s has no %s*/%s; was it built with the Opsmith processor?"
                .formatted(path, ListingFiles.FOLDER, ListingFiles.NAME));
      }
      return listings;
    } catch (IOException e) {
      throw new BadInputException("read", path, e);
    }
  }

  private static List<Listing> folder(Path folder) throws IOException, BadInputException {
    List<Path> places = new ArrayList<>(List.of(folder));
    if (Files.isDirectory(folder.resolve(ListingFiles.FOLDER))) {
      try (Stream<Path> namespaces = Files.list(folder.resolve(ListingFiles.FOLDER))) {
        namespaces.sorted().forEach(places::add);
      }
    }
    List<Listing> listings = new ArrayList<>();
    for (Path place : places) {
      Path file = place.resolve(ListingFiles.NAME);
      if (Files.exists(file)) {
        listings.add(json(file, SchemaFile.text(file)));
      }
    }
    return listings;
  }

  private static List<Listing> jar(Path jar) throws IOException, BadInputException {
    List<Listing> listings = new ArrayList<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry :
          zip.stream().filter(each -> ENTRY.matcher(each.getName()).matches()).toList()) {
        try (InputStream in = zip.getInputStream(entry)) {
          listings.add(json(jar, SchemaFile.text(jar, in)));
        }
      }
    }
    return listings;
  }

  private static Listing file(Path file) throws BadInputException {
    String text = SchemaFile.text(file);
    if (text.replace('\ufeff', ' ').stripLeading().startsWith("{")
        || file.toString().endsWith(".json")) {
      return json(file, text);
    }
    Map<String, Schema> schemas = new LinkedHashMap<>();
    for (SchemaFile.Line line : SchemaFile.parse(file, text)) {
      Schema earlier = schemas.put(line.schema().name(), line.schema());
      if (earlier != null && !earlier.equals(line.schema())) {
        throw new BadInputException(
            "%s:%s: %s is listed twice, with different schemas"
                .formatted(file, line.number(), earlier.name()));
      }
    }
    return Listing.ofSchemas(schemas.values());
  }

  private static Listing json(Path file, String text) throws BadInputException {
    try {
      return ListingJson.parse(text);
    } catch (IOException e) {
      throw new BadInputException("read", file, e);
    }
  }

  /** A pipe can be read only once, and is never a jar. */
  private static boolean isZip(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return file.toString().endsWith(".jar")
          || (Arrays.equals(in.readNBytes(2), ZIP_MAGIC) && in.read() < ' ');
    }
  }
}
