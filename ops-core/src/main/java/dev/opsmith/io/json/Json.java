package dev.opsmith.io.json;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.opsmith.syntax.JsonErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A part of a JSON document. Whatever is absent or of the wrong type is refused by its path. */
public final class Json {
  private final JsonElement element;
  private final @Nullable Json parent;
  private final String key;

  private Json(JsonElement element, @Nullable Json parent, String key) {
    this.element = element;
    this.parent = parent;
    this.key = key;
  }

  /** Reads a whole document, nested at most 255 deep. */
  public static Json parse(String name, byte[] bytes) throws IOException {
    try (StrictReader reader = new StrictReader(bytes)) {
      JsonElement root = reader.nextTree();
      reader.endDocument();
      return new Json(root, null, name);
    } catch (IOException e) {
      throw new IOException("its " + name + " is corrupt: " + JsonErrors.reason(e), e);
    }
  }

  public JsonElement element() {
    return element;
  }

  public boolean has(String name) {
    return element instanceof JsonObject object
        && object.has(name)
        && !object.get(name).isJsonNull();
  }

  public Json get(String name) throws IOException {
    if (!has(name)) {
      throw corrupt("has no \"" + name + "\"");
    }
    return new Json(element.getAsJsonObject().get(name), this, "/" + name);
  }

  public Map<String, Json> members() throws IOException {
    if (!(element instanceof JsonObject object)) {
      throw corrupt("is no object");
    }
    Map<String, Json> members = new LinkedHashMap<>();
    for (String name : object.keySet()) {
      members.put(name, new Json(object.get(name), this, "/" + name));
    }
    return members;
  }

  /** The one member of an object whose key says what it is. */
  public Map.Entry<String, Json> only() throws IOException {
    Map<String, Json> members = members();
    if (members.size() != 1) {
      throw corrupt("must have one member");
    }
    return members.entrySet().iterator().next();
  }

  public List<Json> items() throws IOException {
    if (!(element instanceof JsonArray array)) {
      throw corrupt("is no list");
    }
    return IntStream.range(0, array.size())
        .mapToObj(i -> new Json(array.get(i), this, "/" + i))
        .toList();
  }

  public Json item(int index) throws IOException {
    List<Json> items = items();
    if (index >= items.size()) {
      throw corrupt("has no item " + index);
    }
    return items.get(index);
  }

  /** Reads one part. */
  public interface Reading<T> {
    T from(Json json) throws IOException;
  }

  public <T> List<T> list(Reading<T> reading) throws IOException {
    List<T> list = new ArrayList<>();
    for (Json item : items()) {
      list.add(reading.from(item));
    }
    return list;
  }

  public String text() throws IOException {
    return primitive(JsonPrimitive::isString, "text").getAsString();
  }

  public boolean truth() throws IOException {
    return primitive(JsonPrimitive::isBoolean, "truth value").getAsBoolean();
  }

  public long whole() throws IOException {
    try {
      return Long.parseLong(primitive(JsonPrimitive::isNumber, "number").getAsString());
    } catch (NumberFormatException e) {
      throw corrupt("is no whole number of 64 bits");
    }
  }

  /** A number, or a text such as "Infinity" for one that JSON lacks. */
  public double real() throws IOException {
    try {
      return Double.parseDouble(primitive(value -> !value.isBoolean(), "number").getAsString());
    } catch (NumberFormatException e) {
      throw corrupt("is no number");
    }
  }

  public IOException corrupt(String fault) {
    return new IOException("it is corrupt: " + path() + " " + fault);
  }

  private JsonPrimitive primitive(Predicate<JsonPrimitive> fits, String kind) throws IOException {
    if (element instanceof JsonPrimitive primitive && fits.test(primitive)) {
      return primitive;
    }
    throw corrupt("is no " + kind);
  }

  private String path() {
    return parent == null ? key : parent.path() + key;
  }
}
