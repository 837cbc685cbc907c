package dev.opsmith.processor.model;

import dev.opsmith.annotation.Tag;
import dev.opsmith.declaration.OperatorTags;
import java.util.List;
import java.util.Set;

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
