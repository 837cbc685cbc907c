package dev.opsmith.compiled;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes random pointwise operators. Each takes two elements, a mask if it is numeric, and three
 * uniform values. In a template, a letter after a {@code $} stands for a random expression: Z, I,
 * L, F and D for the five types, N for any number, and T for the type that is being written.
 */
public final class RandomBodies {
  private static final List<String> TYPES = List.of("boolean", "int", "long", "float", "double");
  private static final String LETTERS = "ZILFD";
  private static final Pattern HOLE = Pattern.compile("\\$(.)");

  private static final String ANY_NUMBER =
      "($T + $T)|($T - $T)|($T * $T)|($T / $T)|($T % $T)|(- $T)|($Z ? $T : $T)|($Z ? $I : $T)|((@) $N)|($I + $T)"
          + "|Math.abs($T)|Math.min($T, $T)|Math.max($T, $I)|helper($T, $Z)|($T != 0 ? $T / $T : $T)";
  private static final String INTEGER =
      "|($T & $T)|($T ¦ $T)|($T ^ $T)|(~$T)|($T << $I)|($T >> $L)|($T >>> $I)|($T >> 3)|($T >>> 35)|Math.floorDiv($T, $T)|Math.floorMod($T, $T)"
          + "|Math.addExact($T, $T)|Math.subtractExact($T, $T)|Math.multiplyExact($T, $T)|Math.absExact($T)";
  private static final String FLOATING =
      "|Math.signum($T)|Math.copySign($T, signed($T))|((@) Math.floor($T))|((@) Math.ceil($T))|((@) Math.rint($T))|#.trunc($T)|((@) Math.sqrt($T))"
          + "|((@) ($D * $T))|Math.fma($T, $T, $T)|Math.nextUp($T)|Math.scalb($T, $I)|((@) Math.toRadians($T))|#.pow($T, $T)|#.pow($T, 3)|#.atan2($T, signed($T))|#.hypot($T, $T)"
          + "|#.?($T)|#.?($T)|#.?($T)|#.?($T)|#.?($T)|#.?($T)";
  private static final List<String> TEMPLATES =
      List.of(
          "($N < $N)|($N <= $N)|($N > $N)|($N >= $N)|($N == $N)|($N != $N)|($Z && $Z)|($Z ¦¦ $Z)|($Z ^ $Z)|($Z == $Z)|(!$Z)|($Z ? $Z : $Z)"
              + "|Float.isNaN($F)|Double.isInfinite($D)|Double.isFinite($D)",
          ANY_NUMBER
              + INTEGER
              + "|Math.round($F)|Float.floatToIntBits($F)|Long.signum($L)|Integer.bitCount($I)|Math.toIntExact($L)",
          ANY_NUMBER
              + INTEGER
              + "|Math.round($D)|Double.doubleToLongBits($D)|Math.multiplyFull($I, $I)",
          ANY_NUMBER + FLOATING + "|Float.intBitsToFloat($I)",
          ANY_NUMBER + FLOATING);
  private static final String SMOOTH =
      "($T + $T)|($T - $T)|($T * $T)|($T * $T)|($T / $T)|($T % $T)|(- $T)|($T < $T ? $T : $T)|(mask ? $T : $T)|Math.abs($T)|Math.min($T, $T)|Math.max($T, $T)"
          + "|helper($T, $T > 0)|Math.copySign($T, signed($T))|Math.signum($T)|#.floor($T)|#.sqrt($T)|Math.fma($T, $T, $T)|Math.scalb($T, 2)|#.pow($T, $T)|#.pow($T, 2)"
          + "|#.atan2($T, $T)|#.hypot($T, $T)|((@) Math.exp($T))|((@) Math.tanh($T))|((@) StrictMath.sin($T))|#.?($T)|#.?($T)|#.?($T)|#.?($T)|#.?($T)|#.?($T)|#.?($T)|#.?($T)";
  private static final List<String> FUNCTIONS =
      List.of(
          "exp exp2 expm1 log log1p log2 log10 rsqrt cbrt sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh sigmoid erf erfc"
              .split(" ", -1));
  private static final List<List<String>> LEAVES =
      List.of(
          List.of("true", "(count > 2)", "scale.booleanValue()"),
          List.of("0", "1", "-1", "7", "Integer.MIN_VALUE", "count", "scale.intValue()"),
          List.of("2L", "-3L", "Long.MAX_VALUE", "scale.longValue()"),
          List.of("0.5f", "-0f", "3f", "0.1f", "limit", "scale.floatValue()", "ROOT"),
          List.of("0.1", "2.0", "-1.5", "Math.PI", "scale.doubleValue()"));

  private final Random random;
  private final boolean isSmooth;
  private final List<List<String>> variables = new ArrayList<>();
  private int locals;

