package dev.opsmith.processor.output;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.palantir.javapoet.ClassName;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.Listing;
import dev.opsmith.schema.Schema;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.StreamSupport;

/** Reads an {@code operators.json}. */
public final class ListingReader {
  private ListingReader() {}

  /** Throws an {@code IOException} that says what is wrong, whatever the file holds. */
  public static Listing read(Path file) throws IOException {
    try (Reader reader = Files.newBufferedReader(file)) {
      return listing(JsonParser.parseReader(reader).getAsJsonObject());
    } catch (NoSuchFileException e) {
      throw new IOException("there is no such file", e);
    } catch (JsonParseException
        | IllegalStateException
        | IllegalArgumentException
        | UnsupportedOperationException e) {
      throw new IOException(String.valueOf(e.getMessage()).lines().findFirst().orElse(""), e);
    }
  }

  private static Listing listing(JsonObject json) {
    int format = member(json, "format").getAsInt();
    if (format != Listing.FORMAT) {
      throw new JsonParseException(
          "it has format " + format + ", and this processor reads " + Listing.FORMAT);
    }
    String facade = text(json, "facade");
    int dot = facade.lastIndexOf('.');
    LibraryName name =
        new LibraryName(
            text(json, "namespace"),
            ClassName.get(facade.substring(0, Math.max(dot, 0)), facade.substring(dot + 1)),
            json.has("declaredOn") ? text(json, "declaredOn") : "");
    return new Listing(
        name,
        array(json, "operators").stream().map(each -> entry(each.getAsJsonObject())).toList());
  }

  private static Listing.Entry entry(JsonObject json) {
    JsonObject kernel =
        array(json, "kernels").stream()
            .findFirst()
            .orElseThrow(() -> new JsonParseException("an operator has no kernel"))
            .getAsJsonObject();
    String method = text(kernel, "method");
    int hash = method.indexOf('#');
    int line = kernel.has("line") ? kernel.get("line").getAsInt() : 0;
    return new Listing.Entry(
        Schema.parse(text(json, "schema")),
        method.substring(0, Math.max(hash, 0)),
        method.substring(hash + 1),
        texts(kernel, "parameters"),
        new Kernel.Source(text(kernel, "source"), line, text(json, "javadoc")),
        texts(json, "stubs"),
        member(json, "composite").getAsBoolean(),
        text(kernel, "returns"));
  }

  private static List<String> texts(JsonObject json, String name) {
    return array(json, name).stream().map(JsonElement::getAsString).toList();
  }

  private static List<JsonElement> array(JsonObject json, String name) {
    // Gson 2.8.9, which a build may force on the processor path, has no asList().
    return StreamSupport.stream(member(json, name).getAsJsonArray().spliterator(), false).toList();
  }

  private static String text(JsonObject json, String name) {
    return member(json, name).getAsString();
  }

  private static JsonElement member(JsonObject json, String name) {
    if (!json.has(name)) {
      throw new JsonParseException("\"" + name + "\" is missing");
    }
    return json.get(name);
  }
}
