package dev.opsmith.dispatch;

import dev.opsmith.spi.Library;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The operators of one registry class. A schema is not read until its operator is used. */
public final class LoadedLibrary {
  /** The newest {@link Library#format} that this run time understands. */
  private static final int FORMAT = 1;

  /** Held by the registry class itself, so that its class loader can still be collected. */
  private static final ClassValue<AtomicReference<LoadedLibrary>> LOADED =
      new ClassValue<>() {
        @Override
        protected AtomicReference<LoadedLibrary> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  private final Library library;
  private final AtomicReferenceArray<RegisteredOperator> operators;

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
    if (operators.get(index) == null) {
      checkFormat();
      operators.compareAndSet(index, null, new RegisteredOperator(library, index));
    }
    return operators.get(index);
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

  private void checkFormat() {
    if (library.format() > FORMAT) {
      throw new IllegalStateException(
          registryClass().getName()
              + " was built by a newer Opsmith processor (format "
              + library.format()
              + ") than this run time reads ("
              + FORMAT
              + "); upgrade opsmith-core");
    }
  }
}
