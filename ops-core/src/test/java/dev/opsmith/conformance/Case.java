package dev.opsmith.conformance;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Operator;
import dev.opsmith.Operators;
import dev.opsmith.Scalar;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One call that was recorded from PyTorch. {@code record_cases.py} describes the format. Each
 * method builds its values anew, so a test may write to them.
 */
public final class Case {
  private static final Pattern OPTIONAL_DTYPE =
      Pattern.compile("\"(u?int8|int16|b?float16|complex64|complex128)\"");

  private final String place;
  private final JsonObject json;

  private final Device device;

  Case(String place, JsonObject json, Device device) {
    this.place = place;
    this.json = json;
    this.device = device;
  }

  /** The same call with its tensors on a device, which a factory is asked for too. */
  public Case on(Device other) {
    return new Case(place, json, other);
  }

  /** Checks the results or the refusal, and the gradients if any were recorded. */
  public void verify() {
    if (isRefused()) {
      assertRefused(() -> operator().callNamed(arguments()), operator().name() + ":");
      return;
    }
    Object result = operator().callNamed(arguments());
    Results.assertReturns(result, results());
    Results.tensorsIn(Results.returns(result))
        .forEach(each -> assertThat(each.device()).isEqualTo(device));
    if (json.has("grads")) {
      verifyGradients();
    }
  }

  private void verifyGradients() {
    Map<String, Object> arguments = arguments();
    Map<String, Object> expected = values(json.getAsJsonObject("grads"));
    expected
        .keySet()
        .forEach(name -> Results.tensorsIn(arguments.get(name)).forEach(Tensor::requireGrad));
    Object result = operator().callNamed(arguments);
    Results.assertReturns(result, results());
    ((Tensor) Results.returns(result).get(0)).backward((Tensor) value(json.get("grad_result")));
    expected.forEach(
        (name, gradient) ->
            Results.assertClose(
                Results.tensorsIn(arguments.get(name)).stream().map(Tensor::grad).toList(),
                Results.tensorsIn(gradient)));
  }

  public Operator operator() {
    return Operators.get(json.get("op").getAsString());
  }

  public Map<String, Object> arguments() {
    Map<String, Object> arguments = values(json.getAsJsonObject("args"));
    if (!device.equals(Device.CPU)
        && operator().schema().arguments().stream()
            .anyMatch(each -> each.name().equals("device"))) {
      arguments.put("device", device);
    }
    return arguments;
  }

  /** Whether an argument or a result has a dtype that a backend need not support. */
  public boolean hasOptionalDtype() {
    return OPTIONAL_DTYPE.matcher(json.toString()).find();
  }

  public boolean isRefused() {
    return json.has("error");
  }

  public List<?> results() {
    return (List<?>) value(json.get("results"));
  }

  /** Returns the names of the arguments whose gradients were recorded. */
  Set<String> differentiated() {
    return json.has("grads") ? json.getAsJsonObject("grads").keySet() : Set.of();
  }

  /** Whether PyTorch's first result shares the first argument's storage, if that was recorded. */
  Optional<Boolean> isView() {
    return Optional.ofNullable(json.get("view")).map(JsonElement::getAsBoolean);
  }

  @Override
  public String toString() {
    String call = json.get("op").getAsString() + " " + json.get("args");
    return place + " " + call.replaceAll("(\"data\":\\[[^\\]]{60})[^\\]]+", "$1...");
  }

  private Map<String, Object> values(JsonObject object) {
    Map<String, Object> values = new LinkedHashMap<>();
    object.asMap().forEach((name, value) -> values.put(name, value(value)));
    return values;
  }

  private Object value(JsonElement json) {
    if (json instanceof JsonArray array) {
      return array.asList().stream().map(this::value).toList();
    }
    if (json instanceof JsonPrimitive primitive) {
      return primitive.isString()
          ? primitive.getAsString()
          : primitive.isBoolean() ? (Object) primitive.getAsBoolean() : number(primitive);
    }
    if (!(json instanceof JsonObject object)) {
      return null;
    }
    if (object.has("shape")) {
      return tensor(object);
    }
    String kind = object.keySet().iterator().next();
    String name = object.get(kind).getAsString();
    return switch (kind) {
      case "float" -> number(object.get(kind));
      case "scalar_type" -> DType.valueOf(name.toUpperCase(Locale.ROOT));
      case "memory_format" -> MemoryFormat.valueOf(name.toUpperCase(Locale.ROOT));
      case "device" -> Device.of(name);
      default -> throw new AssertionError("unknown kind of value: " + object);
    };
  }

  private static Scalar number(JsonElement json) {
    String text = json.getAsString();
    return switch (text) {
      case "true", "false" -> Scalar.of(text.equals("true"));
      case "nan" -> Scalar.of(Double.NaN);
      case "inf" -> Scalar.of(Double.POSITIVE_INFINITY);
      case "-inf" -> Scalar.of(Double.NEGATIVE_INFINITY);
      default ->
          text.matches("-?[0-9]+")
              ? Scalar.of(Long.parseLong(text))
              : Scalar.of(Double.parseDouble(text));
    };
  }

  private Tensor tensor(JsonObject json) {
    DType dtype = DType.valueOf(json.get("dtype").getAsString().toUpperCase(Locale.ROOT));
    JsonArray data = json.getAsJsonArray("data");
    long[] shape = longs(json.getAsJsonArray("shape"));
    Storage flat = Tensor.zeros(dtype, data.size() / (dtype.isComplex() ? 2 : 1)).storage();
    for (int i = 0; i < data.size(); i++) {
      flat.asReal().set(i, Tensor.number(number(data.get(i))).storage(), 0);
    }
    Storage storage = flat.copyTo(device, 0, flat.size());
    return json.has("strides")
        ? Tensor.over(storage, 0, shape, longs(json.getAsJsonArray("strides")))
        : Tensor.over(storage, shape);
  }

  private static long[] longs(JsonArray json) {
    return json.asList().stream().mapToLong(JsonElement::getAsLong).toArray();
  }
}
