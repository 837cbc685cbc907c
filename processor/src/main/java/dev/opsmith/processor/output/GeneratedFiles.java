package dev.opsmith.processor.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ListingFiles;
import dev.opsmith.processor.model.ExtensionEntry;
import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.processor.write.ListingWriter;
import dev.opsmith.processor.write.MetadataWriter;
import dev.opsmith.processor.write.SourceFiles;
import dev.opsmith.syntax.JavaText;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.Filer;
import javax.annotation.processing.FilerException;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * Puts generated files into the build's output, and takes out those that no source accounts for.
 */
public final class GeneratedFiles {
  private static final String SERVICES = "META-INF/services/";

  private final Filer filer;
  private final OutputFolders folders;
  private final ServiceFiles serviceFiles;
  private final BiConsumer<String, IOException> failures;

  /** Takes what to do about a file that cannot be written. */
  public GeneratedFiles(
      Filer filer,
      OutputFolders folders,
      ServiceFiles serviceFiles,
      BiConsumer<String, IOException> failures) {
    this.serviceFiles = serviceFiles;
    this.filer = filer;
    this.folders = folders;
    this.failures = failures;
  }

  /** Writes a source file, and returns whether the compiler will run another round for it. */
  public boolean write(JavaFile file) {
    return write(nameOf(file), JavaText.ascii(file.toString()));
  }

  /**
   * Writes a source file unless the compiler already sees a class built from that very text. Once
   * an import has loaded the old class, replacing it draws a warning from javac, and ECJ refuses.
   */
  public void update(JavaFile file, Predicate<String> isVisible) {
    ClassName type = nameOf(file);
    String text = JavaText.ascii(file.toString());
    // Doclint finds no member of a class whose old version was on the class path.
    String replacement = isOnClassPath(type) ? SourceFiles.withoutLinksToItself(text) : text;
    if (!(folders.hasClass(type)
        && (holds(folders.source(type), text) || holds(folders.source(type), replacement))
        && isVisible.test(type.canonicalName()))) {
      write(type, replacement);
    }
  }

  /** Asks for the file, so that the compiler does not load the class. */
  private boolean isOnClassPath(ClassName type) {
    try {
      return filer
              .getResource(
                  StandardLocation.CLASS_PATH, type.packageName(), type.simpleName() + ".class")
              .getLastModified()
          != 0;
    } catch (IOException | IllegalArgumentException notThere) {
      return false;
    }
  }

  private boolean write(ClassName type, String text) {
    try {
      // With the old class still there, javac warns that the type exists and ECJ refuses.
      delete(folders.classFiles(type));
      try (Writer writer = filer.createSourceFile(type.canonicalName()).openWriter()) {
        writer.write(text);
      }
      return true;
    } catch (IOException e) {
      // A build that compiles the old generated sources again is fine as long as they are right.
      if (!(e instanceof FilerException && holds(folders.source(type), text))) {
        failures.accept(type.canonicalName(), e);
      }
      return false;
    }
  }

  /**
   * Deletes what earlier builds left to tell later compilations of this library, under its present
   * name or another. It would hide the same of any library that has that name now.
   */
  public void removeMetadata(LibraryName current, Predicate<String> isCompiling) {
    attempt(current.resourceFolder(), () -> removeMetadata(current));
    for (Listing listing : folders.listings()) {
      if (listing.id().equals(current.id())
          || listing.methods().stream().anyMatch(method -> isCompiling.test(method.owner()))) {
        attempt(current.resourceFolder(), () -> removeMetadata(LibraryName.of(listing)));
      }
    }
  }

  private void removeMetadata(LibraryName name) throws IOException {
    removeClass(name.metadata());
    removeClass(LibraryName.schemasOf(name.id()));
  }

  /** Deletes the classes around kernels that earlier builds needed, and this one does not. */
  public void removeKernelClasses(LibraryName name, List<JavaFile> needed) {
    Set<ClassName> unneeded = new HashSet<>(Set.of(name.loops()));
    for (Listing listing : folders.listings()) {
      for (Listing.Method method : listing.methods()) {
        unneeded.add(
            name.accessorIn(method.source().replaceFirst("/?[^/]*$", "").replace('/', '.')));
      }
    }
    needed.forEach(file -> unneeded.remove(nameOf(file)));
    unneeded.stream()
        .filter(folders::hasGeneratedSource)
        .forEach(type -> attempt(type.canonicalName(), () -> removeClass(type)));
  }

  public void writeResources(Library library, List<String> extensions, String json) {
    LibraryName name = library.name();
    MetadataWriter.classes(library, extensions)
        .forEach(
            (type, bytes) ->
                writeResource(type.canonicalName().replace('.', '/') + ".class", bytes));
    library
        .sharedNamespaces()
        .forEach(
            namespace -> NamespaceIndex.files(namespace, name.id()).forEach(this::writeResource));

    writeResource(name.resourceFolder() + "/schemas.txt", ListingWriter.schemas(library));
    writeResource(name.resourceFolder() + "/operators.json", json);
    SortedSet<String> providers = providers(RuntimeClasses.LIBRARY);
    providers.add(name.registry().canonicalName());
    serviceFiles.set(SERVICES + RuntimeClasses.LIBRARY, providers);
  }

