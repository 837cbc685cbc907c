package dev.opsmith.processor.check;

import dev.opsmith.declaration.Finding;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Two overloads differ in their schemas' arguments, and in their full stubs' Java signatures. */
final class IndistinguishableOverloads {
  private IndistinguishableOverloads() {}

  /** The candidates that differ from all before them. The others go to {@code problems}. */
  static List<Candidate> filter(List<Candidate> candidates, List<Problem> problems) {
    Map<String, Candidate> byArguments = new HashMap<>();
    Map<String, Candidate> bySignature = new HashMap<>();
    List<Candidate> distinct = new ArrayList<>();
    for (Candidate candidate : candidates) {
      String arguments = candidate.declaration().draft().callShape();
      Optional<String> signature =
          candidate.stubs().stream().findFirst().map(stub -> stub.signature());
      Candidate sameArguments = byArguments.get(arguments);
      Candidate sameSignature = signature.map(bySignature::get).orElse(null);
      if (sameArguments != null) {
        problems.add(problem(candidate, sameArguments, "they take the same arguments"));
      } else if (sameSignature != null) {
        problems.add(
            problem(candidate, sameSignature, "both stubs would be " + signature.orElseThrow()));
      } else {
        byArguments.put(arguments, candidate);
        signature.ifPresent(key -> bySignature.put(key, candidate));
        distinct.add(candidate);
      }
    }
    return distinct;
  }

  private static Problem problem(Candidate here, Candidate first, String reason) {
    return new Problem(
        here.declaration(),
        Finding.onMethod(
            ProblemKind.INDISTINGUISHABLE_OVERLOADS,
            here.schema().name(),
            first.schema().name(),
            reason,
            here.declaration().kernel().place(),
            first.declaration().kernel().place()));
  }
}
