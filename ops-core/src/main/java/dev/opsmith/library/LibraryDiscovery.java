package dev.opsmith.library;

import dev.opsmith.spi.Extension;
import dev.opsmith.spi.Library;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/**
 * The libraries that one class loader and Opsmith's own can see. Everything is held weakly, so that
 * an application's class loader can be collected.
 */
public final class LibraryDiscovery {
  private static final ClassLoader OWN =
      Objects.requireNonNullElse(
          Library.class.getClassLoader(), ClassLoader.getSystemClassLoader());

  private static final Map<ClassLoader, LibraryDiscovery> BY_LOADER =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Spares most programs the lock on {@link #BY_LOADER}. */
  private static volatile @Nullable LibraryDiscovery own;

  /** A broken service file can fail without end. */
  private static final int MOST_FAILURES = 100;

  private final WeakReference<ClassLoader> loader;
  private final List<WeakReference<LoadedLibrary>> libraries = new ArrayList<>();
  private final Set<String> failures = new CopyOnWriteArraySet<>();
  private final Map<String, List<WeakReference<LoadedLibrary>>> byNamespace =
      new ConcurrentHashMap<>();

  private volatile @Nullable ExtensionIndex extensions;

  private LibraryDiscovery(ClassLoader context) {
    this.loader = new WeakReference<>(context != OWN && sharesOpsmith(context) ? context : OWN);
    for (Library library : load(Library.class)) {
      libraries.add(new WeakReference<>(LoadedLibrary.of(library)));
    }
  }

  public static LibraryDiscovery forCurrentThread() {
    return forLoader(Thread.currentThread().getContextClassLoader());
  }

  static LibraryDiscovery forLoader(@Nullable ClassLoader given) {
    ClassLoader context = Objects.requireNonNullElse(given, OWN);
    LibraryDiscovery discovery = context == OWN ? own : BY_LOADER.get(context);
    if (discovery == null) {
      // No lock is held while classes initialize; threads that race find the same libraries.
      discovery = new LibraryDiscovery(context);
      if (context == OWN) {
        own = discovery;
      } else {
        BY_LOADER.put(context, discovery);
      }
    }
    return discovery;
  }

  /** They are loaded only once a call needs more than the CPU's kernels. */
  ExtensionIndex extensions() {
    ExtensionIndex loaded = extensions;
    if (loaded == null) {
      loaded = new ExtensionIndex(load(Extension.class));
      extensions = loaded;
    }
    return loaded;
  }

  public List<LoadedLibrary> libraries() {
    return alive(libraries);
  }

  private static List<LoadedLibrary> alive(List<WeakReference<LoadedLibrary>> references) {
    List<LoadedLibrary> alive = new ArrayList<>();
    for (WeakReference<LoadedLibrary> reference : references) {
      LoadedLibrary library = reference.get();
      if (library != null) {
        alive.add(library);
      }
    }
    return alive;
  }

  /** Why providers were passed over. One stale service file should not hide every other library. */
  public Set<String> failures() {
    return failures;
  }

  /**
   * Returns a namespace's owner and parts, and the libraries that have old names in it. Jars that
   * never saw each other are first compared here.
   */
  public List<LoadedLibrary> librariesOf(String namespace) {
    List<WeakReference<LoadedLibrary>> known = byNamespace.get(namespace);
    if (known != null) {
      return alive(known);
    }
    List<LoadedLibrary> found = new ArrayList<>();
    List<WeakReference<LoadedLibrary>> references = new ArrayList<>();
    for (LoadedLibrary library : libraries()) {
      if (library.hasNamesIn(namespace)) {
        found.add(library);
        references.add(new WeakReference<>(library));
      }
    }
    if (found.size() > 1) {
      LibraryClashes.check(namespace, found);
    }
    for (LoadedLibrary library : found) {
      LibraryClashes.checkNotShadowed(library.id(), listings(library.id()));
    }
    if (!found.isEmpty()) {
      byNamespace.put(namespace, references);
    }
    return found;
  }

  /**
   * Returns a library, and for a part the rest of its namespace.
   *
   * @throws IllegalStateException if two of them declare one name
   */
  static List<LoadedLibrary> withSiblings(LoadedLibrary library) {
    if (!library.isPart()) {
      return List.of(library);
    }
    Set<LoadedLibrary> all = new LinkedHashSet<>(List.of(library));
    all.addAll(
        forLoader(library.registryClass().getClassLoader()).librariesOf(library.namespace()));
    return List.copyOf(all);
  }

  /** Where a library's listing is to be found, once for each jar that has it. */
  public List<URL> listings(String id) {
    try {
      String path = "META-INF/opsmith/" + id + "/operators.json";
      return Collections.list(Objects.requireNonNullElse(loader.get(), OWN).getResources(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One provider of each class. */
  private <T> List<T> load(Class<T> service) {
    Map<Class<?>, T> found = new LinkedHashMap<>();
    for (ClassLoader from :
        new LinkedHashSet<>(List.of(OWN, Objects.requireNonNullElse(loader.get(), OWN)))) {
      Iterator<T> providers = ServiceLoader.load(service, from).iterator();
      for (int failed = 0; failed < MOST_FAILURES; ) {
        try {
          if (!providers.hasNext()) {
            break;
          }
          T provider = providers.next();
          found.putIfAbsent(provider.getClass(), provider);
        } catch (ServiceConfigurationError | LinkageError e) {
          failures.add(e.toString());
          failed++;
        }
      }
    }
    return List.copyOf(found.values());
  }

  /** A foreign loader may have no Opsmith, or another copy whose libraries are not ours to call. */
  private static boolean sharesOpsmith(ClassLoader loader) {
    try {
      return Class.forName(Library.class.getName(), false, loader) == Library.class;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