  /**
   * Registers these providers and removes those that are gone, with a listing of their own or none.
   */
  public void writeExtensions(List<String> current, Set<String> gone, @Nullable String json) {
    String services = SERVICES + RuntimeClasses.EXTENSION;
    SortedSet<String> providers = providers(RuntimeClasses.EXTENSION);
    providers.removeAll(gone);
    providers.addAll(current);
    gone.forEach(
        provider -> attempt(provider, () -> removeClass(LibraryName.topLevelClass(provider))));
    attempt(services, () -> delete(folders.extensionListings()));
    attempt(
        services,
        () -> delete(providers.isEmpty() ? listOf(folders.resource(services)) : List.of()));
    serviceFiles.set(services, providers);
    if (json != null) {
      String folder = OutputFolders.EXTENSIONS_PREFIX + ExtensionEntry.ownerOf(current.get(0));
      writeResource(ListingFiles.FOLDER + folder + "/" + ListingFiles.NAME, json);
    }
  }

  /** The lines of a service file in the output. */
  public SortedSet<String> providers(ClassName service) {
    SortedSet<String> pending = serviceFiles.pending(SERVICES + service);
    if (pending != null) {
      return pending;
    }
    Path file = folders.resource(SERVICES + service);
    try {
      return file != null && Files.exists(file)
          ? new TreeSet<>(Files.readAllLines(file))
          : new TreeSet<>();
    } catch (IOException e) {
      failures.accept(SERVICES + service, e);
      return new TreeSet<>();
    }
  }

  /**
   * Deletes what was generated for a library that has since been renamed, or has lost its last
   * operator. One that another compilation put into the same folder stays.
   */
  public void removeAbandoned(@Nullable Library current, Predicate<String> isSuperseded) {
    Set<String> owners =
        current == null
            ? Set.of()
            : current.operators().stream()
                .map(each -> each.kernel().owner().canonicalName())
                .collect(Collectors.toSet());
    for (Listing listing : folders.listings()) {
      boolean isReplaced = current != null && current.name().id().equals(listing.id());
      boolean isAbandoned =
          listing.methods().stream()
              .allMatch(
                  entry ->
                      owners.contains(entry.owner())
                          || isSuperseded.test(entry.owner())
                          || !folders.hasClassOf(entry.source()));
      if (isReplaced || isAbandoned) {
        LibraryName old = LibraryName.of(listing);
        attempt(old.resourceFolder(), () -> removeFromIndex(listing));
        attempt(old.resourceFolder(), () -> remove(old, current == null ? null : current.name()));
      }
    }
  }

  private void remove(LibraryName old, @Nullable LibraryName current) throws IOException {
    if (current == null || !current.id().equals(old.id())) {
      removeMetadata(old);
      for (String file : List.of("/schemas.txt", "/operators.json")) {
        delete(listOf(folders.resource(old.resourceFolder() + file)));
      }
    }
    if (current == null || !current.facade().equals(old.facade())) {
      removeClass(old.facade());
      removeClass(old.registry());
      removeClass(old.marker());
      removeKernelClasses(old, List.of());
      SortedSet<String> providers = providers(RuntimeClasses.LIBRARY);
      Path services = folders.resource(SERVICES + RuntimeClasses.LIBRARY);
      if (providers.remove(old.registry().canonicalName()) && services != null) {
        Files.writeString(services, lines(providers));
      }
      delete(providers.isEmpty() ? listOf(services) : List.of());
    }
  }

  /**
   * A prefix stays as long as another library in this folder has a longer file that starts with it.
   */
  private void removeFromIndex(Listing listing) throws IOException {
    Stream<String> formerNames =
        listing.overloads().stream().flatMap(each -> each.lifecycle().formerNames().stream());
    for (String namespace : Library.namespacesSharedBy(LibraryName.of(listing), formerNames)) {
      for (String name : NamespaceIndex.files(namespace, listing.id()).keySet()) {
        Path file = folders.resource(name);
        if (file != null
            && OutputFolders.children(file.getParent()).stream()
                    .filter(each -> each.toString().startsWith(file.toString()))
                    .count()
                == 1) {
          Files.deleteIfExists(file);
        }
      }
    }
  }

  private void removeClass(ClassName type) throws IOException {
    delete(folders.classFiles(type));
    delete(folders.hasGeneratedSource(type) ? listOf(folders.source(type)) : List.of());
  }

  public void writeResource(String name, String text) {
    writeResource(name, text.getBytes(UTF_8));
  }

  private void writeResource(String name, byte[] bytes) {
    try (OutputStream out =
        filer.createResource(StandardLocation.CLASS_OUTPUT, "", name).openOutputStream()) {
      out.write(bytes);
    } catch (IOException e) {
      failures.accept(name, e);
    }
  }

  private interface Change {
    void make() throws IOException;
  }

  private void attempt(String file, Change change) {
    try {
      change.make();
    } catch (IOException e) {
      failures.accept(file, e);
    }
  }

  private static ClassName nameOf(JavaFile file) {
    return ClassName.get(file.packageName(), file.typeSpec().name());
  }

  private static String lines(SortedSet<String> lines) {
    return String.join("\n", lines) + "\n";
  }

  private static boolean holds(@Nullable Path file, String text) {
    try {
      return file != null && Files.readString(file).equals(text);
    } catch (IOException e) {
      return false;
    }
  }

  private static List<Path> listOf(@Nullable Path file) {
    return file == null ? List.of() : List.of(file);
  }

  private static void delete(List<Path> files) throws IOException {
    for (Path file : files) {
      Files.deleteIfExists(file);
    }
  }
}
