package dev.opsmith.processor.read;

import dev.opsmith.processor.model.KnownOperator;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.syntax.Names;
import dev.opsmith.syntax.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import org.jspecify.annotations.Nullable;

/** The overloads that a compilation can name: its own, and those of the libraries that it sees. */
public final class KnownOperators {
  private final Compilation compilation;
  private final String ownNamespace;
  private final Map<String, KnownOperator> own = new TreeMap<>();
  private final Set<String> declared;
  private final Map<String, Map<String, String>> upstream = new HashMap<>();

  /**
   * Takes the names that this library declares, faulty ones too. Without a library, all is empty.
   */
  public KnownOperators(
      Compilation compilation,
      String ownNamespace,
      List<Operator> operators,
      Set<String> declared) {
    this.compilation = compilation;
    this.ownNamespace = ownNamespace;
    this.declared = declared;
    operators.forEach(operator -> own.put(operator.schema().name(), KnownOperator.of(operator)));
  }

  /** Whether a library that this compilation sees, and is not, has the namespace. */
  public boolean isUpstream(String namespace) {
    return !namespace.equals(ownNamespace) && metadata(namespace).isPresent();
  }

  boolean isOwn(String name) {
    return own.containsKey(name);
  }

  /** Null if there is no such overload, which is reported unless its declaration has been. */
  @Nullable KnownOperator find(String name, Consumer<String> unknown) {
    String namespace = Names.namespaceOf(name);
    String encoded = encoded(namespace).get(name);
    KnownOperator target = encoded == null ? own.get(name) : KnownOperator.decode(encoded);
    if (target == null && !declared.contains(name)) {
      Set<String> names = new TreeSet<>(own.keySet());
      names.addAll(encoded(namespace).keySet());
      names.addAll(encoded("aten").keySet());
      List<String> nearest = Spelling.nearest(name, names);
      boolean isVisible = namespace.equals(ownNamespace) || isUpstream(namespace);
      unknown.accept(
          !nearest.isEmpty()
              ? "Did you mean " + String.join(", ", nearest) + "?"
              : isVisible && !namespace.isEmpty()
                  ? "The tool's 'list' command shows what there is."
                  : "Write the qualified name, such as aten::add.Tensor, and depend on the library that has it.");
    }
    return target;
  }

  /** The overloads of a namespace, by their full stubs. */
  Map<String, String> namesByStub(String namespace) {
    Map<String, String> names = new HashMap<>();
    Stream.concat(
            own.values().stream(), encoded(namespace).values().stream().map(KnownOperator::decode))
        .filter(target -> target.schema().namespace().equals(namespace))
        .forEach(target -> names.put(target.stub(), target.schema().name()));
    return names;
  }

  /** The providers that were compiled with an overload's library. */
  List<String> providersBeside(String name) {
    String namespace = Names.namespaceOf(name);
    return isUpstream(namespace)
        ? Annotations.texts(metadata(namespace).orElseThrow(), "extensions")
        : List.of();
  }

  private Map<String, String> encoded(String namespace) {
    return upstream.computeIfAbsent(
        namespace,
        key ->
            isUpstream(key)
                ? Annotations.texts(metadata(key).orElseThrow(), "overloads").stream()
                    .collect(Collectors.toMap(KnownOperator::nameIn, text -> text))
                : Map.of());
  }

  private Optional<AnnotationMirror> metadata(String namespace) {
    return Names.isWellFormed(namespace)
        ? compilation.annotationOn(
            LibraryName.schemasOf(namespace).canonicalName(), RuntimeClasses.LIBRARY_SCHEMAS)
        : Optional.empty();
  }
}
