package dev.opsmith.cli;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates the names under which PyTorch's users know an operator. */
final class PythonNames {
  /** As in {@code torch.ops.acme.draw.out}, or {@code aten.add.Tensor} in a printed graph. */
  private static final Pattern OPERATOR =
      Pattern.compile("(?:torch\\.ops\\.|(?=aten\\.))(\\w+)\\.(.+)");

  /** As in {@code torch.linalg.vector_norm}, whose module is a prefix of the operator's name. */
  private static final Pattern PREFIXED = Pattern.compile("torch\\.(fft|linalg|special)\\.(.+)");

  /** As in {@code torch.add}, {@code F.relu} or {@code Tensor.view}. */
  private static final Pattern FUNCTION =
      Pattern.compile("(?:(?:torch\\.)?(?:nn\\.functional|Tensor)|torch|F)\\.(.+)");

  private PythonNames() {}

  /** The qualified name that a Python name stands for. Any other name is returned as it is. */
  static String translate(String name) {
    Matcher operator = OPERATOR.matcher(name);
    if (operator.matches()) {
      return operator.group(1) + "::" + operator.group(2);
    }
    Matcher prefixed = PREFIXED.matcher(name);
    if (prefixed.matches()) {
      return "aten::" + prefixed.group(1) + "_" + prefixed.group(2);
    }
    Matcher function = FUNCTION.matcher(name);
    return function.matches() ? "aten::" + function.group(1) : name;
  }
}
