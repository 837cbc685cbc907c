package dev.opsmith.archive;

import static java.util.Objects.requireNonNull;

import dev.opsmith.DType;
import dev.opsmith.formula.Formula;
import dev.opsmith.graph.Graph;
import dev.opsmith.graph.Names;
import dev.opsmith.graph.Operand;
import dev.opsmith.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Translates an exported program's signature: its inputs, weights, conditions and outputs. */
final class Pt2Graph {
  private static final Pattern SYMBOL = Pattern.compile("Symbol\\('(\\w++)'[^)]*+\\)");

  /** A guard's {@code L['batch']['ids'].size()[1]}, which is of the input called batch_ids. */
  private static final Pattern GUARDED_SIZE =
      Pattern.compile("L((?:\\[[^\\]]{1,200}+\\]){1,16}+)\\.size\\(\\)\\[([0-9]{1,2})\\]");

  /** PyTorch traces with sizes of 2 and more, and takes the result to hold for 0 and 1. */
  private static final long ASSUMED_LEAST = 2;

  interface Weights {
    /** Finds a parameter, buffer or constant by its name in the model. */
    Graph.Weight find(String source, String name) throws IOException;
  }

  private final Pt2Types types;
  private final Weights source;
  private final Names names = new Names();
  private final Pt2Nodes nodes;
  private final Map<String, String> symbols = new HashMap<>();
  private final Map<String, Graph.Port> inputs = new LinkedHashMap<>();
  private final Map<String, Graph.Weight> weights = new LinkedHashMap<>();
  private final List<Graph.Port> outputs = new ArrayList<>();

  Pt2Graph(Pt2Types types, Weights source) {
    this.types = types;
    this.source = source;
    this.nodes = new Pt2Nodes(types, names);
  }

  Graph read(Json program) throws IOException {
    Json module = program.get("graph_module");
    Json graph = module.get("graph");
    for (Json spec : module.get("signature").get("input_specs").items()) {
      input(spec.only().getKey(), spec.only().getValue(), graph);
    }
    List<Formula> conditions = conditions(program);
    nodes.read(graph);
    for (Json spec : module.get("signature").get("output_specs").items()) {
      output(spec.only().getKey(), spec.only().getValue(), graph);
    }
    return new Graph(
        List.copyOf(inputs.values()),
        conditions,
        List.copyOf(weights.values()),
        nodes.all(),
        outputs);
  }

  private void input(String kind, Json spec, Json graph) throws IOException {
    switch (kind) {
      case "parameter", "buffer", "tensor_constant" -> {
        String qualified = spec.get(kind + "_name").text();
        if (!weights.containsKey(qualified)) {
          weights.put(qualified, source.find(qualified, names.fresh(qualified)));
        }
        nodes.alias(
            spec.get("arg").get("name").text(), requireNonNull(weights.get(qualified)).name());
      }
      case "user_input" -> {
        Json argument = spec.get("arg");
        if (argument.has("as_tensor")) {
          String name = argument.get("as_tensor").get("name").text();
          inputs.put(
              name, port(nodes.define(name).name(), graph.get("tensor_values").get(name), true));
        } else if (argument.has("as_sym_int")) {
          // A program takes only tensors, so a number that varies comes as one.
          String name = argument.get("as_sym_int").get("as_name").text();
          Graph.Port port = new Graph.Port(names.fresh(name), DType.INT64, List.of());
          inputs.put(name, port);
          nodes.add(
              "aten::_local_scalar_dense",
              Map.of("self", new Operand.Value(port.name())),
              nodes.define(name));
        }
      }
      case "constant_input" -> {} // Its value is written into the graph.
      default ->
          throw new IOException(
              "it has an input of the kind " + kind + ", which only PyTorch can run");
    }
  }

  private void output(String kind, Json spec, Json graph) throws IOException {
    Json argument = spec.get("arg");
    switch (kind) {
      case "user_output" -> {
        Operand value = nodes.operand(argument);
        if (argument.has("as_tensor")) {
          outputs.add(
              port(
                  value.toString(),
                  graph.get("tensor_values").get(argument.get("as_tensor").get("name").text()),
                  false));
        } else if (argument.only().getKey().matches("as_(sym_)?(int|float|bool)")) {
          String tag = argument.only().getKey();
          DType dtype =
              tag.endsWith("int") ? DType.INT64 : tag.endsWith("bool") ? DType.BOOL : DType.FLOAT64;
          Operand.Value tensor = new Operand.Value(names.fresh("number"));
          nodes.add(
              "aten::scalar_tensor",
              Map.of("s", value, "dtype", new Operand.Constant(dtype)),
              tensor);
          outputs.add(new Graph.Port(tensor.name(), dtype, List.of()));
        }
      }
      case "buffer_mutation", "parameter_mutation", "user_input_mutation" -> {
        Json target = spec.get(kind.replace("mutation", "name"));
        Graph.Weight weight = kind.startsWith("user") ? null : weights.get(target.text());
        Operand self = weight == null ? nodes.value(target) : new Operand.Value(weight.name());

        nodes.add(
            "aten::copy_",
            Map.of("self", self, "src", nodes.value(argument.get("name"))),
            Operand.NONE);
      }
      default ->
          throw new IOException(
              "it has an output of the kind " + kind + ", which only PyTorch can run");
    }
  }

  private Graph.Port port(String name, Json meta, boolean isInput) throws IOException {
    return new Graph.Port(
        name,
        types.element(meta.get("dtype")).dtype(),
        meta.get("sizes")
            .list(
                size -> {
                  if (size.has("as_int")) {
                    return Formula.of(size.get("as_int").whole());
                  }
                  String text = size.get("as_expr").get("expr_str").text();
                  if (isInput) {
                    SYMBOL
                        .matcher(text)
                        .results()
                        .forEach(symbol -> symbols.computeIfAbsent(symbol.group(1), names::fresh));
                    return Formula.parse(withOwnSymbols(text));
                  }
                  return overInputs(withOwnSymbols(text)).orElse(Graph.Port.UNKNOWN);
                }));
  }

  private List<Formula> conditions(Json program) throws IOException {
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
      if (!guard.endsWith(" != 1") && !guard.endsWith(" >= " + ASSUMED_LEAST)) {
        overInputs(GUARDED_SIZE.matcher(guard).replaceAll(this::guardedSize))
            .ifPresent(conditions::add);
      }
    }
    return List.copyOf(conditions);
  }

  private String guardedSize(MatchResult match) {
    String path =
        match.group(1).replaceAll("\\W+", "_").replaceAll("^_|_$", "").toLowerCase(Locale.ROOT);
    Graph.Port input = inputs.getOrDefault(path, inputs.get(path.replaceFirst("^kwargs_", "")));
    int dim = Integer.parseInt(match.group(2));
    return input == null || dim >= input.shape().size() ? "?" : "(" + input.shape().get(dim) + ")";
  }

  /** Empty for a formula that is beyond us, or that is about anything but the inputs' sizes. */
  private Optional<Formula> overInputs(String text) {
    try {
      return Optional.of(Formula.parse(text))
          .filter(formula -> formula.variables().allMatch(symbols::containsValue));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private String withOwnSymbols(String text) {
    return SYMBOL.matcher(text).replaceAll(symbol -> symbols.getOrDefault(symbol.group(1), "_"));
  }
}
