package dev.opsmith.library;

import dev.opsmith.declaration.OperatorVariants;
import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ListingFiles;
import dev.opsmith.schema.Schema;
import dev.opsmith.spi.Library;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One generated registry class, and the listing that was written with it. */
public final class LoadedLibrary {
  private static final PerClass<LoadedLibrary> LOADED = new PerClass<>();

  private final Library library;
  private final Map<String, Optional<Schema>> functionals = new ConcurrentHashMap<>();
  private volatile @Nullable Map<String, Listing.Overload> listed;

  private LoadedLibrary(Library library) {
    this.library = library;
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

  public Class<?> registryClass() {
    return library.getClass();
  }

  public int size() {
    return library.size();
  }

  /**
   * Returns an overload's index, or -1. A binary search over the sorted schemas loads few of a
   * large registry's classes.
   */
  public int indexOf(String name) {
    GeneratedFormat.check(registryClass(), library.format());
    String prefix = name + "(";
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

  /** Returns the schema of the overload that an out or in-place one is a form of. */
  Optional<Schema> functionalOf(Schema form) {
    String family = form.namespace() + "::" + OperatorVariants.functionalName(form);
    return functionals.computeIfAbsent(
        form.name(),
        name ->
            IntStream.range(0, size())
                .mapToObj(library::schema)
                .filter(schema -> schema.startsWith(family))
                .map(Schema::parse)
                .filter(schema -> OperatorVariants.isFormOf(form, schema))
                .findFirst());
  }

  /** Comments and places in the sources are not in the registry, which would be slower to load. */
  Listing.Overload listed(String name) {
    Map<String, Listing.Overload> overloads = listed;
    if (overloads == null) {
      overloads =
          ListingFiles.beside(registryClass(), namespace()).overloads().stream()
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
