package dev.opsmith.processor.check;

import dev.opsmith.declaration.Finding;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.Problem;
import dev.opsmith.processor.model.Stub;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Gives each Java signature to one overload, where leaving defaults off makes several want it. The
 * order of the sources plays no part. It goes to the first of:
 *
 * <ol>
 *   <li>the overload that has it in the baseline;
 *   <li>the one for which it is the full stub;
 *   <li>the one that had it under an old name;
 *   <li>the unnamed one;
 *   <li>the one that leaves off the fewest defaults;
 *   <li>the one whose name sorts first.
 * </ol>
 */
final class StubAssignment {
  private record Claim(Candidate candidate, Stub stub, int omitted, boolean isFormer) {
    String name() {
      return candidate.schema().name();
    }

    /** Returns whether the overload has no name, or had none when it had this stub. */
    boolean isUnnamed() {
      List<String> formerNames = candidate.declaration().kernel().lifecycle().formerNames();
      return isFormer
          ? formerNames.stream().anyMatch(name -> !name.contains("."))
          : candidate.hasOrHad(name().replaceFirst("\\..*", ""));
    }
  }

  private static final Comparator<Claim> PRECEDENCE =
      Comparator.comparing((Claim claim) -> claim.omitted() > 0)
          .thenComparing(claim -> !claim.isFormer())
          .thenComparing(claim -> !claim.isUnnamed())
          .thenComparing(Claim::omitted)
          .thenComparing(Claim::name);

  private StubAssignment() {}

  static List<Operator> assign(
      List<Candidate> candidates, Map<String, String> baseline, List<Problem> problems) {
    Map<String, Claim> owners = owners(candidates, baseline);
    Map<String, List<Stub>> internal = internalStubs(candidates);
    List<Operator> operators = new ArrayList<>();
    for (Candidate candidate : candidates) {
      List<Stub> stubs = granted(candidate, candidate.stubs(), owners, problems);
      List<Stub> formerStubs =
          candidate.formerStubs().stream()
              .filter(wanted -> !stubs.isEmpty())
              .flatMap(wanted -> granted(candidate, wanted, owners, problems).stream())
              .toList();
      operators.add(
          new Operator(
              candidate.schema(),
              candidate.declaration().kernel(),
              stubs,
              formerStubs,
              internal.getOrDefault(candidate.schema().name(), List.of())));
    }
    return operators;
  }

  /**
   * Returns the internal stubs of each overload, the full one last. Such operators have always been
   * free to share a Java signature, so a clash is no error: the later one's stubs get a number.
   */
  private static Map<String, List<Stub>> internalStubs(List<Candidate> candidates) {
    Map<String, List<Stub>> wanted = new TreeMap<>();
    Set<String> taken = new HashSet<>();
    for (Candidate candidate :
        candidates.stream().sorted(Comparator.comparing(each -> each.schema().name())).toList()) {
      List<Stub> stubs = candidate.internalStubs("");
      for (int number = 2; !stubs.isEmpty() && !taken.add(stubs.get(0).signature()); number++) {
        stubs = candidate.internalStubs(Integer.toString(number));
      }
      wanted.put(candidate.schema().name(), stubs);
    }
    wanted.replaceAll(
        (name, stubs) -> {
          List<Stub> granted = new ArrayList<>();
          for (Stub stub : stubs) {
            if (granted.isEmpty() || taken.add(stub.signature())) {
              granted.add(0, stub);
            }
          }
          return granted;
        });
    return wanted;
  }

  /** Returns the wanted stubs that a candidate gets, the full one last. Losing that is an error. */
  private static List<Stub> granted(
      Candidate candidate, List<Stub> wanted, Map<String, Claim> owners, List<Problem> problems) {
    List<Stub> stubs = new ArrayList<>();
    for (Stub stub : wanted) {
      Claim owner = Objects.requireNonNull(owners.get(stub.signature()));
      if (owner.name().equals(candidate.schema().name())) {
        stubs.add(0, stub);
      } else if (stubs.isEmpty()) {
        String since = owner.isFormer() ? "under its old name" : "in the baseline";
        problems.add(
            new Problem(
                candidate.declaration(),
                Finding.onMethod(
                    ProblemKind.SIGNATURE_TAKEN, stub.signature(), owner.name(), since)));
        break;
      }
    }
    return List.copyOf(stubs);
  }

  private static Map<String, Claim> owners(
      List<Candidate> candidates, Map<String, String> baseline) {
    List<Claim> claims = new ArrayList<>();
    for (Candidate candidate : candidates) {
      addClaims(claims, candidate, candidate.stubs(), /* isFormer= */ false);
      candidate
          .formerStubs()
          .forEach(stubs -> addClaims(claims, candidate, stubs, /* isFormer= */ true));
    }
    claims.sort(PRECEDENCE);
    Map<String, Claim> owners = new HashMap<>();
    for (Claim claim : claims) {
      String signature = claim.stub().signature();
      if (!owners.containsKey(signature) || claim.candidate().hasOrHad(baseline.get(signature))) {
        owners.put(signature, claim);
      }
    }
    return owners;
  }

  private static void addClaims(
      List<Claim> claims, Candidate candidate, List<Stub> stubs, boolean isFormer) {
    for (int omitted = 0; omitted < stubs.size(); omitted++) {
      claims.add(new Claim(candidate, stubs.get(omitted), omitted, isFormer));
    }
  }
}
