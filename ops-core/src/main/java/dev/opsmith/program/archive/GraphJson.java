package dev.opsmith.program.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Generator;
import dev.opsmith.Layout;
import dev.opsmith.MemoryFormat;
import dev.opsmith.element.ElementType;
import dev.opsmith.io.binary.ElementCodec;
import dev.opsmith.io.json.Json;
import dev.opsmith.program.expression.SizeExpression;
import dev.opsmith.program.expression.SizeExpressionParser;
import dev.opsmith.program.graph.Graph;
import dev.opsmith.program.graph.Node;
import dev.opsmith.program.graph.Operand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The graph of a saved program, in both directions. */
final class GraphJson {
  private GraphJson() {}

  static byte[] write(Graph graph, List<Archive.Blob> blobs) throws IOException {

    Map<String, Object> root = new LinkedHashMap<>();
    root.put("inputs", graph.inputs().stream().map(GraphJson::port).toList());
    root.put("conditions", graph.conditions().stream().map(SizeExpression::toString).toList());
    root.put(
        "storages",
        blobs.stream()
            .map(blob -> object("dtype", name(blob.dtype()), "size", blob.size()))
            .toList());
    root.put(
        "weights",
        graph.weights().stream()
            .map(
                each ->
                    object(
                        "name",
                        each.name(),
                        "source",
                        each.source(),
                        "storage",
                        each.storage(),
                        "offset",
                        each.offset(),
                        "shape",
                        each.shape(),
                        "strides",
                        each.strides()))
            .toList());
    root.put("steps", steps(graph.nodes()));
    root.put("outputs", graph.outputs().stream().map(GraphJson::port).toList());
    if (!graph.widened().isEmpty()) {
      Map<String, String> widened = new TreeMap<>();
      graph.widened().forEach((value, dtype) -> widened.put(value, name(dtype)));
      root.put("widened", widened);
    }
    return new GsonBuilder()
        .disableHtmlEscaping()
        .serializeNulls()
        .create()
        .toJson(root)
        .getBytes(UTF_8);
  }

  static List<Archive.Blob> blobs(Json root) throws IOException {
    return root.get("storages")
        .list(
            json -> {
              ElementType type = ElementCodec.typeOf(constant(DType.class, json.get("dtype")));
              long bytes = ElementCodec.lengthOf(type, new long[] {json.get("size").whole()});
              return new Archive.Blob(type, bytes / type.bytes);
            });
  }

  static Graph read(Json root, List<Archive.Blob> blobs) throws IOException {
    Map<String, DType> widened = new HashMap<>();
    if (root.has("widened")) {
      for (Map.Entry<String, Json> value : root.get("widened").members().entrySet()) {
        widened.put(value.getKey(), constant(DType.class, value.getValue()));
      }
    }
    return new Graph(
        root.get("inputs").list(GraphJson::readPort),
        root.get("conditions").list(json -> SizeExpressionParser.parse(json.text())),
        root.get("weights").list(json -> readWeight(json, blobs)),
        root.get("steps").list(GraphJson::readStep),
        root.get("outputs").list(GraphJson::readPort),
        widened);
  }

  private static Object port(Graph.Port port) {
    Map<String, Object> json =
        object(
            "name",
            port.name(),
            "dtype",
            name(port.dtype()),
            "shape",
            port.shape().stream().map(SizeExpression::toString).toList());
    if (!port.key().equals(port.name())) {
      json.put("key", port.key());
    }
    return json;
  }

  private static Graph.Port readPort(Json json) throws IOException {
    return new Graph.Port(
        json.get("name").text(),
        constant(DType.class, json.get("dtype")),
        json.get("shape").list(size -> SizeExpressionParser.parse(size.text())),
        json.get(json.has("key") ? "key" : "name").text());
  }

  private static Graph.Weight readWeight(Json json, List<Archive.Blob> blobs) throws IOException {
    long storage = json.get("storage").whole();
    if (storage < 0 || storage >= blobs.size()) {
      throw json.corrupt("views a storage that is not there");
    }
    String name = json.get("name").text();
    // Older files have only the name in the graph, which cannot start with a digit as "0.weight"
    // does.
    String source =
        json.has("source") ? json.get("source").text() : name.replaceFirst("^_(?=\\d+\\.)", "");
    Graph.Weight weight =
        new Graph.Weight(
            name,
            source,
            (int) storage,
            json.get("offset").whole(),
            json.get("shape").list(Json::whole),
            json.get("strides").list(Json::whole));
    weight.check(blobs.get(weight.storage()).size());
    return weight;
  }

  private static List<Object> steps(List<Node> nodes) throws IOException {
    List<Object> steps = new ArrayList<>();
    for (Node node : nodes) {
      steps.add(step(node));
    }
    return steps;
  }

  private static Object block(Node.Block block) throws IOException {
    return object(
        "steps", steps(block.nodes()), "results", operand(new Operand.Items(block.results())));
  }

  private static Node.Block readBlock(Json json) throws IOException {
    return new Node.Block(
        json.get("steps").list(GraphJson::readStep),
        json.get("results").list(GraphJson::readOperand));
  }

