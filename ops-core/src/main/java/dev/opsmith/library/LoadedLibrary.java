package dev.opsmith.library;

import dev.opsmith.declaration.OperatorVariants;
import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ListingFiles;
import dev.opsmith.schema.Schema;
import dev.opsmith.spi.Library;
import dev.opsmith.syntax.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One generated registry class, and the listing that was written with it. */
public final class LoadedLibrary {
  private static final PerClass<LoadedLibrary> LOADED = new PerClass<>();

  private final Library library;

  /** For each old name, the name that its overload has now. */
  private final Map<String, String> renamed = new LinkedHashMap<>();

  private volatile @Nullable Map<String, Listing.Overload> listed;

  private LoadedLibrary(Library library) {
    this.library = library;
    for (String pair : library.formerNames()) {
      int sign = pair.indexOf('=');
      renamed.put(pair.substring(0, sign), pair.substring(sign + 1));
    }
  }

  /** The one instance for this library's class, whether a stub or the registry asks first. */
  public static LoadedLibrary of(Library library) {
    return LOADED.putIfAbsent(library.getClass(), new LoadedLibrary(library));
  }

  /** Returns the generated registry, if this run time can read it. */
  Library registry() {
    GeneratedFormat.check(registryClass(), library.format());
    return library;
  }

  public String namespace() {
    return library.namespace();
  }

  /** Returns the namespace, or {@code acme.image} for a part. */
  String id() {
    return isPart() ? namespace() + "." + library.part() : namespace();
  }

  /** Returns whether this library owns a namespace, is a part of it, or has old names in it. */
  boolean hasNamesIn(String namespace) {
    boolean has = namespace().equals(namespace);
    for (String name : renamed.keySet()) {
      has |= Names.namespaceOf(name).equals(namespace);
    }
    return has;
  }

  Set<String> formerNames() {
    return renamed.keySet();
  }

  /** Returns an overload's name, and then its old ones. */
  List<String> namesOf(String name) {
    List<String> names = new ArrayList<>(List.of(name));
    for (Map.Entry<String, String> entry : renamed.entrySet()) {
      if (entry.getValue().equals(name)) {
        names.add(entry.getKey());
      }
    }
    return List.copyOf(names);
  }

  boolean isPart() {
    return !library.part().isEmpty();
  }

  public Class<?> registryClass() {
    return library.getClass();
  }

  public int size() {
    return library.size();
  }

  /**
   * Returns the index of the overload that has or had a name, or -1. A binary search over the
   * sorted schemas loads few of a large registry's classes.
   */
  public int indexOf(String name) {
    GeneratedFormat.check(registryClass(), library.format());
    String prefix = renamed.getOrDefault(name, name) + "(";
    int low = 0;
    int high = size() - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order = prefixOf(middle).compareTo(prefix);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -1;
  }

  /** Returns the index of the overload that an out or in-place one is a form of, if it is here. */
  OptionalInt functionalOf(Schema form) {
    String family = form.namespace() + "::" + OperatorVariants.functionalName(form);
    return IntStream.range(0, size())
        .filter(i -> library.schema(i).startsWith(family))
        .filter(i -> OperatorVariants.isFormOf(form, Schema.parse(library.schema(i))))
        .findFirst();
  }

  /** Comments and places in the sources are not in the registry, which would be slower to load. */
  Listing.Overload listed(String name) {
    Map<String, Listing.Overload> overloads = listed;
    if (overloads == null) {
      overloads =
          ListingFiles.beside(registryClass(), id()).overloads().stream()
              .collect(Collectors.toMap(Listing.Overload::name, each -> each));
      listed = overloads;
    }
    return Objects.requireNonNull(overloads.get(name), name + " is not in its library's listing");
  }

  public List<String> names() {
    return IntStream.range(0, size()).mapToObj(i -> prefixOf(i).replace("(", "")).toList();
  }

  /** The name and the bracket after it, which sort as the whole schemas do. */
  private String prefixOf(int index) {
    String schema = library.schema(index);
    return schema.substring(0, schema.indexOf('(') + 1);
  }
}
