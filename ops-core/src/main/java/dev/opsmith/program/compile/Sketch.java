package dev.opsmith.program.compile;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pattern's term for some sample arguments. It shows where a program may have the pattern, and
 * which of the program's values and constants the parameters would then be.
 *
 * @param arguments for each parameter: the leaf that stands for a tensor, or else the sample
 */
record Sketch(Term root, List<@Nullable Object> arguments) {
  /** Returns its terms but for the gathers, each once, in a fixed order. */
  List<Term> terms() {
    List<Term> terms = new ArrayList<>(List.of(root.base()));
    for (int i = 0; i < terms.size(); i++) {
      terms.get(i).operands.stream()
          .map(Term::base)
          .filter(term -> !terms.contains(term))
          .forEachOrdered(terms::add);
    }
    return terms;
  }

  /** Returns what is equal for two sketches that would find the same places. */
  List<?> outline() {
    List<Term> terms = terms();
    return List.of(
        root.kind,
        terms.stream()
            .map(
                term ->
                    List.of(
                        term.kind == Term.Kind.LEAF ? arguments.indexOf(term) : term.head,
                        term.operands.stream().map(Term::base).map(terms::indexOf).toList()))
            .toList());
  }
}
