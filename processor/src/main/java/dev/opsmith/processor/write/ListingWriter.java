package dev.opsmith.processor.write;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.Core;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.Listing;
import dev.opsmith.processor.model.Operator;
import java.util.stream.Collectors;

/**
 * Writes {@code schemas.txt} and {@code operators.json}; {@code docs/listing.md} has the formats.
 */
public final class ListingWriter {
  private ListingWriter() {}

  public static String schemas(Library library) {
    return library.operators().stream()
        .map(operator -> operator.schema() + "\n")
        .collect(Collectors.joining());
  }

  public static String json(Library library) {
    JsonObject json = new JsonObject();
    json.addProperty("format", Listing.FORMAT);
    json.addProperty("namespace", library.name().namespace());
    json.addProperty("facade", library.name().facade().canonicalName());
    if (!library.name().declaredOn().isEmpty()) {
      json.addProperty("declaredOn", library.name().declaredOn());
    }
    JsonArray operators = new JsonArray();
    library.operators().forEach(operator -> operators.add(operator(operator)));
    json.add("operators", operators);
    json.add("extends", new JsonArray());
    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(json) + "\n";
  }

  private static JsonObject operator(Operator operator) {
    JsonObject json = new JsonObject();
    json.addProperty("name", operator.schema().name());
    json.addProperty("schema", operator.schema().toString());
    json.addProperty("javadoc", operator.kernel().source().javadoc());
    json.addProperty("composite", operator.kernel().body() instanceof Body.Composite);
    // No annotation gives a sparse kernel or a gradient.
    json.addProperty("sparse", false);
    json.addProperty("differentiable", false);
    JsonArray kernels = new JsonArray();
    kernels.add(kernel(operator.kernel()));
    json.add("kernels", kernels);
    JsonArray stubs = new JsonArray();
    operator.stubs().forEach(stub -> stubs.add(stub.signature()));
    json.add("stubs", stubs);
    return json;
  }

  private static JsonObject kernel(Kernel kernel) {
    JsonObject json = new JsonObject();
    json.addProperty(
        "backend",
        (kernel.body() instanceof Body.Composite ? Core.BACKEND : Core.CPU).canonicalName());
    json.addProperty("method", kernel.reference());
    json.addProperty("source", kernel.source().file());
    if (kernel.source().line() > 0) {
      json.addProperty("line", kernel.source().line());
    }

    JsonArray parameters = new JsonArray();
    kernel.parameters().forEach(parameter -> parameters.add(parameter.name()));
    json.add("parameters", parameters);
    json.addProperty("returns", JavaType.erase(kernel.result().declared()).toString());
    return json;
  }
}
