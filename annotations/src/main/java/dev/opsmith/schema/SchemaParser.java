package dev.opsmith.schema;

import dev.opsmith.syntax.Cursor;
import dev.opsmith.syntax.Literal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Reads one schema.
 *
 * <pre>
 * schema    = [name "::"] name ["." name] "(" [item {"," item}] ")" "-&gt;" returns
 * item      = "*" | type name ["=" literal]
 * returns   = return | "(" [return {"," return}] ")"
 * return    = type [name]
 * </pre>
 */
final class SchemaParser {
  private final Cursor cursor;
  private final TypeParser types;
  private final Set<String> argumentNames = new HashSet<>();
  private final Set<String> returnNames = new HashSet<>();
  private boolean keywordOnly;
  private boolean seenDefault;

  SchemaParser(String text) {
    this.cursor = new Cursor(text);
    this.types = new TypeParser(cursor);
  }

  Schema schema() {
    String namespace = "";
    String operator = cursor.name("an operator's name");
    if (cursor.accept("::")) {
      namespace = operator;
      operator = cursor.name("an operator's name");
    }
    String overload = cursor.accept(".") ? cursor.name("an overload's name") : "";
    List<Argument> arguments = arguments();
    cursor.expect("->");
    List<Return> returns = returns();
    cursor.expectEnd();
    return new Schema(namespace, operator, overload, arguments, returns);
  }

  private List<Argument> arguments() {
    List<Argument> arguments = new ArrayList<>();
    cursor.expect("(");
    if (cursor.accept(")")) {
      return arguments;
    }
    do {
      int start = cursor.mark();
      if (cursor.accept("*")) {
        if (keywordOnly) {
          throw cursor.errorAt(start, "a schema has at most one '*'");
        }
        keywordOnly = true;
        cursor.expect(",", "an argument after '*'");
      }
      arguments.add(argument());
    } while (cursor.accept(","));
    cursor.expect(")", "',' or ')'");
    return arguments;
  }

  private Argument argument() {
    int start = cursor.mark();
    Type type = types.type();
    String name = uniqueName("an argument's name", argumentNames);
    if (cursor.accept("=")) {
      int value = cursor.mark();
      Literal.read(cursor);
      seenDefault = true;
      return new Argument(name, type, cursor.since(value), keywordOnly);
    }
    if (seenDefault && !keywordOnly) {
      throw cursor.errorAt(
          start, "'" + name + "' follows a default, so it needs a default too, or a '*' before it");
    }
    return new Argument(name, type, null, keywordOnly);
  }

  private List<Return> returns() {
    if (!cursor.accept("(")) {
      return List.of(oneReturn());
    }
    List<Return> returns = new ArrayList<>();
    if (!cursor.accept(")")) {
      do {
        returns.add(oneReturn());
      } while (cursor.accept(","));
      cursor.expect(")", "',' or ')'");
    }
    return returns;
  }

  private Return oneReturn() {
    Type type = types.type();
    return new Return(cursor.atName() ? uniqueName("a return's name", returnNames) : null, type);
  }

  private String uniqueName(String what, Set<String> taken) {
    int start = cursor.mark();
    String name = cursor.name(what);
    if (!taken.add(name)) {
      throw cursor.errorAt(start, "the name '" + name + "' is used twice");
    }
    return name;
  }
}
