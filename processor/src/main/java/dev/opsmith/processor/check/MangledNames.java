package dev.opsmith.processor.check;

import dev.opsmith.declaration.Finding;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.Declaration;
import dev.opsmith.processor.model.Problem;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** An overload's name says what differs, and does not spell out its signature. */
final class MangledNames {
  /** The initials of types, as in {@code TTi}. */
  private static final String INITIALS = "(?=.*[TS])[TSBDFILbdfils][TSBDFILbdfils0-9_]+";

  /** Three or more types. ATen itself has names of two, such as {@code Tensor_Scalar}. */
  private static final String TYPES =
      "(?i:(?:(?:tensor|scalar|int|long|float|double|bool(?:ean)?|str(?:ing)?)(?:list)?_?){3,})";

  private static final Pattern MANGLED = Pattern.compile(INITIALS + "|" + TYPES);

  private MangledNames() {}

  static List<Problem> check(String namespace, List<Declaration> family) {
    Set<String> taken =
        new HashSet<>(family.stream().map(each -> each.draft().overload()).toList());
    List<Problem> problems = new ArrayList<>();
    for (Declaration declaration : family) {
      OperatorDraft draft = declaration.draft();
      if (isMangled(draft) && !isGenerated(declaration)) {
        Finding finding =
            Finding.of(
                ProblemKind.MANGLED_OVERLOAD_NAME,
                Finding.Part.OVERLOAD_NAME,
                0,
                draft.overload(),
                advice(draft, family, taken),
                namespace + "::" + draft.name());
        problems.add(new Problem(declaration, finding));
      }
    }
    return problems;
  }

  private static boolean isMangled(OperatorDraft draft) {
    String name = draft.overload().replaceFirst("_out$", "");
    // A word such as FFT is no list of initials if the first parameter is a tensor.
    boolean isWord =
        name.matches(INITIALS)
            && !name.startsWith("T")
            && !draft.parameters().isEmpty()
            && draft.parameters().get(0).type().kind() == Type.Kind.TENSOR;
    return MANGLED.matcher(name).matches()
        && !isWord
        && draft.parameters().stream().noneMatch(each -> each.name().equalsIgnoreCase(name));
  }

  private static boolean isGenerated(Declaration declaration) {
    return declaration.kernel().body().form() != Body.Form.FUNCTIONAL;
  }

  private static String advice(OperatorDraft draft, List<Declaration> family, Set<String> taken) {
    Optional<OperatorDraft> other =
        family.stream()
            .map(Declaration::draft)
            .filter(each -> !each.overload().equals(draft.overload()))
            .min(
                Comparator.comparing(OperatorDraft::hasOut)
                    .thenComparing(each -> each.overload().length()));
    String name = OverloadNames.suggest(draft, other.orElse(draft), taken);
    taken.add(name);
    return "Say what it is for: try @Overload(\"%s\")%s."
        .formatted(name, other.isEmpty() ? ", or leave @Overload off" : "");
  }
}
