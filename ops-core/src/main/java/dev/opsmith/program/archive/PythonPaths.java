package dev.opsmith.program.archive;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the paths in a guard. {@code L['batch'].ids.size()[1]} is one: it starts at the locals of
 * the model's {@code forward}, and has the steps batch, ids, size() and 1.
 */
final class PythonPaths {
  private static final String TEXT = "'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"";
  private static final Pattern STEP =
      Pattern.compile(
          "\\[(?:(" + TEXT + ")|([^\\]'\"]++))\\]|\\.(\\w++\\(\\))|\\.(\\w++)",
          Pattern.UNICODE_CHARACTER_CLASS);
  private static final Pattern PATH = Pattern.compile("\\bL(?:" + STEP + ")++", STEP.flags());
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:x\\p{XDigit}{2}|u\\p{XDigit}{4}|U\\p{XDigit}{8}|.)");

  private PythonPaths() {}

  /** Replaces each path in a Python expression by what a function makes of its steps. */
  static String replace(String expression, Function<List<String>, String> replacement) {
    return PATH.matcher(expression)
        .replaceAll(
            path ->
                replacement.apply(
                    STEP.matcher(path.group()).results().map(PythonPaths::step).toList()));
  }

  /** The step that is a text or an attribute's name. It differs from any number or call. */
  static String named(String name) {
    return "'" + name;
  }

  private static String step(MatchResult step) {
    String text = step.group(1);
    if (text != null) {
      return named(
          ESCAPE
              .matcher(text.substring(1, text.length() - 1))
              .replaceAll(escape -> Matcher.quoteReplacement(unescaped(escape.group()))));
    }
    return step.group(4) != null
        ? named(step.group(4))
        : Objects.requireNonNullElse(step.group(2), step.group(3));
  }

  private static String unescaped(String escape) {
    return escape.length() > 2
        ? Character.toString(Integer.parseInt(escape.substring(2), 16))
        : escape.translateEscapes();
  }
}
