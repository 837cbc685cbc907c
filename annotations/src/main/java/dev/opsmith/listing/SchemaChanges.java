package dev.opsmith.listing;

import dev.opsmith.declaration.Defaults;
import dev.opsmith.schema.Alias;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Return;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds where a call that one schema took would mean something else under another. */
public final class SchemaChanges {
  /** The start of the key of a break that only concerns calls which leave an argument out. */
  public static final String DEFAULT = "default:";

  private static final String ARGUMENT = "argument:";
  private static final String RESULT = "result";

  /** A break. Its key says what has changed, as in a file of accepted breaks. */
  public record Break(String key, String reason) {}

  private final List<Break> breaks = new ArrayList<>();

  /** Alias sets may be renamed, as long as they are renamed throughout. */
  private final Map<String, String> newSets = new HashMap<>();

  private SchemaChanges() {}

  /** Compares all but the names of the overloads. */
  public static List<Break> between(Schema before, Schema after) {
    SchemaChanges check = new SchemaChanges();
    check.arguments(before, after, false);
    check.arguments(before, after, true);
    check.returns(before.returns(), after.returns());
    return List.copyOf(check.breaks);
  }

  private void arguments(Schema before, Schema after, boolean outs) {
    List<Argument> old = before.arguments().stream().filter(each -> each.isOut() == outs).toList();
    List<Argument> now = after.arguments().stream().filter(each -> each.isOut() == outs).toList();
    List<String> oldNames = old.stream().map(Argument::name).toList();
    List<String> names = now.stream().map(Argument::name).toList();
    String noun = outs ? "the out argument '" : "the argument '";
    for (int i = 0; i < old.size(); i++) {
      int place = names.indexOf(oldNames.get(i));
      if (place < 0) {
        breaks.add(new Break(ARGUMENT + oldNames.get(i), noun + oldNames.get(i) + "' is gone"));
      } else {
        expect(ARGUMENT + oldNames.get(i), place == i, noun + oldNames.get(i) + "' has moved");
        argument(old.get(i), now.get(place));
      }
    }
    for (Argument added : now) {
      expect(
          ARGUMENT + added.name(),
          oldNames.contains(added.name()) || (!outs && added.defaultValue().isPresent()),
          noun + added.name() + "' is new and has no default");
    }
  }

  private void argument(Argument old, Argument now) {
    String name = "'" + old.name() + "' ";
    expect(
        ARGUMENT + old.name(),
        holds(now.type(), old.type()) && aliasesAlike(old.type(), now.type()),
        name + "was " + old.type() + " and is " + now.type());
    expect(
        ARGUMENT + old.name(),
        old.isKeywordOnly() || !now.isKeywordOnly(),
        name + "is now keyword-only");
    old.defaultValue()
        .ifPresent(
            text ->
                expect(
                    DEFAULT + old.name(),
                    now.defaultValue()
                        .map(other -> meaning(now.type(), other).equals(meaning(old.type(), text)))
                        .orElse(false),
                    "%shad the default %s and has %s"
                        .formatted(name, text, now.defaultValue().orElse("none"))));
  }

  private void returns(List<Return> old, List<Return> now) {
    if (old.size() != now.size()) {
      breaks.add(new Break(RESULT, "it returned " + old + " and returns " + now));
      return;
    }
    for (int i = 0; i < old.size(); i++) {
      Return before = old.get(i);
      Return after = now.get(i);
      expect(
          RESULT,
          holds(before.type(), after.type())
              && aliasesAlike(before.type(), after.type())
              && (before.name().isEmpty() || before.name().equals(after.name())),
          "the result " + before + " is now " + after);
    }
  }

  /** Whether every value of the narrow type is one of the wide. */
  private static boolean holds(Type wide, Type narrow) {
    return wide.kind() == narrow.kind()
        && wide.isList() == narrow.isList()
        && wide.length().equals(narrow.length())
        && (wide.isOptional() || !narrow.isOptional())
        && (wide.isElementOptional() || !narrow.isElementOptional());
  }

  private boolean aliasesAlike(Type old, Type now) {
    if (old.alias().isEmpty() || now.alias().isEmpty()) {
      return old.alias().equals(now.alias());
    }
    Alias before = old.alias().get();
    Alias after = now.alias().get();
    return before.isMutable() == after.isMutable()
        && setsAlike(before.sets(), after.sets())
        && setsAlike(before.setsAfter(), after.setsAfter());
  }

  private boolean setsAlike(List<String> old, List<String> now) {
    boolean areAlike = old.size() == now.size();
    for (int i = 0; areAlike && i < old.size(); i++) {
      String renamed = now.get(i);
      areAlike =
          newSets.containsKey(old.get(i))
              ? renamed.equals(newSets.get(old.get(i)))
              : !newSets.containsValue(renamed) && renamed.equals("*") == old.get(i).equals("*");
      newSets.putIfAbsent(old.get(i), renamed);
    }
    return areAlike;
  }

  /** {@code 1e-5} and {@code 1e-05} are one default, and so are {@code Mean} and {@code 1}. */
  private static Object meaning(Type type, String text) {
    return Objects.requireNonNullElse(Defaults.valueIfValid(type, text), text);
  }

  private void expect(String key, boolean holds, String otherwise) {
    if (!holds) {
      breaks.add(new Break(key, otherwise));
    }
  }
}
