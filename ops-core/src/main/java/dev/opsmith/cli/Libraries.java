package dev.opsmith.cli;

import dev.opsmith.Ops;
import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ListingFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The option that adds libraries to the built-in one. */
final class Libraries {
  @Option(
      names = "--library",
      paramLabel = "JAR_OR_DIR",
      description = "A library or a backend to read too. May be repeated.")
  List<Path> paths = new ArrayList<>();

  Catalog catalog() throws BadInputException {
    List<Listing> listings = new ArrayList<>();
    for (Path path : paths) {
      listings.addAll(ListingSource.read(path));
    }
    if (listings.stream().noneMatch(Libraries::isBuiltIn)) {
      listings.addAll(builtIn());
    }
    return new Catalog(listings.stream().distinct().toList());
  }

  static List<Listing> builtIn() {
    return List.of(
        ListingFiles.beside(Libraries.class, "aten"),
        ListingFiles.beside(Libraries.class, "opsmith"));
  }

  static boolean isBuiltIn(Listing listing) {
    return listing.facade().equals(Ops.class.getName());
  }
}
