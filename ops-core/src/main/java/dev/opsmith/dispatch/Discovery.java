package dev.opsmith.dispatch;

import dev.opsmith.spi.Library;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLConnection;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The libraries that one class loader and Opsmith's own can see. Everything is held weakly, so that
 * an application's class loader can be collected.
 */
final class Discovery {
  private static final ClassLoader OWN =
      Objects.requireNonNullElse(
          Library.class.getClassLoader(), ClassLoader.getSystemClassLoader());

  private static final Map<ClassLoader, Discovery> BY_LOADER =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** A broken service file can fail without end. */
  private static final int MOST_FAILURES = 100;

  private final WeakReference<ClassLoader> loader;
  private final List<WeakReference<LoadedLibrary>> libraries = new ArrayList<>();
  private final Set<String> failures = new LinkedHashSet<>();
  private final Map<String, WeakReference<LoadedLibrary>> owners = new ConcurrentHashMap<>();

  private Discovery(ClassLoader context) {
    Set<LoadedLibrary> found = new LinkedHashSet<>();
    load(OWN, found);
    boolean isFurther = context != OWN && sharesOpsmith(context);
    if (isFurther) {
      load(context, found);
    }
    this.loader = new WeakReference<>(isFurther ? context : OWN);
    for (LoadedLibrary library : found) {
      libraries.add(new WeakReference<>(library));
    }
  }

  static Discovery forCurrentThread() {
    ClassLoader context =
        Objects.requireNonNullElse(Thread.currentThread().getContextClassLoader(), OWN);
    Discovery discovery = BY_LOADER.get(context);
    if (discovery == null) {
      // No lock is held while classes initialize; threads that race find the same libraries.
      discovery = new Discovery(context);
      BY_LOADER.put(context, discovery);
    }
    return discovery;
  }

  List<LoadedLibrary> libraries() {
    List<LoadedLibrary> alive = new ArrayList<>();
    for (WeakReference<LoadedLibrary> reference : libraries) {
      LoadedLibrary library = reference.get();
      if (library != null) {
        alive.add(library);
      }
    }
    return alive;
  }

  /** Why providers were passed over. One stale service file should not hide every other library. */
  Set<String> failures() {
    return failures;
  }

  /** The library that owns a namespace. Jars that never saw each other are first compared here. */
  @Nullable LoadedLibrary owner(String namespace) {
    WeakReference<LoadedLibrary> known = owners.get(namespace);
    if (known != null) {
      return known.get();
    }
    LoadedLibrary owner = null;
    for (LoadedLibrary library : libraries()) {
      if (library.namespace().equals(namespace)) {
        if (owner != null) {
          throw clash(namespace, describe(owner), describe(library));
        }
        owner = library;
      }
    }
    if (owner != null) {
      checkNotShadowed(namespace);
      owners.put(namespace, new WeakReference<>(owner));
    }
    return owner;
  }

  /** Where the namespace's listing is to be found, once for each jar that has it. */
  List<URL> listings(String namespace) {
    try {
      String path = "META-INF/opsmith/" + namespace + "/operators.json";
      return Collections.list(Objects.requireNonNullElse(loader.get(), OWN).getResources(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Of two registries with one class name the class path shows only the first, but it shows both
   * listings. Two copies of one library are harmless.
   */
  private void checkNotShadowed(String namespace) {
    List<URL> listings = listings(namespace);
    for (int i = 1; i < listings.size(); i++) {
      if (!Arrays.equals(read(listings.get(0)), read(listings.get(i)))) {
        throw clash(namespace, listings.get(0).toString(), listings.get(i).toString());
      }
    }
  }

  private void load(ClassLoader from, Set<LoadedLibrary> found) {
    Iterator<Library> providers = ServiceLoader.load(Library.class, from).iterator();
    for (int failed = 0; failed < MOST_FAILURES; ) {
      try {
        if (!providers.hasNext()) {
          return;
        }
        found.add(LoadedLibrary.of(providers.next()));
      } catch (ServiceConfigurationError | LinkageError e) {
        failures.add(e.toString());
        failed++;
      }
    }
  }

  /** A foreign loader may have no Opsmith, or another copy whose libraries are not ours to call. */
  private static boolean sharesOpsmith(ClassLoader loader) {
    try {
      return Class.forName(Library.class.getName(), false, loader) == Library.class;
    } catch (ClassNotFoundException e) {
      return false;
    }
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

  private static String describe(LoadedLibrary library) {
    CodeSource source = library.registryClass().getProtectionDomain().getCodeSource();
    return library.registryClass().getName()
        + (source == null ? "" : " in " + source.getLocation());
  }

  private static IllegalStateException clash(String namespace, String first, String second) {
    return new IllegalStateException(
        "two libraries claim the namespace \""
            + namespace
            + "\":\n  "
            + first
            + "\n  "
            + second
            + "\nRemove one, or build one with another @OpLibrary name.");
  }
}
