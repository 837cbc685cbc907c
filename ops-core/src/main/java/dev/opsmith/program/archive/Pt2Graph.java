package dev.opsmith.program.archive;

import static java.util.Objects.requireNonNull;

import dev.opsmith.DType;
import dev.opsmith.io.json.Json;
import dev.opsmith.program.expression.SizeExpression;
import dev.opsmith.program.expression.SizeExpressionParser;
import dev.opsmith.program.graph.Aliases;
import dev.opsmith.program.graph.Graph;
import dev.opsmith.program.graph.NameGenerator;
import dev.opsmith.program.graph.Operand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates an exported program's signature: its inputs, weights, conditions and outputs. */
final class Pt2Graph {
  private static final Pattern SYMBOL = Pattern.compile("Symbol\\('(\\w++)'[^)]*+\\)");

  interface Weights {
    /** Finds a parameter, buffer or constant by its name in the model. */
    Graph.Weight find(String source, String name) throws IOException;
  }

  /** A decomposed graph writes nothing. It returns the new value of each buffer or input. */
  private record Mutation(String target, String value) {}

  private final Weights source;
  private final NameGenerator names = new NameGenerator();
  private final Pt2Nodes nodes;
  private final List<Pt2Arguments.Leaf> leaves = new ArrayList<>();

  /** The integer inputs, each with PyTorch's description of its value. */
  private final Map<String, Json> numbers = new LinkedHashMap<>();

  private final Map<String, String> symbols = new HashMap<>();
  private final List<Graph.Port> inputs = new ArrayList<>();
  private final Map<String, Graph.Weight> weights = new LinkedHashMap<>();
  private final List<Graph.Port> outputs = new ArrayList<>();
  private final List<Mutation> mutations = new ArrayList<>();

  /**
   * For each input and each output, its position among the leaves of the Python arguments or
   * result.
   */
  private final List<Integer> inputLeaves = new ArrayList<>();

  private final List<Integer> outputLeaves = new ArrayList<>();
  private int resultLeaves;

  Pt2Graph(Weights source, boolean widensHalves) {

    this.source = source;
    this.nodes = new Pt2Nodes(names, widensHalves);
  }

