package dev.opsmith.archive;

import dev.opsmith.formula.Formula;
import dev.opsmith.json.Json;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The conditions under which an exported graph is its model: ranges of sizes, and guards in Python.
 */
final class Pt2Guards {
  /** A guard's {@code L['batch'].ids.size()[1]}, which is a size of the input called batch_ids. */
  private static final Pattern SOURCE =
      Pattern.compile(
          "\\bL((?:\\[[^\\]]{1,200}+\\]|\\.\\w++(?!\\()){1,16}+)(?:\\.size\\(\\)\\[([0-9]{1,2})\\])?+");

  /** Strides, offsets and the like are the kernels' business. */
  private static final Pattern LAYOUT = Pattern.compile("\\.(?!size\\()\\w++\\(\\)");

  /** PyTorch traces with sizes of 2 and more, and takes the result to hold for 0 and 1. */
  private static final long ASSUMED_LEAST = 2;

  /** What a guard can ask of each input: a tensor's sizes, or else a number's value. */
  private final Map<String, List<Formula>> inputs = new HashMap<>();

  private int count;

  /** Takes each of the model's inputs in turn, by PyTorch's name for it. */
  void addInput(String name, List<Formula> values) {
    inputs.put(name, values);
    inputs.put("flat_args_" + count++, values);
  }

  /** Takes our name for each of PyTorch's symbols. */
  List<Formula> read(Json program, Map<String, String> symbols) throws IOException {
    Set<Formula> conditions = new LinkedHashSet<>();
    for (Map.Entry<String, Json> range : program.get("range_constraints").members().entrySet()) {
      String symbol = symbols.get(range.getKey());
      Json bounds = range.getValue();
      if (symbol != null
          && bounds.has("min_val")
          && bounds.get("min_val").whole() > ASSUMED_LEAST) {
        conditions.add(Formula.parse(symbol + " >= " + bounds.get("min_val").whole()));
      }
      if (symbol != null && bounds.has("max_val")) {
        conditions.add(Formula.parse(symbol + " <= " + bounds.get("max_val").whole()));
      }
    }
    for (String guard :
        program.has("guards_code")
            ? program.get("guards_code").list(Json::text)
            : List.<String>of()) {
      boolean isAssumption =
          guard.contains(".size()")
              && (guard.endsWith(" != 1") || guard.endsWith(" >= " + ASSUMED_LEAST));
      if (!isAssumption && !LAYOUT.matcher(guard).find()) {
        try {
          conditions.add(Formula.parse(SOURCE.matcher(guard).replaceAll(this::valueOf)));
        } catch (IllegalArgumentException e) {
          throw new IOException(
              "it holds only where "
                  + guard
                  + ", which cannot be checked here; export it with fixed sizes",
              e);
        }
      }
    }
    return List.copyOf(conditions);
  }

  private String valueOf(MatchResult source) {
    String path =
        source.group(1).replaceAll("\\W+", "_").replaceAll("^_|_$", "").toLowerCase(Locale.ROOT);
    List<Formula> values =
        inputs.getOrDefault(
            path, inputs.getOrDefault(path.replaceFirst("^kwargs_", ""), List.of()));
    int dim = source.group(2) == null ? 0 : Integer.parseInt(source.group(2));
    return dim < values.size() ? "(" + values.get(dim) + ")" : "?";
  }
}
