package dev.opsmith.program.archive;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Scalar;
import dev.opsmith.element.ElementType;
import dev.opsmith.io.binary.ElementCodec;
import dev.opsmith.io.json.Json;
import dev.opsmith.program.expression.SizeExpression;
import dev.opsmith.program.expression.SizeOperation;
import dev.opsmith.program.graph.NameGenerator;
import dev.opsmith.program.graph.Node;
import dev.opsmith.program.graph.Operand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Translates an exported program's nodes, with those of its subgraphs in their place. */
final class Pt2Nodes {
  private static final Pattern OPERATOR =
      Pattern.compile("torch\\.ops\\.([^.]+)\\.([^.]+)\\.([^.]+)");
  private static final String HIGHER_ORDER = "torch.ops.higher_order.";
  private static final String TRANSFORMS = "torch._functorch.";

  /** No tensor here changes its shape; but the graph goes on with the result, so a view will do. */
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "aten::detach_",
          "aten::detach",
          "aten::squeeze_",
          "aten::squeeze",
          "aten::squeeze_.dim",
          "aten::squeeze.dim",
          "aten::t_",
          "aten::t",
          "aten::transpose_",
          "aten::transpose.int",
          "aten::unsqueeze_",
          "aten::unsqueeze",
          // Its method would clash with Tensor.item.
          "aten::item",
          "aten::_local_scalar_dense");

  private final boolean widensHalves;
  private final NameGenerator names;
  private final List<Node> nodes;
  private final Map<String, DType> smallIntegers;
  private final boolean recordsGradients;

  /** Our name for each of PyTorch's, which are unique only within one graph. */
  private final Map<String, Operand> scope = new HashMap<>();

  Pt2Nodes(NameGenerator names, boolean widensHalves) {
    this.widensHalves = widensHalves;
    this.names = names;
    this.nodes = new ArrayList<>();
    this.smallIntegers = new HashMap<>();
    this.recordsGradients = true;
  }

  /** Creates the reader of a subgraph, which adds its nodes to a list. */
  private Pt2Nodes(Pt2Nodes outer, List<Node> nodes, boolean recordsGradients) {
    this.widensHalves = outer.widensHalves;
    this.names = outer.names;
    this.nodes = nodes;
    this.smallIntegers = outer.smallIntegers;
    this.recordsGradients = recordsGradients;
  }

  /** Returns the dtype of each value that is uint8, int8 or int16. */
  Map<String, DType> smallIntegers() {
    return smallIntegers;
  }

  List<Node> all() {
    return nodes;
  }

  void alias(String theirs, String ours) {
    scope.put(theirs, new Operand.Value(ours));
  }

  Operand.Value define(String theirs) {
    Operand.Value value = new Operand.Value(names.fresh(theirs));
    scope.put(theirs, value);
    return value;
  }

  Operand value(Json name) throws IOException {
    Operand value = scope.get(name.text());
    if (value == null) {
      throw name.corrupt("is " + name.text() + ", which nothing has made");
    }
    return value;
  }

  Operand operand(Json argument) throws IOException {
    return operand(argument, this::value);
  }

  void add(String operator, Map<String, Operand> arguments, Operand result) {
    nodes.add(new Node.Call(operator, new TreeMap<>(arguments), List.of(result), recordsGradients));
  }

  /** Adds a call that has no result and is not recorded for gradients. */
  void addUnrecorded(String operator, Map<String, Operand> arguments) {
    nodes.add(new Node.Call(operator, new TreeMap<>(arguments), List.of(Operand.NONE), false));
  }

  void require(SizeExpression condition) {
    String holds = names.fresh("holds");
    nodes.add(new Node.Let(holds, condition));
    add(
        "aten::_assert_scalar",
        Map.of(
            "self",
            new Operand.Value(holds),
            "assert_msg",
            new Operand.Constant("the program needs " + condition)),
        Operand.NONE);
  }

  void read(Json graph) throws IOException {
    for (Json node : graph.get("nodes").items()) {
      String target = node.get("target").text();
      Matcher operator = OPERATOR.matcher(target);
      if (target.equals(HIGHER_ORDER + "cond")) {
        branch(node);
      } else if (target.equals(HIGHER_ORDER + "while_loop")) {
        loop(node);
      } else if (target.startsWith(HIGHER_ORDER)) {
        inline(target.substring(HIGHER_ORDER.length()), node);
      } else if (operator.matches()) {
        String name = operator.group(1) + "::" + operator.group(2);
        name += operator.group(3).equals("default") ? "" : "." + operator.group(3);
        call(SYNONYMS.getOrDefault(name, name), node, graph.get("tensor_values"));
      } else if (target.startsWith(TRANSFORMS)) {
        throw new IOException(
            "it uses torch.vmap or another transform of torch.func, which only PyTorch can run;"
                + " save the result of program.run_decompositions(), which has plain operators in its place");
      } else {
        arithmetic(target, node);
      }
    }
    for (Map.Entry<String, Json> tensor : graph.get("tensor_values").members().entrySet()) {
      ElementType type = Pt2Types.elementOrNull(tensor.getValue().get("dtype"));
      if (type != null && scope.get(tensor.getKey()) instanceof Operand.Value value) {
        DType dtype = ElementCodec.dtypeOf(type);
        if (dtype.isInteger() && dtype.computeType() != dtype) {
          smallIntegers.put(value.name(), dtype);
        }
      }
    }
  }

  private void call(String operator, Json node, Json tensors) throws IOException {
    Map<String, Operand> arguments = new LinkedHashMap<>();
    for (Json input : node.get("inputs").items()) {
      arguments.put(input.get("name").text(), operand(input.get("arg")));
    }
    if (operator.startsWith("aten::to.") && mayBeWidenedAway(node, tensors)) {
      arguments.put("copy", new Operand.Constant(true));
    }
    nodes.add(new Node.Call(operator, arguments, results(node), recordsGradients, moduleOf(node)));
  }

  /** The stack has an entry "key,path,class" for each module, with the innermost one last. */
  private static String moduleOf(Json node) throws IOException {
    if (!node.has("metadata") || !node.get("metadata").has("nn_module_stack")) {
      return "";
    }
    String stack = node.get("metadata").get("nn_module_stack").text();
    String[] parts = stack.substring(stack.lastIndexOf(';') + 1).split(",", -1);
    return parts.length > 2 ? parts[parts.length - 2] : "";
  }

  /**
   * Returns whether a cast is between two types that can be one dtype here, as float16 and float32
   * are when halves are widened. It would then return its argument, which the model may go on to
   * overwrite.
   */
  private static boolean mayBeWidenedAway(Json cast, Json tensors) throws IOException {
    ElementType from = typeOf(cast.get("inputs").item(0).get("arg"), tensors);
    ElementType to = typeOf(cast.get("outputs").item(0), tensors);
    return from != to && from.heldAs().computedAs() == to.heldAs().computedAs();
  }

  private static ElementType typeOf(Json argument, Json tensors) throws IOException {
    return Pt2Types.element(tensors.get(argument.get("as_tensor").get("name").text()).get("dtype"));
  }

  private void arithmetic(String function, Json node) throws IOException {
    SizeOperation operation =
        SizeOperation.named(function, node.get("inputs").items().size())
            .orElseThrow(
                () ->
                    new IOException(
                        "it calls the Python function " + function + ", which is no operator"));
    List<SizeExpression> operands = node.get("inputs").list(input -> expression(input.get("arg")));
    List<Operand> results = results(node);
    if (results.size() != 1 || !(results.get(0) instanceof Operand.Value result)) {
      throw node.corrupt("must have one result");
    }
    nodes.add(new Node.Let(result.name(), new SizeExpression.Applied(operation, operands)));
  }

  private SizeExpression expression(Json argument) throws IOException {
    Operand operand = operand(argument);
    if (operand instanceof Operand.Value value) {
      return new SizeExpression.Variable(value.name());
    } else if (operand.evaluate(name -> null) instanceof Number number) {
      return new SizeExpression.Constant(Scalar.of(number));
    } else if (operand.evaluate(name -> null) instanceof Boolean truth) {
      return new SizeExpression.Constant(Scalar.of(truth.booleanValue()));
    }
    throw argument.corrupt("is no number");
  }

  /** A wrapper's arguments are its settings, its subgraph, and then that graph's inputs. */
  private void inline(String wrapper, Json node) throws IOException {
    List<Json> arguments = node.get("inputs").list(input -> input.get("arg"));
    int position =
        switch (wrapper) {
          case "wrap_with_set_grad_enabled" -> 1;
          case "wrap_with_autocast" -> 4;
          default ->
              throw new IOException(
                  "it uses the higher-order operator " + wrapper + ", which only PyTorch can run");
        };
    if (arguments.size() <= position) {
      throw node.corrupt("has no subgraph");
    }
    if (position > 1 && arguments.get(2).get("as_bool").truth() && !widensHalves) {
      DType dtype = Pt2Types.dtype(arguments.get(1).get("as_scalar_type"));
      if (dtype.computeType() != dtype) {
        throw new IOException(
            "it uses torch.autocast to "
                + dtype
                + ", whose casts are not in the graph; save the result of program.run_decompositions(), or compute in float32 with Program.loader().widenHalves(), or the tool's --widen-halves");
      }
    }
    Json graph = arguments.get(position).get("as_graph").get("graph");
    Pt2Nodes inner =
        new Pt2Nodes(
            this,
            nodes,
            position == 1 ? arguments.get(0).get("as_bool").truth() : recordsGradients);
    inner.take(graph.get("inputs"), operands(arguments.subList(position + 1, arguments.size())));
    inner.read(graph);
    List<Json> results = graph.get("outputs").items();
    if (!results.isEmpty()) {
      take(node.get("outputs"), inner.operands(results));
    }
  }

  /** The arguments are the condition, the two subgraphs, and a list of their inputs. */
  private void branch(Json node) throws IOException {
    Json inputs = node.get("inputs");
    Operand condition = operand(inputs.item(0).get("arg"));
    List<Operand> given = listed(inputs.item(3).get("arg"));
    Node.Block ifTrue = block(inputs.item(1), given);
    Node.Block ifFalse = block(inputs.item(2), given);
    nodes.add(
        new Node.If(condition, ifTrue, ifFalse, defineResults(node, ifTrue.results().size())));
  }

  /**
   * The arguments are the two subgraphs, a list of the inputs that change, and a list of those that
   * do not.
   */
  private void loop(Json node) throws IOException {
    Json inputs = node.get("inputs");
    List<Operand> initial = listed(inputs.item(2).get("arg"));
    List<String> carried = initial.stream().map(each -> names.fresh("carried")).toList();
    List<Operand> given = new ArrayList<>(valuesOf(carried));
    given.addAll(listed(inputs.item(3).get("arg")));
    nodes.add(
        new Node.While(
            carried,
            initial,
            block(inputs.item(0), given),
            block(inputs.item(1), given),
            defineResults(node, carried.size())));
  }

  private Node.Block block(Json input, List<Operand> given) throws IOException {
    Json graph = input.get("arg").get("as_graph").get("graph");
    Pt2Nodes inner = new Pt2Nodes(this, new ArrayList<>(), recordsGradients);
    inner.take(graph.get("inputs"), given);
    inner.read(graph);
    return new Node.Block(inner.nodes, inner.operands(graph.get("outputs").items()));
  }

  private List<String> defineResults(Json node, int count) throws IOException {
    List<String> results = Stream.generate(() -> names.fresh("result")).limit(count).toList();
    take(node.get("outputs"), valuesOf(results));
    return results;
  }

  private static List<Operand> valuesOf(List<String> names) {
    return names.stream().<Operand>map(Operand.Value::new).toList();
  }

  private List<Operand> listed(Json argument) throws IOException {
    if (operand(argument) instanceof Operand.Items list) {
      return list.items();
    }
    throw argument.corrupt("is no list");
  }

  private List<Operand> operands(List<Json> arguments) throws IOException {
    List<Operand> operands = new ArrayList<>();
    for (Json argument : arguments) {
      operands.add(operand(argument));
    }
    return operands;
  }

  /** Makes some names of this graph stand for values of another. */
  private void take(Json own, List<Operand> given) throws IOException {
    List<Json> items = own.items();
    if (items.size() == 1 && items.get(0).has("as_tensors")) {
      items = items.get(0).get("as_tensors").items();
    }
    if (items.size() != given.size()) {
      throw own.corrupt("has " + items.size() + " values, and its subgraph " + given.size());
    }
    for (int i = 0; i < items.size(); i++) {
      Operand value = given.get(i);
      Json.Reading<Operand> alias =
          name -> {
            scope.put(name.text(), value);
            return value;
          };
      if (items.get(i).has("name")) {
        alias.from(items.get(i).get("name"));
      } else {
        operand(items.get(i), alias);
      }
    }
  }

  private List<Operand> results(Json node) throws IOException {
    return node.get("outputs")
        .list(
            output -> {
              Operand result = operand(output, name -> define(name.text()));
              return result instanceof Operand.Constant ? Operand.NONE : result;
            });
  }

  private Operand operand(Json argument, Json.Reading<Operand> named) throws IOException {
    Map.Entry<String, Json> tagged = argument.only();
    return operand(tagged.getKey(), tagged.getValue(), named);
  }

  private Operand operand(String tag, Json value, Json.Reading<Operand> named) throws IOException {
    return switch (tag) {
      case "as_none" -> Operand.NONE;
      case "as_name" -> named.from(value);
      case "as_tensor" -> named.from(value.get("name"));
      case "as_sym_int", "as_sym_float", "as_sym_bool", "as_optional_tensor" ->
          operand(value, named);
      case "as_int" -> new Operand.Constant(value.whole());
      case "as_float" -> new Operand.Constant(value.real());
      case "as_bool" -> new Operand.Constant(value.truth());
      case "as_string" -> new Operand.Constant(value.text());
      case "as_scalar_type" -> new Operand.Constant(Pt2Types.dtype(value));
      case "as_layout" -> new Operand.Constant(Pt2Types.layout(value));
      case "as_memory_format" -> new Operand.Constant(Pt2Types.format(value));
      // A model that was exported on a GPU runs here all the same.
      case "as_device" -> new Operand.Constant(Device.CPU);
      case "as_tensors",
          "as_optional_tensors",
          "as_ints",
          "as_floats",
          "as_bools",
          "as_strings",
          "as_sym_ints",
          "as_sym_floats",
          "as_sym_bools" ->
          new Operand.Items(
              value.list(item -> operand(tag.substring(0, tag.length() - 1), item, named)));

      case "as_complex" ->
          throw new IOException(
              "it has a complex number as an argument, which no operator here takes; keep that number in a buffer of the model");
      default ->
          throw new IOException(
              "it has an argument of the kind " + tag + ", which no operator here takes");
    };
  }
}
