package dev.opsmith.program.archive;

import static dev.opsmith.program.archive.PythonPaths.named;

import dev.opsmith.io.json.Json;
import dev.opsmith.program.expression.Interval;
import dev.opsmith.program.expression.SizeExpression;
import dev.opsmith.program.expression.SizeExpressionParser;
import dev.opsmith.program.expression.SizeOperation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The conditions under which an exported graph is its model: ranges of sizes, and guards in Python.
 *
 * <p>Two kinds are waived. PyTorch traces as if each size that varies were at least 2, and takes
 * the graph to hold for 0 and 1 too, so a condition that follows from that assumption says nothing
 * of the model. And a condition on where the example lay in memory is of no concern to our kernels,
 * which take any strides.
 */
final class Pt2Guards {
  private static final long ASSUMED_LEAST = 2;

  /** The steps from a tensor to what its layout is, as opposed to its shape. */
  private static final Set<String> LAYOUT = Set.of("stride()", "storage_offset()", named("_base"));

  /** A call that asks whether sizes and strides are dense, which is a matter of layout too. */
  private static final Pattern DENSITY =
      Pattern.compile("IsNonOverlappingAndDenseIndicator\\((?:[^()]++|\\([^()]*+\\))*+\\)");

  /** The variable that stands for any such thing. */
  private static final String LAYOUT_TERM = "layout";

  /** What a guard reads of an input, and what PyTorch assumed of that. */
  private record Term(SizeExpression value, Interval assumed) {}

  private final Pt2Arguments arguments;

  /** While a guard is judged, each of its paths is a variable of its own. */
  private final Map<String, Term> terms = new HashMap<>();

  private Pt2Guards(Pt2Arguments arguments) {
    this.arguments = arguments;
  }

  /** Takes our name for each of PyTorch's symbols, and all of the model's inputs in order. */
  static List<SizeExpression> read(
      Json program, Map<String, String> symbols, List<Pt2Arguments.Leaf> inputs)
      throws IOException {
    List<SizeExpression> conditions = ranges(program, symbols);
    List<String> guards =
        program.has("guards_code") ? program.get("guards_code").list(Json::text) : List.of();
    if (!guards.isEmpty()) {
      Pt2Arguments arguments = new Pt2Arguments(program.get("graph_module"), inputs);
      for (String guard : guards) {
        conditions.addAll(new Pt2Guards(arguments).conditions(guard));
      }
    }
    return conditions;
  }

  private static List<SizeExpression> ranges(Json program, Map<String, String> symbols)
      throws IOException {
    List<SizeExpression> conditions = new ArrayList<>();
    for (Map.Entry<String, Json> range : program.get("range_constraints").members().entrySet()) {
      String symbol = symbols.get(range.getKey());
      Json bounds = range.getValue();
      if (symbol != null
          && bounds.has("min_val")
          && bounds.get("min_val").whole() > ASSUMED_LEAST) {
        conditions.add(SizeExpressionParser.parse(symbol + " >= " + bounds.get("min_val").whole()));
      }
      if (symbol != null && bounds.has("max_val")) {
        conditions.add(SizeExpressionParser.parse(symbol + " <= " + bounds.get("max_val").whole()));
      }
    }
    return conditions;
  }

  private List<SizeExpression> conditions(String guard) throws IOException {
    try {
      String text = PythonPaths.replace(guard, this::variable);
      return clauses(SizeExpressionParser.parse(DENSITY.matcher(text).replaceAll(LAYOUT_TERM)))
          .filter(clause -> clause.variables().noneMatch(LAYOUT_TERM::equals))
          .filter(clause -> !Interval.of(clause, name -> term(name).assumed()).isTrue())
          // A saved program holds the text, so that must be within the parser's limits.
          .map(
              clause ->
                  SizeExpressionParser.parse(clause.with(name -> term(name).value()).toString()))
          .toList();
    } catch (IllegalArgumentException e) {
      throw new IOException(
          "it holds only where "
              + guard
              + ", which cannot be checked here; export it with fixed sizes",
          e);
    }
  }

  private static Stream<SizeExpression> clauses(SizeExpression condition) {
    return condition instanceof SizeExpression.Applied applied
            && applied.operation() == SizeOperation.AND
        ? applied.operands().stream().flatMap(Pt2Guards::clauses)
        : Stream.of(condition);
  }

  private String variable(List<String> path) {
    Pt2Arguments.Found found =
        arguments
            .find(path)
            .orElseThrow(() -> new IllegalArgumentException("no input is at " + path));
    List<String> rest = found.rest();
    if (!rest.isEmpty() && LAYOUT.contains(rest.get(0))) {
      return LAYOUT_TERM;
    }
    String name = "term" + terms.size();
    terms.put(name, read(found.leaf(), rest));
    return name;
  }

  private static Term read(Pt2Arguments.Leaf input, List<String> steps) {
    if (steps.isEmpty() && input.value() != null) {
      // PyTorch assumes nothing of an integer.
      return new Term(input.value(), Interval.of(input.value(), name -> Interval.ANY));
    }
    for (int dim = 0; dim < input.shape().size(); dim++) {
      if (steps.equals(List.of("size()", Integer.toString(dim)))) {
        SizeExpression size = input.shape().get(dim);
        return new Term(
            size,
            size instanceof SizeExpression.Constant
                ? Interval.of(size, name -> Interval.ANY)
                : Interval.atLeast(ASSUMED_LEAST));
      }
    }
    throw new IllegalArgumentException(input.name() + " has no " + steps);
  }

  private Term term(String name) {
    Term term = terms.get(name);
    if (term == null) {
      throw new IllegalArgumentException(name + " is no input");
    }
    return term;
  }
}
