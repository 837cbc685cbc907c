package dev.opsmith.processor.check;

import dev.opsmith.declaration.Finding;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Declaration;
import dev.opsmith.processor.model.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Overload names are unique within an operator, and so is having none. */
final class DuplicateOverloads {
  private DuplicateOverloads() {}

  static List<Problem> check(String namespace, List<Declaration> family) {
    Set<String> taken = new HashSet<>();
    family.forEach(declaration -> taken.add(declaration.draft().overload()));
    Map<String, Declaration> firsts = new HashMap<>();
    List<Problem> problems = new ArrayList<>();
    for (Declaration here : family) {
      Declaration first = firsts.putIfAbsent(here.draft().overload(), here);
      if (first == null) {
        continue;
      }
      // An overload is named for what it adds, so the name may belong on the first of the two.
      boolean renameFirst = OverloadNames.addsTo(first.draft(), here.draft());
      String name =
          renameFirst
              ? OverloadNames.suggest(first.draft(), here.draft(), taken)
              : OverloadNames.suggest(here.draft(), first.draft(), taken);
      taken.add(name);
      if (renameFirst) {
        firsts.put(here.draft().overload(), here);
      }
      String advice =
          "Try @Overload(\"" + name + "\") " + (renameFirst ? "on the first." : "here.");
      Finding finding =
          Finding.of(
              ProblemKind.DUPLICATE_OVERLOAD,
              Finding.Part.OVERLOAD_NAME,
              0,
              namespace + "::" + here.draft().name(),
              here.kernel().place(),
              first.kernel().place(),
              advice);
      problems.add(new Problem(here, finding));
    }
    return problems;
  }
}
