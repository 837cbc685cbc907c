package dev.opsmith.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/**
 * An expression as one line of ASCII, which is how generated code stores it. This is {@code 2 *
 * FloatMath.exp(x)}:
 *
 * <pre>
 * float constant =2.0; float element #0; float call 'FloatMath.exp 1; float multiply 0 2
 * </pre>
 *
 * <p>A node has its type, its operation, what else that needs, and the positions of its operands in
 * the line.
 */
public final class ExpressionText {
  private ExpressionText() {}

  public static String write(Expression root) {
    Map<Expression, Integer> positions = new HashMap<>();
    StringJoiner line = new StringJoiner("; ");
    for (Expression node : root.nodes()) {
      StringBuilder text =
          new StringBuilder(node.type() + " " + node.operation().name().toLowerCase(Locale.ROOT));
      if (node.is(Operation.CONSTANT)) {
        text.append(constant(node));
      } else if (node.operands().isEmpty()) {
        text.append(" #").append(node.value());
      }
      if (!node.name().isEmpty()) {
        text.append(" '").append(URLEncoder.encode(node.name(), UTF_8));
      }
      node.operands().forEach(operand -> text.append(' ').append(positions.get(operand)));
      positions.put(node, positions.size());
      line.add(text);
    }
    return line.toString();
  }

  public static Expression parse(String line) {
    List<Expression> nodes = new ArrayList<>();
    for (String text : line.split(";", -1)) {
      String[] words = text.strip().split(" ", -1);
      ValueType type = ValueType.named(words[0]);
      List<Expression> operands = new ArrayList<>();
      long value = 0;
      String name = "";
      for (int i = 2; i < words.length; i++) {
        String rest = words[i].substring(1);
        switch (words[i].charAt(0)) {
          case '=' -> value = type.hold(Double.parseDouble(rest));
          case '#' -> value = Long.parseLong(rest);
          case '\'' -> name = URLDecoder.decode(rest, UTF_8);
          default -> operands.add(nodes.get(Integer.parseInt(words[i])));
        }
      }
      nodes.add(
          new Expression(
              Operation.valueOf(words[1].toUpperCase(Locale.ROOT)), type, operands, value, name));
    }
    return nodes.get(nodes.size() - 1);
  }

  /** Only short decimals are written as such, because JDKs differ in how they print the others. */
  private static String constant(Expression node) {
    double number = node.type().toDouble(node.value());
    boolean isShort =
        node.type().isFloating()
            && Math.abs(number) < 1 << 20
            && number * 16 == Math.rint(number * 16);
    return isShort ? " =" + number : " #" + node.value();
  }
}