  private static Object step(Node node) throws IOException {
    if (node instanceof Node.Let let) {
      return object("let", let.name(), "be", let.expression().toString());
    } else if (node instanceof Node.If branch) {
      return object(
          "if",
          operand(branch.condition()),
          "then",
          block(branch.ifTrue()),
          "else",
          block(branch.ifFalse()),
          "results",
          branch.results());
    } else if (node instanceof Node.While loop) {
      return object(
          "carried",
          loop.carried(),
          "initial",
          operand(new Operand.Items(loop.initial())),
          "while",
          block(loop.condition()),
          "do",
          block(loop.body()),
          "results",
          loop.results());
    }
    Node.Call call = (Node.Call) node;
    JsonObject arguments = new JsonObject();
    for (Map.Entry<String, Operand> argument : call.arguments().entrySet()) {
      if (argument.getValue() instanceof Operand.Constant constant
          && constant.value() instanceof Generator) {
        throw new IOException(
            call.operator()
                + " is given a Generator, which a file cannot hold; trace it with the global one");
      }
      arguments.add(argument.getKey(), operand(argument.getValue()));
    }
    Map<String, Object> step =
        object(
            "call",
            call.operator(),
            "arguments",
            arguments,
            "results",
            operand(new Operand.Items(call.results())));
    if (!call.recordsGradients()) {
      step.put("gradients", false);
    }
    if (!call.module().isEmpty()) {
      step.put("module", call.module());
    }
    return step;
  }

  private static Node readStep(Json json) throws IOException {
    if (json.has("let")) {
      return new Node.Let(
          json.get("let").text(), SizeExpressionParser.parse(json.get("be").text()));
    } else if (json.has("if")) {
      return new Node.If(
          readOperand(json.get("if")),
          readBlock(json.get("then")),
          readBlock(json.get("else")),
          json.get("results").list(Json::text));
    } else if (json.has("while")) {
      return new Node.While(
          json.get("carried").list(Json::text),
          json.get("initial").list(GraphJson::readOperand),
          readBlock(json.get("while")),
          readBlock(json.get("do")),
          json.get("results").list(Json::text));
    }
    Map<String, Operand> arguments = new LinkedHashMap<>();
    for (Map.Entry<String, Json> argument : json.get("arguments").members().entrySet()) {
      arguments.put(argument.getKey(), readOperand(argument.getValue()));
    }
    return new Node.Call(
        json.get("call").text(),
        arguments,
        json.get("results").list(GraphJson::readOperand),
        !json.has("gradients") || json.get("gradients").truth(),
        json.has("module") ? json.get("module").text() : "");
  }

  private static JsonElement operand(Operand operand) {
    if (operand instanceof Operand.Items list) {
      JsonArray array = new JsonArray();
      list.items().forEach(item -> array.add(operand(item)));
      return array;
    } else if (operand instanceof Operand.Value value) {
      return new JsonPrimitive(value.name());
    }
    Object value = ((Operand.Constant) operand).value();
    if (value == null) {
      return JsonNull.INSTANCE;
    } else if (value instanceof Long whole) {
      return new JsonPrimitive(whole);
    } else if (value instanceof Boolean truth) {
      return new JsonPrimitive(truth);
    }
    JsonObject tagged = new JsonObject();
    tagged.addProperty(
        tagOf(value), value instanceof Enum<?> constant ? name(constant) : value.toString());
    return tagged;
  }

  private static String tagOf(Object value) {
    return requireNonNull(
        Map.<Class<?>, String>of(
                Double.class,
                "float",
                String.class,
                "text",
                DType.class,
                "dtype",
                Layout.class,
                "layout",
                MemoryFormat.class,
                "memory_format",
                Device.class,
                "device")
            .get(value.getClass()));
  }

  private static Operand readOperand(Json json) throws IOException {
    JsonElement element = json.element();
    if (element.isJsonNull()) {
      return Operand.NONE;
    } else if (element.isJsonArray()) {
      return new Operand.Items(json.list(GraphJson::readOperand));
    } else if (element instanceof JsonPrimitive primitive) {
      return primitive.isString()
          ? new Operand.Value(json.text())
          : new Operand.Constant(
              primitive.isBoolean() ? (Object) json.truth() : (Object) json.whole());
    }
    Json value = json.only().getValue();
    return new Operand.Constant(
        switch (json.only().getKey()) {
          case "float" -> value.real();
          case "text" -> value.text();
          case "dtype" -> constant(DType.class, value);
          case "layout" -> constant(Layout.class, value);
          case "memory_format" -> constant(MemoryFormat.class, value);
          case "device" -> Device.of(value.text());
          default -> throw json.corrupt("is of no known kind");
        });
  }

  private static <E extends Enum<E>> E constant(Class<E> type, Json json) throws IOException {
    for (E each : type.getEnumConstants()) {
      if (name(each).equals(json.text())) {
        return each;
      }
    }
    throw new IOException(
        "it uses the %s %s, which this release lacks; upgrade Opsmith"
            .formatted(type.getSimpleName(), json.text()));
  }

  private static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static Map<String, Object> object(Object... keysAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return object;
  }
}
