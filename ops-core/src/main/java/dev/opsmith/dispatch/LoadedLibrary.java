package dev.opsmith.dispatch;

import dev.opsmith.declaration.Forms;
import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ListingFiles;
import dev.opsmith.schema.Schema;
import dev.opsmith.spi.Library;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The operators of one registry class. A schema is not read until its operator is used. */
public final class LoadedLibrary {
  /** The newest {@link Library#format} that this run time understands. */
  private static final int FORMAT = 1;

  private static final ClassSlots<LoadedLibrary> LOADED = new ClassSlots<>();

  private final Library library;
  private final AtomicReferenceArray<RegisteredOperator> operators;

  private final Map<String, Optional<RegisteredOperator>> functionals = new ConcurrentHashMap<>();
  private volatile @Nullable Map<String, Listing.Overload> listed;

  private LoadedLibrary(Library library) {
    this.library = library;
    this.operators = new AtomicReferenceArray<>(library.size());
  }

  /** The one instance for this library's class, whether a stub or the registry asks first. */
  public static LoadedLibrary of(Library library) {
    AtomicReference<LoadedLibrary> loaded = LOADED.get(library.getClass());
    if (loaded.get() == null) {
      loaded.compareAndSet(null, new LoadedLibrary(library));
    }
    return Objects.requireNonNull(loaded.get());
  }

  public RegisteredOperator operator(int index) {
    RegisteredOperator known = operators.get(index);
    if (known == null) {
      checkFormat(registryClass(), library.format());
      operators.compareAndSet(index, null, new RegisteredOperator(this, library, index));
    }
    return known == null ? operators.get(index) : known;
  }

  String namespace() {
    return library.namespace();
  }

  Class<?> registryClass() {
    return library.getClass();
  }

  int size() {
    return operators.length();
  }

  /** A binary search over the sorted schemas, which loads few of a large registry's classes. */
  @Nullable RegisteredOperator find(String name) {
    checkFormat(registryClass(), library.format());
    String prefix = name + "(";
    int low = 0;
    int high = size() - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order = prefixOf(middle).compareTo(prefix);
      if (order == 0) {
        return operator(middle);
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return null;
  }

  /** The overload that an out or in-place one is a form of. */
  @Nullable RegisteredOperator functionalOf(Schema form) {
    String family = form.namespace() + "::" + Forms.functionalName(form);
    return functionals
        .computeIfAbsent(
            form.name(),
            name ->
                IntStream.range(0, size())
                    .filter(i -> library.schema(i).startsWith(family))
                    .mapToObj(this::operator)
                    .filter(each -> Forms.isFormOf(form, each.schema()))
                    .findFirst())
        .orElse(null);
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

  List<String> names() {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < size(); i++) {
      names.add(prefixOf(i).replace("(", ""));
    }
    return names;
  }

  /** The name and the bracket after it, which sort as the whole schemas do. */
  private String prefixOf(int index) {
    String schema = library.schema(index);
    return schema.substring(0, schema.indexOf('(') + 1);
  }

  static void checkFormat(Class<?> generated, int format) {
    if (format > FORMAT) {
      throw new IllegalStateException(
          generated.getName()
              + " was built by a newer Opsmith processor (format "
              + format
              + ") than this run time reads ("
              + FORMAT
              + "); upgrade opsmith-core");
    }
  }
}