  private RandomBodies(long seed, boolean isSmooth) {
    this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    this.isSmooth = isSmooth;
    TYPES.forEach(type -> variables.add(new ArrayList<>()));
  }

  /**
   * Returns the members of a class. The operators {@code any0} and on are of all kinds. The
   * operators {@code smooth0} and on have gradients, and a body in double as well as in float.
   */
  public static String source(long seed, int count) {
    StringBuilder text =
        new StringBuilder(
            "static final float ROOT = (float) Math.sqrt(2) * (float) Math.log(3);\n");
    for (String type : TYPES.subList(1, TYPES.size())) {
      text.append(
          "static @ helper(@ x, boolean b) { if (b) { x *= 2; } else if (x > 1) { return -x; } return x + 1; }\n"
              .replace("@", type));
    }
    // Java leaves the sign of a NaN open.
    text.append(
        "static float signed(float x) { return x != x ? 1 : x; }\nstatic double signed(double x) { return x != x ? 1 : x; }\n");
    for (int i = 0; i < count; i++) {
      String mark = "@Op(\"%s\") @Pointwise(mustCompile = true) ";
      text.append(mark.formatted("any" + i))
          .append(
              new RandomBodies(seed + i, false).method("any" + i, i % 5, i % 7 == 0 ? 0 : i % 5));
      text.append(mark.formatted("smooth" + i))
          .append(new RandomBodies(seed + i, true).method("smooth" + i, 4, 4));
      text.append("@Pointwise ")
          .append(new RandomBodies(seed + i, true).method("smooth" + i, 3, 3));
    }
    return text.toString();
  }

  private String method(String name, int type, int result) {
    variables.get(type).addAll(List.of("self", "other"));
    variables.get(0).add("mask");
    return "public static %1$s %2$s(%3$s self, %3$s other, boolean mask, @Uniform float limit, @Uniform int count, @Uniform Scalar scale) {\n%4$s  return %5$s;\n}\n"
        .formatted(
            TYPES.get(result), name, TYPES.get(type), statements(result, 2), expression(result, 3));
  }

  private String statements(int result, int depth) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(3); left > 0; left--) {
      int type = isSmooth ? result : random.nextInt(TYPES.size());
      int kind = random.nextInt(depth == 0 ? 2 : 4);
      if (kind == 0 || variables.get(type).isEmpty()) {
        String name = "v" + locals++;
        text.append("  %s %s = %s;\n".formatted(TYPES.get(type), name, expression(type, 2)));
        variables.get(type).add(name);
      } else if (kind == 1) {
        text.append(
            "  %s %s %s;\n"
                .formatted(
                    pick(variables.get(type)),
                    pick(type == 0 ? List.of("=", "^=", "&=") : List.of("=", "+=", "*=")),
                    expression(type, 2)));
      } else {
        String condition = isSmooth ? expression(result, 1) + " > 0.5f" : expression(0, 2);
        text.append(
            "  if (%s) {\n%s  } else {\n%s  }\n"
                .formatted(
                    condition, block(result, depth, kind == 2), block(result, depth, false)));
      }
    }
    return text.toString();
  }

  private String block(int result, int depth, boolean returns) {
    List<Integer> outer = variables.stream().map(List::size).toList();
    String text =
        statements(result, depth - 1)
            + (returns ? "  return " + expression(result, 2) + ";\n" : "");
    for (int type = 0; type < outer.size(); type++) {
      variables.get(type).subList(outer.get(type), variables.get(type).size()).clear();
    }
    return text;
  }

  private String expression(int type, int depth) {
    if (depth == 0 || random.nextInt(6) == 0) {
      return leaf(type);
    }
    String template =
        pick(List.of((isSmooth ? SMOOTH : TEMPLATES.get(type)).split("\\|", -1)))
            .replace("¦", "|")
            .replace(".?", "." + pick(FUNCTIONS))
            .replace("#", type == 3 ? "FloatMath" : "DoubleMath")
            .replace("@", TYPES.get(type));
    return HOLE.matcher(template)
        .replaceAll(
            hole -> Matcher.quoteReplacement(expression(typeOf(hole.group(1), type), depth - 1)));
  }

  private int typeOf(String letter, int current) {
    return letter.equals("T")
        ? current
        : letter.equals("N") ? 1 + random.nextInt(4) : LETTERS.indexOf(letter);
  }

  private String leaf(int type) {
    String cast = "((" + TYPES.get(type) + ") %s)";
    if (random.nextInt(4) == 0) {
      return isSmooth
          ? cast.formatted(pick(List.of("0.5", "2", "limit", "scale.doubleValue()")))
          : "(" + pick(LEAVES.get(type)) + ")";
    } else if (!variables.get(type).isEmpty()) {
      return pick(variables.get(type));
    }
    return cast.formatted(
        variables.get(0).contains("self") ? "(self ? 3 : -2)" : pick(List.of("self", "other")));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
