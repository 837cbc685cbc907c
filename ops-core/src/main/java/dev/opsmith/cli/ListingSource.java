package dev.opsmith.cli;

import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ListingFiles;
import dev.opsmith.listing.ListingJson;
import dev.opsmith.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the listings of a jar, a folder, an {@code operators.json} or a file of schemas. */
final class ListingSource {
  private ListingSource() {}

  static List<Listing> read(Path path) throws BadInputException {
    try {
      return ListingFiles.isJarOrFolder(path) ? ListingFiles.readAll(path) : List.of(file(path));
    } catch (IOException e) {
      throw new BadInputException("read", path, e);
    }
  }

  private static Listing file(Path file) throws IOException, BadInputException {
    String text = SchemaFile.text(file);
    if (text.replace('\ufeff', ' ').stripLeading().startsWith("{")
        || file.toString().endsWith(".json")) {
      return ListingJson.parse(text);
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
}
