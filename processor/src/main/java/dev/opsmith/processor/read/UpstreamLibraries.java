package dev.opsmith.processor.read;

import dev.opsmith.processor.model.KnownOperator;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.processor.output.NamespaceIndex;
import dev.opsmith.syntax.Names;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ModuleElement;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Reads what the libraries on the class path and the module path declare. */
final class UpstreamLibraries {
  /**
   * One library.
   *
   * @param overloads each one's encoded form, by its name
   * @param renamed for each old name, the name that its overload has now
   * @param providers the extensions that were compiled with it
   */
  record Upstream(
      String facade,
      Map<String, String> overloads,
      Map<String, String> renamed,
      List<String> providers) {
    @Nullable KnownOperator find(String name) {
      String current = renamed.getOrDefault(name, name);
      String text = overloads.get(current);
      return text == null
          ? null
          : KnownOperator.decode(
              text,
              facade,
              renamed.keySet().stream().filter(old -> current.equals(renamed.get(old))).toList());
    }

    boolean has(String name) {
      return overloads.containsKey(name) || renamed.containsKey(name);
    }
  }

  private final Compilation compilation;
  private final String ownId;
  private final Map<String, List<Upstream>> byNamespace = new HashMap<>();

  /**
   * Takes the id of the library that is being compiled, whose earlier build may be in sight too.
   */
  UpstreamLibraries(Compilation compilation, String ownId) {
    this.compilation = compilation;
    this.ownId = ownId;
  }

  /** Returns a namespace's owner and parts, and the libraries that have old names in it. */
  List<Upstream> of(String namespace) {
    return !Names.isWellFormed(namespace)
        ? List.of()
        : byNamespace.computeIfAbsent(namespace, this::find);
  }

  Optional<Upstream> withId(String id) {
    if (id.equals(ownId) || !Stream.of(id.split("\\.", -1)).allMatch(Names::isWellFormed)) {
      return Optional.empty();
    }
    return compilation
        .annotationOn(LibraryName.schemasOf(id).canonicalName(), RuntimeClasses.LIBRARY_SCHEMAS)
        .map(schemas -> read(id, schemas));
  }

  private List<Upstream> find(String namespace) {
    Set<String> ids = new TreeSet<>(Set.of(namespace));
    ids.addAll(
        NamespaceIndex.librariesIn(namespace, file -> read(StandardLocation.CLASS_PATH, "", file)));
    for (ModuleElement module : compilation.elements().getAllModuleElements()) {
      String name = module.getQualifiedName().toString();
      if (!module.isUnnamed() && !name.startsWith("java.") && !name.startsWith("jdk.")) {
        ids.addAll(
            NamespaceIndex.librariesIn(
                namespace, file -> read(StandardLocation.MODULE_PATH, name + "/", file)));
      }
    }
    return ids.stream().flatMap(id -> withId(id).stream()).toList();
  }

  private Optional<String> read(StandardLocation location, String module, String file) {
    return compilation
        .resource(location, module, file)
        .map(bytes -> new String(bytes, StandardCharsets.UTF_8));
  }

  private Upstream read(String id, AnnotationMirror schemas) {
    String facade =
        compilation
            .annotationOn(
                LibraryName.metadataOf(id).canonicalName(), RuntimeClasses.LIBRARY_METADATA)
            .map(metadata -> Annotations.text(metadata, "facade"))
            .orElse(id);
    Map<String, String> renamed = new LinkedHashMap<>();
    Annotations.texts(schemas, "formerly").stream()
        .map(pair -> pair.split("=", 2))
        .forEach(pair -> renamed.put(pair[0], pair[1]));
    return new Upstream(
        facade,
        Annotations.texts(schemas, "overloads").stream()
            .collect(Collectors.toMap(KnownOperator::nameIn, text -> text)),
        renamed,
        Annotations.texts(schemas, "extensions"));
  }
}
