package dev.opsmith.syntax;

import java.util.Set;

/** Names in schemas, and how they are spelled in Java. */
public final class Names {
  /** The words that PyTorch's schema parser does not take as names. */
  private static final Set<String> KEYWORDS =
      Set.of(
          ("Ellipsis False None NoneType True and as assert break class continue def del elif else"
                  + " for global if import in is not or pass raise return while with")
              .split(" ", -1));

  private Names() {}

  /** Whether {@code name} is letters, digits and underscores, and starts with no digit. */
  public static boolean isWellFormed(String name) {
    return !name.isEmpty()
        && isStart(name.codePointAt(0))
        && name.codePoints().allMatch(Names::isPart);
  }

  /** Returns the {@code aten} of {@code aten::add.out}; empty if there is none. */
  public static String namespaceOf(String name) {
    return name.substring(0, Math.max(0, name.indexOf("::")));
  }

  public static boolean isKeyword(String name) {
    return KEYWORDS.contains(name);
  }

  /** Whether an operator of this name changes its first argument: it ends in exactly one "_". */
  public static boolean isInPlace(String operator) {
    return operator.endsWith("_") && !operator.endsWith("__") && operator.length() > 1;
  }

  /** Whether an overload of this name is expected to have out arguments. */
  public static boolean isOutOverload(String overload) {
    return overload.equals("out") || overload.endsWith("_out");
  }

  /**
   * {@code numSamples} gives {@code num_samples}, and {@code rawHTMLText} {@code raw_html_text}.
   */
  public static String snakeCase(String javaName) {
    int[] c = javaName.replace('$', '_').codePoints().toArray();
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < c.length; i++) {
      if (i > 0 && c[i - 1] != '_' && Character.isUpperCase(c[i])) {
        boolean endsAcronym = i + 1 < c.length && Character.isLowerCase(c[i + 1]);
        if (!Character.isUpperCase(c[i - 1]) || endsAcronym) {
          name.append('_');
        }
      }
      name.appendCodePoint(Character.toLowerCase(c[i]));
    }
    return name.toString();
  }

  /** {@code as_strided} gives {@code asStrided}. Underscores at either end stay. */
  public static String camelCase(String schemaName) {
    int[] c = schemaName.codePoints().toArray();
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < c.length; i++) {
      boolean joins =
          c[i] == '_' && i > 0 && c[i - 1] != '_' && i + 1 < c.length && c[i + 1] != '_';
      name.appendCodePoint(joins ? Character.toUpperCase(c[++i]) : c[i]);
    }
    return name.toString();
  }

  /** {@code as_strided} gives {@code AsStrided}. */
  public static String pascalCase(String schemaName) {
    String name = camelCase(schemaName);
    int first = name.codePointAt(0);
    return Character.toString(Character.toUpperCase(first))
        + name.substring(Character.charCount(first));
  }

  static boolean isStart(int c) {
    return c == '_' || Character.isLetter(c);
  }

  static boolean isPart(int c) {
    int type = Character.getType(c);
    boolean mark = type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    return isStart(c) || Character.isDigit(c) || mark;
  }
}
