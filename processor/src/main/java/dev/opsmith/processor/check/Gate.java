package dev.opsmith.processor.check;

import dev.opsmith.declaration.Release;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.Listing;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.Stub;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Holds a library to what an earlier release of it promised. */
public final class Gate {
  private Gate() {}

  /**
   * The changes that break a caller or a backend.
   *
   * @param declared the names in source, so that an overload with other mistakes is not called gone
   */
  public static List<Release.Change> breaks(
      Listing baseline, LibraryName name, List<Operator> operators, Set<String> declared) {
    Set<String> faulty = new HashSet<>(declared);
    operators.forEach(operator -> faulty.remove(operator.schema().name()));
    Release before =
        new Release(
            baseline.name().facade().canonicalName(),
            baseline.entries().stream()
                .map(
                    entry ->
                        new Release.Overload(
                            entry.schema(), entry.composite(), entry.stubs(), entry.result()))
                .toList());
    Release now =
        new Release(
            name.facade().canonicalName(),
            operators.stream()
                .map(
                    each ->
                        new Release.Overload(
                            each.schema(),
                            each.isComposite(),
                            each.stubs().stream().map(Stub::signature).toList(),
                            each.result()))
                .toList());
    return before.changesIn(now).stream()
        .filter(change -> change.effect().isBreak() && !faulty.contains(change.overload()))
        .toList();
  }
}
