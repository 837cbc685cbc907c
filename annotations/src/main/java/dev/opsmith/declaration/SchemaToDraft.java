package dev.opsmith.declaration;

import dev.opsmith.declaration.OperatorDraft.Mark;
import dev.opsmith.schema.Alias;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import dev.opsmith.syntax.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The inverse of {@link SchemaDerivation}: the fewest marks that say what a schema says. */
final class SchemaToDraft {
  private SchemaToDraft() {}

  static OperatorDraft draft(Schema schema) {
    List<OperatorDraft.Parameter> parameters = new ArrayList<>();
    for (int i = 0; i < schema.arguments().size(); i++) {
      Argument argument = schema.arguments().get(i);
      String defaultValue = argument.defaultValue().orElse(null);
      parameters.add(
          new OperatorDraft.Parameter(
              argument.name(), argument.type().plain(), defaultValue, marks(schema, i)));
    }
    List<OperatorDraft.Result> results =
        schema.returns().stream()
            .map(value -> new OperatorDraft.Result(value.name().orElse(""), value.type().plain()))
            .toList();
    return new OperatorDraft(
        schema.operatorName(), schema.overloadName(), List.copyOf(parameters), results);
  }

  private static Set<Mark> marks(Schema schema, int index) {
    Argument argument = schema.arguments().get(index);
    if (argument.isOut()) {
      boolean isImplied =
          argument.name().equals("out") && Names.isOutOverload(schema.overloadName());
      return isImplied ? Set.of() : Set.of(Mark.OUT);
    }
    Set<Mark> marks = EnumSet.noneOf(Mark.class);
    if (argument.isKeywordOnly()
        && (index == 0 || !schema.arguments().get(index - 1).isKeywordOnly())) {
      marks.add(Mark.KEYWORD_ONLY);
    }
    if (index > 0 || !Names.isInPlace(schema.operatorName())) {
      if (argument.type().isMutable()) {
        marks.add(Mark.MUTABLE);
      }
      List<String> sets = sets(argument.type());
      if (schema.returns().stream()
          .anyMatch(value -> !Collections.disjoint(sets, sets(value.type())))) {
        marks.add(Mark.ALIASED);
      }
    }
    return Collections.unmodifiableSet(marks);
  }

  private static List<String> sets(Type type) {
    return type.alias().map(Alias::sets).orElse(List.of());
  }
}
