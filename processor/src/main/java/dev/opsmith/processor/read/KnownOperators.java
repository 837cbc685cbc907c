package dev.opsmith.processor.read;

import dev.opsmith.processor.model.Declaration;
import dev.opsmith.processor.model.KnownOperator;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.read.UpstreamLibraries.Upstream;
import dev.opsmith.syntax.Names;
import dev.opsmith.syntax.Spelling;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The overloads that a compilation can name: its own, and those of the libraries that it sees. Each
 * is also found by its old names.
 */
public final class KnownOperators {
  private final UpstreamLibraries upstream;
  private final Map<String, KnownOperator> own = new TreeMap<>();
  private final Set<String> declared = new HashSet<>();
  private String ownNamespace = "";

  /** Takes the id of this compilation's library; empty if there is none. */
  public KnownOperators(Compilation compilation, String ownId) {
    this.upstream = new UpstreamLibraries(compilation, ownId);
  }

  /** Adds this compilation's sound operators, and the names of all that it declares. */
  public void addOwn(
      LibraryName library, List<Operator> operators, List<Declaration> declarations) {
    ownNamespace = library.namespace();
    for (Operator operator : operators) {
      KnownOperator known = KnownOperator.of(operator, library);
      own.put(known.name(), known);
      known.formerNames().forEach(name -> own.put(name, known));
    }
    for (Declaration declaration : declarations) {
      declared.add(ownNamespace + "::" + declaration.draft().name());
      declared.addAll(declaration.kernel().lifecycle().formerNames());
    }
  }

  /** Returns whether this compilation sees a library of this id, and is not that one itself. */
  public boolean isUpstream(String id) {
    return upstream.withId(id).isPresent();
  }

  /** Returns whether this compilation declares an overload of this name, but with a mistake. */
  public boolean isFaulty(String name) {
    return declared.contains(name) && !own.containsKey(name);
  }

  /** Says where another library has this name, if one has. */
  public Optional<String> placeUpstream(String name) {
    return holderOf(name)
        .map(
            library ->
                (library.renamed().containsKey(name)
                        ? "an old name of " + library.renamed().get(name) + ", "
                        : "")
                    + "in the library of "
                    + library.facade());
  }

  public @Nullable KnownOperator find(String name) {
    return own.containsKey(name)
        ? own.get(name)
        : holderOf(name).map(library -> library.find(name)).orElse(null);
  }

  /** Returns the name that an overload has now. A name that is not known comes back as it is. */
  public String currentName(String name) {
    KnownOperator known = own.get(name);
    return known != null
        ? known.name()
        : holderOf(name).map(library -> library.renamed().get(name)).orElse(name);
  }

  /** Null if there is no such overload, which is reported unless its declaration has been. */
  @Nullable KnownOperator find(String name, Consumer<String> unknown) {
    KnownOperator target = find(name);
    if (target == null && !declared.contains(name)) {
      unknown.accept(advice(name));
    }
    return target;
  }

  boolean isOwn(String name) {
    return own.containsKey(name);
  }

  /** The overloads of a namespace, by their full stubs. */
  Map<String, String> namesByStub(String namespace) {
    Map<String, String> names = new HashMap<>();
    namesIn(namespace)
        .flatMap(name -> Stream.ofNullable(find(name)))
        .forEach(target -> names.put(target.stub(), target.name()));
    return names;
  }

  /** The providers that were compiled with any library of an overload's namespace. */
  List<String> providersBeside(String name) {
    return upstream.of(Names.namespaceOf(name)).stream()
        .flatMap(library -> library.providers().stream())
        .toList();
  }

  private String advice(String name) {
    String namespace = Names.namespaceOf(name);
    List<String> nearest =
        Spelling.nearest(
            name,
            Stream.of(ownNamespace, namespace, "aten")
                .flatMap(this::namesIn)
                .collect(Collectors.toCollection(TreeSet::new)));
    if (!nearest.isEmpty()) {
      return "Did you mean " + String.join(", ", nearest) + "?";
    }
    return namesIn(namespace).findAny().isPresent()
        ? "The tool's 'list' command shows what there is."
        : "Write the qualified name, such as aten::add.Tensor, and depend on the library that has it.";
  }

  private Stream<String> namesIn(String namespace) {
    return Stream.concat(
            own.values().stream().map(KnownOperator::name),
            upstream.of(namespace).stream()
                .flatMap(library -> library.overloads().keySet().stream()))
        .filter(name -> Names.namespaceOf(name).equals(namespace));
  }

  private Optional<Upstream> holderOf(String name) {
    return upstream.of(Names.namespaceOf(name)).stream()
        .filter(library -> library.has(name))
        .findFirst();
  }
}
