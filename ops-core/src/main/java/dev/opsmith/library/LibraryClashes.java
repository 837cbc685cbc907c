package dev.opsmith.library;

import dev.opsmith.syntax.Names;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Refuses jars that claim one namespace, one part of it, or one name. */
final class LibraryClashes {
  private LibraryClashes() {}

  /** Takes the libraries that have names in a namespace. */
  static void check(String namespace, List<LoadedLibrary> libraries) {
    Map<String, LoadedLibrary> byId = new HashMap<>();
    Map<String, LoadedLibrary> byName = new HashMap<>();
    for (LoadedLibrary library : libraries) {
      LoadedLibrary rival = byId.put(library.id(), library);
      if (rival != null) {
        throw sameId(library.id(), describe(rival), describe(library));
      }
      List<String> names = new ArrayList<>(library.formerNames());
      names.addAll(library.namespace().equals(namespace) ? library.names() : List.of());
      for (String name : names) {
        LoadedLibrary first = byName.put(name, library);
        if (first != null && Names.namespaceOf(name).equals(namespace)) {
          throw new IllegalStateException(
              "two libraries declare %s:\n  %s\n  %s\nRemove one jar, or rename the overload in one of them."
                  .formatted(name, describe(first, name), describe(library, name)));
        }
      }
    }
  }

  /**
   * Of two registries with one class name the class path shows only the first, but it shows both
   * listings. Two copies of one library are harmless.
   */
  static void checkNotShadowed(String id, List<URL> listings) {
    for (int i = 1; i < listings.size(); i++) {
      if (!Arrays.equals(read(listings.get(0)), read(listings.get(i)))) {
        throw sameId(id, listings.get(0).toString(), listings.get(i).toString());
      }
    }
  }

  private static String describe(LoadedLibrary library) {
    return CodeSources.describe(library.registryClass());
  }

  private static String describe(LoadedLibrary library, String name) {
    return describe(library) + (library.formerNames().contains(name) ? ", as an old name" : "");
  }

  private static byte[] read(URL url) {
    try {
      URLConnection connection = url.openConnection();
      // A cached connection would keep the jar open for ever.
      connection.setUseCaches(false);
      try (InputStream in = connection.getInputStream()) {
        return in.readAllBytes();
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + url, e);
    }
  }

  private static IllegalStateException sameId(String id, String first, String second) {
    return new IllegalStateException(
        "two libraries claim the %s \"%s\":\n  %s\n  %s\nRemove one, or build one with another @OpLibrary name."
            .formatted(id.contains(".") ? "part" : "namespace", id, first, second));
  }
}
