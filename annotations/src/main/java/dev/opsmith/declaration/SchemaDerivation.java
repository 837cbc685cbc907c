package dev.opsmith.declaration;

import dev.opsmith.declaration.OperatorDraft.Mark;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Turns a draft's marks into alias annotations and a {@code *}. */
final class SchemaDerivation {
  private final OperatorDraft draft;
  private final List<Integer> outs;

  /** The alias annotation of each parameter that has one. Out arguments take the first letters. */
  private final Map<Integer, String> aliases = new HashMap<>();

  /** The parameter that the results alias when there are no out arguments, or -1. */
  private int returned = -1;

  SchemaDerivation(OperatorDraft draft) {
    this.draft = draft;
    this.outs = draft.outs();
    for (int out : outs) {
      aliases.put(out, nextSet() + "!");
    }
    for (int i = 0; i < draft.parameters().size(); i++) {
      OperatorDraft.Parameter parameter = draft.parameters().get(i);
      boolean isReturned = parameter.has(Mark.ALIASED) || draft.isInPlaceTarget(i);
      boolean isMutable = parameter.has(Mark.MUTABLE) || draft.isInPlaceTarget(i);
      if (!outs.contains(i) && (isReturned || isMutable)) {
        aliases.put(i, nextSet() + (isMutable ? "!" : ""));
        returned = isReturned ? i : returned;
      }
    }
  }

  Schema schema(String namespace) {
    StringJoiner arguments = new StringJoiner(", ", namespace + "::" + draft.name() + "(", ")");
    for (int i = 0; i < draft.parameters().size(); i++) {
      if (draft.isKeywordOnly(i) && (i == 0 || !draft.isKeywordOnly(i - 1))) {
        arguments.add("*");
      }
      arguments.add(argument(i));
    }
    StringJoiner returns = new StringJoiner(", ", " -> (", ")");
    for (int i = 0; i < draft.results().size(); i++) {
      OperatorDraft.Result result = draft.results().get(i);
      String alias = aliases.getOrDefault(outs.isEmpty() ? returned : outs.get(i), "");
      returns.add(annotate(result.type(), alias) + " " + result.name());
    }
    return Schema.parse(arguments.toString() + returns);
  }

  private String argument(int index) {
    OperatorDraft.Parameter parameter = draft.parameters().get(index);
    String alias = aliases.getOrDefault(index, "");
    boolean isSplit =
        index == returned
            && !parameter.type().isList()
            && draft.results().stream()
                .map(OperatorDraft.Result::type)
                .anyMatch(this::isTensorList);
    String text =
        annotate(parameter.type(), isSplit ? alias + " -> *" : alias) + " " + parameter.name();
    return parameter.defaultValue() == null ? text : text + "=" + parameter.defaultValue();
  }

  private boolean isTensorList(Type type) {
    return type.kind() == Type.Kind.TENSOR && type.isList();
  }

  private static String annotate(Type type, String alias) {
    String text = type.toString();
    return alias.isEmpty() ? text : text.replace("Tensor", "Tensor(" + alias + ")");
  }

  /** a to z, then a1 to z1, and so on. */
  private String nextSet() {
    int count = aliases.size();
    return (char) ('a' + count % 26) + (count < 26 ? "" : Integer.toString(count / 26));
  }
}
