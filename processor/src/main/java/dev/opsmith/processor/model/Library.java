package dev.opsmith.processor.model;

import dev.opsmith.annotation.Tag;
import dev.opsmith.declaration.OperatorTags;
import dev.opsmith.syntax.Names;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What the writers write from.
 *
 * @param modular whether it is part of a named module
 * @param operators in the order of their schemas as strings
 */
public record Library(
    LibraryName name,
    Set<Tag> tags,
    boolean modular,
    List<Operator> operators,
    List<ExtensionEntry> contributions) {
  /** Returns the namespaces other than an owner's own in which the library has names. */
  public Set<String> sharedNamespaces() {
    return namespacesSharedBy(
        name, operators.stream().flatMap(each -> each.kernel().lifecycle().formerNames().stream()));
  }

  public static Set<String> namespacesSharedBy(LibraryName name, Stream<String> formerNames) {
    Set<String> namespaces = new TreeSet<>(formerNames.map(Names::namespaceOf).toList());
    namespaces.add(name.namespace());
    namespaces.remove(name.id());
    return namespaces;
  }

  /** Returns each old name with its overload's name, as {@code acme::old=acme::new}. */
  public List<String> formerNames() {
    return operators.stream()
        .flatMap(
            each ->
                each.kernel().lifecycle().formerNames().stream()
                    .map(old -> old + "=" + each.schema().name()))
        .toList();
  }

  /** An operator's own tags, with those of the library. */
  public OperatorTags tagsOf(Operator operator) {
    return operator.kernel().tags().inLibrary(tags, operator.schema());
  }

  /** Whether a composite has a CPU kernel too. */
  public boolean isFused(Operator operator) {
    return operator.isComposite()
        && contributions.stream()
            .anyMatch(each -> each.isKernel(operator.schema().name(), RuntimeClasses.CPU));
  }
}
