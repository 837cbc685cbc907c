package dev.opsmith.processor.check;

import dev.opsmith.declaration.Finding;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Declaration;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.Problem;
import dev.opsmith.schema.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Runs every rule, and makes operators of the declarations that break none. */
public final class Checks {
  /**
   * A schema is one string constant, of at most 65,535 bytes, and a character takes up to three.
   */
  private static final int MAX_SCHEMA_LENGTH = 20_000;

  private Checks() {}

  /** The sound operators, which can be generated whatever the problems are. */
  public record Outcome(List<Operator> operators, List<Problem> problems) {}

  /**
   * Of two declarations that clash, the later is the one at fault.
   *
   * @param baseline for each stub of an earlier release, the overload that had it
   * @param otherLibraries says where another library has a name, if one has
   */
  public static Outcome run(
      LibraryName name,
      List<Declaration> declarations,
      Map<String, String> baseline,
      Function<String, Optional<String>> otherLibraries) {
    List<Problem> problems = new ArrayList<>();
    Map<String, List<Declaration>> families = new LinkedHashMap<>();
    for (Declaration declaration : declarations) {
      declaration
          .draft()
          .check()
          .forEach(finding -> problems.add(new Problem(declaration, finding)));
      problems.addAll(JavaDefaults.check(declaration));
      families
          .computeIfAbsent(declaration.draft().operator(), key -> new ArrayList<>())
          .add(declaration);
    }
    for (List<Declaration> family : families.values()) {
      problems.addAll(DuplicateOverloads.check(name.namespace(), family));
      problems.addAll(OutOverloadCheck.check(name.namespace(), family));
      problems.addAll(MangledNames.check(name.namespace(), family));
    }
    problems.addAll(SharedNames.check(name, declarations, otherLibraries));
    List<Candidate> candidates = new ArrayList<>();
    for (Declaration declaration : sound(declarations, problems)) {
      Schema schema = declaration.draft().toSchema(name.namespace());
      int length = schema.toString().length();
      if (length > MAX_SCHEMA_LENGTH) {
        problems.add(
            new Problem(
                declaration,
                Finding.onMethod(ProblemKind.SCHEMA_TOO_LONG, length, MAX_SCHEMA_LENGTH)));
      } else {
        candidates.add(new Candidate(declaration, schema));
      }
    }
    List<Operator> operators =
        StubAssignment.assign(
            IndistinguishableOverloads.filter(candidates, problems), baseline, problems);
    // Names are unique, so with their bracket they sort as the whole schemas do.
    operators.sort(Comparator.comparing(operator -> operator.schema().name() + "("));
    return new Outcome(InheritedShapes.apply(operators), List.copyOf(problems));
  }

  private static List<Declaration> sound(List<Declaration> declarations, List<Problem> problems) {
    Set<Declaration> faulty = Collections.newSetFromMap(new IdentityHashMap<>());
    problems.stream()
        .filter(problem -> problem.finding().mistake().isError())
        .forEach(problem -> faulty.add(problem.declaration()));
    return declarations.stream().filter(each -> !each.faulty() && !faulty.contains(each)).toList();
  }
}
