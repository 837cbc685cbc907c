package dev.opsmith.processor.check;

import dev.opsmith.declaration.NameRules;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Suggests an overload name that says what differs. */
final class OverloadNames {
  private OverloadNames() {}

  /** Whether {@code draft} is {@code other} with more: out arguments, or arguments at the end. */
  static boolean addsTo(OperatorDraft draft, OperatorDraft other) {
    if (draft.hasOut() != other.hasOut()) {
      return draft.hasOut();
    }
    return draft.inputs().size() > other.inputs().size()
        && firstDifference(draft, other) == other.inputs().size();
  }

  /** A name for {@code draft} that is not taken, and tells it from {@code other}. */
  static String suggest(OperatorDraft draft, OperatorDraft other, Set<String> taken) {
    String suffix = draft.hasOut() ? "_out" : "";
    if (draft.hasOut() && !other.hasOut() && !taken.contains("out")) {
      return "out";
    }
    String stem = "";
    for (String word : words(draft, other)) {
      stem = stem.isEmpty() ? word : stem + "_" + word;
      if (isFree(stem + suffix, taken)) {
        return stem + suffix;
      }
    }
    stem = stem.isEmpty() || !NameRules.isOverloadName(stem + 2) ? "v" : stem;
    int number = 2;
    while (taken.contains(stem + number + suffix)) {
      number++;
    }
    return stem + number + suffix;
  }

  /** The first argument that differs, by its type if that differs, then the names from there on. */
  private static List<String> words(OperatorDraft draft, OperatorDraft other) {
    List<OperatorDraft.Parameter> inputs = draft.inputs();
    int first = firstDifference(draft, other);
    if (first == inputs.size()) {
      first = Math.max(0, first - 1);
    }
    List<String> words = new ArrayList<>();
    if (first < Math.min(inputs.size(), other.inputs().size())) {
      Type type = inputs.get(first).type();
      if (!word(type).equals(word(other.inputs().get(first).type()))) {
        words.add(word(type));
      }
    }
    inputs.subList(first, inputs.size()).forEach(parameter -> words.add(parameter.name()));
    return words;
  }

  private static int firstDifference(OperatorDraft draft, OperatorDraft other) {
    List<OperatorDraft.Parameter> a = draft.inputs();
    List<OperatorDraft.Parameter> b = other.inputs();
    int i = 0;
    while (i < Math.min(a.size(), b.size())
        && a.get(i).name().equals(b.get(i).name())
        && a.get(i).type().equals(b.get(i).type())) {
      i++;
    }
    return i;
  }

  /** As ATen spells types in overload names: {@code Tensor}, {@code int}, {@code IntList}. */
  private static String word(Type type) {
    String kind = type.kind().toString();
    return type.isList()
        ? Character.toUpperCase(kind.charAt(0)) + kind.substring(1) + "List"
        : kind;
  }

  private static boolean isFree(String name, Set<String> taken) {
    return !taken.contains(name) && NameRules.isOverloadName(name);
  }
}
