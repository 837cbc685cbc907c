package dev.opsmith.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.ToNumberPolicy;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;

/**
 * Reads JSON alike on every Gson from 2.8.9 on, since an application may bring its own. In the
 * older ones, the parser of trees is always lenient and has no limit on nesting.
 */
public final class StrictReader extends JsonReader {
  private static final int MOST_DEPTH = 255;

  /** Takes a document in UTF-8. */
  public StrictReader(byte[] bytes) {
    super(new InputStreamReader(new ByteArrayInputStream(bytes), UTF_8.newDecoder()));
  }

  /** Reads the next value, with all that is in it. */
  public JsonElement nextTree() throws IOException {
    return nextTree(0);
  }

  /** Refuses anything after the last value. */
  public void endDocument() throws IOException {
    if (peek() != JsonToken.END_DOCUMENT) {
      throw new MalformedJsonException("there is more after its end");
    }
  }

  private JsonElement nextTree(int depth) throws IOException {
    JsonToken token = peek();
    if (depth == MOST_DEPTH
        && (token == JsonToken.BEGIN_ARRAY || token == JsonToken.BEGIN_OBJECT)) {
      throw new MalformedJsonException("Nesting limit " + MOST_DEPTH + " reached");
    }
    return switch (token) {
      case BEGIN_ARRAY -> {
        JsonArray array = new JsonArray();
        for (beginArray(); hasNext(); ) {
          array.add(nextTree(depth + 1));
        }
        endArray();
        yield array;
      }
      case BEGIN_OBJECT -> {
        JsonObject object = new JsonObject();
        for (beginObject(); hasNext(); ) {
          object.add(nextName(), nextTree(depth + 1));
        }
        endObject();
        yield object;
      }
      case NULL -> {
        nextNull();
        yield JsonNull.INSTANCE;
      }
      case BOOLEAN -> new JsonPrimitive(nextBoolean());
      case NUMBER -> new JsonPrimitive(ToNumberPolicy.LAZILY_PARSED_NUMBER.readNumber(this));
      default -> new JsonPrimitive(nextString());
    };
  }
}
