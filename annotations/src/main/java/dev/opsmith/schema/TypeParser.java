package dev.opsmith.schema;

import dev.opsmith.syntax.Cursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a type.
 *
 * <pre>
 * type  = name [alias] ["?"] ["[" [digits] "]" [alias] ["?"]]
 * alias = "!" | "(" sets ["!"] ["-&gt;" sets] ")"
 * sets  = set {"|" set}
 * set   = name | "*"
 * </pre>
 *
 * <p>A type has at most one alias annotation.
 */
final class TypeParser {
  private static final Map<String, Type.Kind> KINDS = kindsBySpelling();

  private final Cursor cursor;
  private int bareAliases;

  TypeParser(Cursor cursor) {
    this.cursor = cursor;
  }

  Type type() {
    int start = cursor.mark();
    String spelling = cursor.name("a type");
    Type.Kind kind = KINDS.get(spelling);
    if (kind == null) {
      throw cursor.errorAt(start, "unknown type '" + spelling + "'");
    }
    Alias alias = alias();
    boolean optional = cursor.accept("?");
    if (!cursor.accept("[")) {
      return new Type(kind, spelling, alias, false, null, optional);
    }
    Type.Brackets brackets = new Type.Brackets(optional, length());
    cursor.expect("]");
    Alias ofList = alias == null ? alias() : null;
    return new Type(
        kind,
        spelling,
        alias == null ? ofList : alias,
        ofList != null,
        brackets,
        cursor.accept("?"));
  }

  private int length() {
    int start = cursor.mark();
    String digits = cursor.digits();
    if (digits.isEmpty()) {
      return 0;
    }
    if (digits.length() > 3 || digits.startsWith("0") || Integer.parseInt(digits) > 255) {
      throw cursor.errorAt(start, "a list's length is from 1 to 255");
    }
    return Integer.parseInt(digits);
  }

  private @Nullable Alias alias() {
    if (cursor.accept("!")) {
      return Alias.bare(bareAliases++);
    }
    if (!cursor.accept("(")) {
      return null;
    }
    List<String> sets = sets();
    boolean mutable = cursor.accept("!");
    List<String> setsAfter = cursor.accept("->") ? sets() : List.of();
    cursor.expect(")");
    return new Alias(sets, mutable, setsAfter);
  }

  private List<String> sets() {
    List<String> sets = new ArrayList<>();
    do {
      sets.add(cursor.accept("*") ? "*" : cursor.name("an alias set"));
    } while (cursor.accept("|"));
    return sets;
  }

  private static Map<String, Type.Kind> kindsBySpelling() {
    Map<String, Type.Kind> kinds = new HashMap<>();
    for (Type.Kind kind : Type.Kind.values()) {
      kinds.put(kind.toString(), kind);
    }
    kinds.put("SymInt", Type.Kind.INT);
    kinds.put("SymFloat", Type.Kind.FLOAT);
    kinds.put("SymBool", Type.Kind.BOOL);
    return Map.copyOf(kinds);
  }
}
