package dev.opsmith.processor.check;

import dev.opsmith.declaration.Finding;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.Problem;
import dev.opsmith.processor.model.Stub;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each Java signature to one overload, where leaving defaults off makes several want it. The
 * order of the sources plays no part. It goes to the first of:
 *
 * <ol>
 *   <li>the overload that has it in the baseline;
 *   <li>the one for which it is the full stub;
 *   <li>the unnamed one;
 *   <li>the one that leaves off the fewest defaults;
 *   <li>the one whose name sorts first.
 * </ol>
 */
final class StubAssignment {
  private record Claim(Candidate candidate, int omitted) {
    String name() {
      return candidate.schema().name();
    }
  }

  private static final Comparator<Claim> PRECEDENCE =
      Comparator.comparing((Claim claim) -> claim.omitted() > 0)
          .thenComparing(claim -> !claim.candidate().schema().overloadName().isEmpty())
          .thenComparing(Claim::omitted)
          .thenComparing(Claim::name);

  private StubAssignment() {}

  static List<Operator> assign(
      List<Candidate> candidates, Map<String, String> baseline, List<Problem> problems) {
    Map<String, String> owners = owners(candidates, baseline);
    List<Operator> operators = new ArrayList<>();
    for (Candidate candidate : candidates) {
      String name = candidate.schema().name();
      List<Stub> stubs = new ArrayList<>();
      for (Stub stub : candidate.stubs()) {
        String owner = owners.getOrDefault(stub.signature(), "");
        if (owner.equals(name)) {
          stubs.add(0, stub);
        } else if (stubs.isEmpty()) {
          problems.add(
              new Problem(
                  candidate.declaration(),
                  Finding.onMethod(ProblemKind.SIGNATURE_TAKEN, stub.signature(), owner)));
          break;
        }
      }
      operators.add(
          new Operator(candidate.schema(), candidate.declaration().kernel(), List.copyOf(stubs)));
    }
    return operators;
  }

  private static Map<String, String> owners(
      List<Candidate> candidates, Map<String, String> baseline) {
    List<Claim> claims = new ArrayList<>();
    for (Candidate candidate : candidates) {
      for (int omitted = 0; omitted < candidate.stubs().size(); omitted++) {
        claims.add(new Claim(candidate, omitted));
      }
    }
    claims.sort(PRECEDENCE);
    Map<String, String> owners = new HashMap<>();
    for (Claim claim : claims) {
      String signature = claim.candidate().stubs().get(claim.omitted()).signature();
      if (!owners.containsKey(signature) || claim.name().equals(baseline.get(signature))) {
        owners.put(signature, claim.name());
      }
    }
    return owners;
  }
}