  Graph read(Json program) throws IOException {
    Json module = program.get("graph_module");
    Json graph = module.get("graph");
    for (Json spec : module.get("signature").get("input_specs").items()) {
      input(spec.only().getKey(), spec.only().getValue(), graph);
    }
    List<SizeExpression> conditions = conditions(program);
    nodes.read(graph);
    for (Json spec : module.get("signature").get("output_specs").items()) {
      output(spec.only().getKey(), spec.only().getValue(), graph);
    }
    writeBack();
    addKeys(module);
    return new Graph(
        inputs,
        conditions,
        List.copyOf(weights.values()),
        nodes.all(),
        outputs,
        nodes.smallIntegers());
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
      case "user_input" -> userInput(spec.get("arg"), graph);
      // Its value is written into the graph.
      case "constant_input" ->
          leaves.add(Pt2Arguments.Leaf.fixed(spec.get("name").text(), spec.get("value")));
      default ->
          throw new IOException(
              "it has an input of the kind " + kind + ", which only PyTorch can run");
    }
  }

  private void userInput(Json argument, Json graph) throws IOException {
    if (argument.has("as_tensor")) {
      String name = argument.get("as_tensor").get("name").text();
      Graph.Port port = port(nodes.define(name).name(), graph.get("tensor_values").get(name), true);
      inputs.add(port);
      inputLeaves.add(leaves.size());
      leaves.add(new Pt2Arguments.Leaf(name, port.shape(), null));
    } else if (argument.has("as_sym_int")) {
      // A program takes only tensors, so a number that varies comes as one.
      String name = argument.get("as_sym_int").get("as_name").text();
      Graph.Port port = new Graph.Port(names.fresh(name), DType.INT64, List.of());
      Operand.Value number = nodes.define(name);
      inputs.add(port);
      inputLeaves.add(leaves.size());
      numbers.put(number.name(), graph.get("sym_int_values").get(name));
      nodes.add(
          "aten::_local_scalar_dense", Map.of("self", new Operand.Value(port.name())), number);
      leaves.add(
          new Pt2Arguments.Leaf(name, List.of(), new SizeExpression.Variable(number.name())));
    } else {
      leaves.add(Pt2Arguments.Leaf.fixed("", argument));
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
        if (outputLeaves.size() < outputs.size()) {
          outputLeaves.add(resultLeaves);
        }
        resultLeaves++;
      }
      case "buffer_mutation", "parameter_mutation", "user_input_mutation" -> {
        Json target = spec.get(kind.replace("mutation", "name"));
        Graph.Weight weight = kind.startsWith("user") ? null : weights.get(target.text());
        Operand self = weight == null ? nodes.value(target) : new Operand.Value(weight.name());
        mutations.add(new Mutation(self.toString(), nodes.value(argument.get("name")).toString()));
      }
      default ->
          throw new IOException(
              "it has an output of the kind " + kind + ", which only PyTorch can run");
    }
  }

  /**
   * Makes the mutations. The graph's results hold as of before any of them, so a result that one
   * would overwrite is copied first.
   */
  private void writeBack() {
    if (mutations.isEmpty()) {
      return;
    }
    Set<String> overwritten =
        Aliases.of(
            mutations.stream().map(Mutation::target).toList(), weights.values(), nodes.all());
    Map<String, String> copies = new HashMap<>();
    UnaryOperator<String> preserved =
        name -> overwritten.contains(name) ? copies.computeIfAbsent(name, this::copyOf) : name;
    outputs.replaceAll(
        port -> new Graph.Port(preserved.apply(port.name()), port.dtype(), port.shape()));
    mutations.replaceAll(each -> new Mutation(each.target(), preserved.apply(each.value())));
    for (Mutation each : mutations) {
      Map<String, Operand> arguments =
          Map.of("self", new Operand.Value(each.target()), "src", new Operand.Value(each.value()));
      if (weights.values().stream().anyMatch(weight -> weight.name().equals(each.target()))) {
        // A buffer outlives the run, and must not carry this run's history into the next.
        nodes.addUnrecorded("aten::copy_", arguments);
      } else {
        nodes.add("aten::copy_", arguments, Operand.NONE);
      }
    }
  }

  private void addKeys(Json module) {
    try {
      addKeys(inputs, inputLeaves, new Pt2Arguments(module, leaves).paths());
      Json spec = module.get("module_call_graph").item(0).get("signature").get("out_spec");
      addKeys(
          outputs,
          outputLeaves,
          Pt2Tree.read(module, Pt2Tree.embedded("out_spec", spec).item(1), 0).paths());
    } catch (IOException e) {
      // The graph runs without the Python signature, and its own names then serve as the keys.
    }
  }

  private static void addKeys(
      List<Graph.Port> ports, List<Integer> leaves, Map<Integer, String> paths) {
    Set<String> taken = new HashSet<>();
    for (int i = 0; i < ports.size(); i++) {
      String key = paths.getOrDefault(leaves.get(i), ports.get(i).name());
      while (!taken.add(key)) {
        key += "_";
      }
      ports.set(i, ports.get(i).withKey(key));
    }
  }

  private String copyOf(String name) {
    Operand.Value copy = new Operand.Value(names.fresh(name));
    nodes.add("aten::clone", Map.of("self", new Operand.Value(name)), copy);
    return copy.name();
  }

  private Graph.Port port(String name, Json meta, boolean isInput) throws IOException {
    return new Graph.Port(
        name,
        Pt2Types.dtype(meta.get("dtype")),
        meta.get("sizes")
            .list(
                size -> {
                  if (size.has("as_int")) {
                    return SizeExpression.of(size.get("as_int").whole());
                  }
                  String text = size.get("as_expr").get("expr_str").text();
                  if (isInput) {
                    SYMBOL
                        .matcher(text)
                        .results()
                        .forEach(symbol -> symbols.computeIfAbsent(symbol.group(1), names::fresh));
                    return SizeExpressionParser.parse(withOwnSymbols(text));
                  }
                  return sizeOfOutput(withOwnSymbols(text));
                }));
  }

  /** A condition on a number that varies can be checked only once a step has read that. */
  private List<SizeExpression> conditions(Json program) throws IOException {
    Set<SizeExpression> all = new LinkedHashSet<>(conditionsOfNumbers());
    all.addAll(Pt2Guards.read(program, symbols, leaves));
    List<SizeExpression> onSizes = new ArrayList<>();
    for (SizeExpression condition : all) {
      if (condition.variables().anyMatch(numbers::containsKey)) {
        nodes.require(condition);
      } else {
        onSizes.add(condition);
      }
    }
    return onSizes;
  }

  /**
   * A symbol that occurs in a tensor's shape gets its value from that tensor. Any other one gets it
   * from the first integer input that is that symbol. The remaining integers must agree.
   */
  private List<SizeExpression> conditionsOfNumbers() throws IOException {
    Map<String, String> expressions = new LinkedHashMap<>();
    for (Map.Entry<String, Json> number : numbers.entrySet()) {
      Json value = number.getValue();
      String text =
          value.has("as_int")
              ? Long.toString(value.get("as_int").whole())
              : value.get("as_expr").get("expr_str").text();
      Matcher symbol = SYMBOL.matcher(text);
      if (!symbol.matches() || symbols.putIfAbsent(symbol.group(1), number.getKey()) != null) {
        expressions.put(number.getKey(), text);
      }
    }
    List<SizeExpression> conditions = new ArrayList<>();
    expressions.forEach(
        (name, text) ->
            conditions.add(SizeExpressionParser.parse(name + " == " + withOwnSymbols(text))));
    return conditions;
  }

  private SizeExpression sizeOfOutput(String text) {
    try {
      SizeExpression size = SizeExpressionParser.parse(text);
      return size.variables().allMatch(symbols::containsValue) ? size : Graph.Port.UNKNOWN;
    } catch (IllegalArgumentException e) {
      // It is only ever shown.
      return Graph.Port.UNKNOWN;
    }
  }

  private String withOwnSymbols(String text) {
    return SYMBOL.matcher(text).replaceAll(symbol -> symbols.getOrDefault(symbol.group(1), "_"));
  }
}
