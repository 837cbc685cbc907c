package dev.opsmith.program.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opsmith.Layout;
import dev.opsmith.element.ElementType;
import dev.opsmith.io.binary.ElementCodec;
import dev.opsmith.io.binary.Zip;
import dev.opsmith.io.json.Json;
import dev.opsmith.program.graph.Graph;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.zip.ZipEntry;

/** What {@code torch.export.save} writes: a zip of a graph in JSON, and of raw storages. */
final class Pt2Archive implements Archive {
  private static final String FORMAT = "archive_format";
  private static final String ARCHIVE_VERSION = "0";
  private static final long SCHEMA_VERSION = 8;
  private static final String TOO_OLD =
      "it is from PyTorch 2.8 or earlier, which pickled the weights, and nothing is ever unpickled;"
          + " export the model again with PyTorch 2.9 or later";

  private final Zip zip;

  private final String root;
  private final ByteOrder order;
  private final Map<String, Payload> payloads = new HashMap<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<ZipEntry> entries = new ArrayList<>();
  private final List<Blob> blobs = new ArrayList<>();
  private final Graph graph;

  /** Where a parameter, a buffer or a constant is, and what it is. */
  private record Payload(String folder, Json description) {}

  Pt2Archive(Zip zip, boolean widensHalves) throws IOException {
    this.zip = zip;

    List<String> names = zip.names();
    this.root = rootOf(names);
    if (!text(FORMAT).equals("pt2")) {
      throw new IOException("it is no .pt2 archive: its format is \"" + text(FORMAT) + "\"");
    }
    String version = text("archive_version");
    if (!version.equals(ARCHIVE_VERSION)) {
      throw new IOException(
          "its archive version is %s, and this release reads %s; upgrade Opsmith if that is newer"
              .formatted(version, ARCHIVE_VERSION));
    }
    this.order =
        names.contains(root + "byteorder") && text("byteorder").equals("big")
            ? ByteOrder.BIG_ENDIAN
            : ByteOrder.LITTLE_ENDIAN;
    String model = modelOf(names);
    Json program = json("models/" + model + ".json");
    long major = program.get("schema_version").get("major").whole();
    if (major != SCHEMA_VERSION) {
      String advice =
          major > SCHEMA_VERSION ? "upgrade Opsmith" : "export it with PyTorch 2.9 or later";
      throw new IOException(
          "its schema version is %s, and this release reads %s; %s"
              .formatted(major, SCHEMA_VERSION, advice));
    }
    for (String kind : List.of("weights", "constants")) {
      String folder = "data/" + kind + "/";
      String config = folder + model + "_" + kind + "_config.json";
      if (!names.contains(root + config) && names.contains(root + folder + model + ".pt")) {
        throw new IOException(TOO_OLD);
      }
      json(config)
          .get("config")
          .members()
          .forEach((name, each) -> payloads.put(name, new Payload(folder, each)));
    }
    try {
      this.graph = new Pt2Graph(this::weight, widensHalves).read(program);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new IOException("it is corrupt: " + e.getMessage(), e);
    }
  }

  @Override
  public Graph graph() {
    return graph;
  }

  @Override
  public List<Blob> blobs() {
    return blobs;
  }

  @Override
  public void read(BlobReader reader, LongConsumer progress) throws IOException {
    for (int i = 0; i < blobs.size(); i++) {
      int blob = i;
      zip.read(
          entries.get(i),
          progress,
          in -> {
            reader.read(
                blob, target -> ElementCodec.fill(target, blobs.get(blob).type(), in, order));
            return blob;
          });
    }
  }

  private Graph.Weight weight(String source, String name) throws IOException {
    Payload payload = payloads.get(source);
    if (payload == null) {
      throw new IOException("it is corrupt: it has no data for " + source);
    }
    Json description = payload.description();
    if (description.get("use_pickle").truth()) {
      throw new IOException(
          source + " is a pickle, and nothing is ever unpickled; export it as a plain tensor");
    }
    Json meta = description.get("tensor_meta");
    if (Pt2Types.layout(meta.get("layout")) != Layout.STRIDED) {
      throw new IOException(source + " is sparse; export it as a dense tensor");
    }
    if (meta.get("device").get("type").text().equals("meta")) {
      throw new IOException(
          source
              + " is on the meta device, so the archive has its shape but not its elements;"
              + " load the model's real weights before you export it");
    }
    int number =
        blob(
            root + payload.folder() + description.get("path_name").text(),
            Pt2Types.element(meta.get("dtype")));
    Json.Reading<Long> fixed = size -> size.get("as_int").whole();
    Graph.Weight weight =
        new Graph.Weight(
            name,
            source,
            number,
            fixed.from(meta.get("storage_offset")),
            meta.get("sizes").list(fixed),
            meta.get("strides").list(fixed));
    weight.check(blobs.get(number).size());
    return weight;
  }

  private int blob(String path, ElementType type) throws IOException {
    Integer known = numbers.get(path);
    if (known != null) {
      if (blobs.get(known).type() != type) {
        throw new IOException("it reads " + path + " as two dtypes");
      }
      return known;
    }
    ZipEntry entry = zip.claim(path);
    long size = entry.getSize() / type.bytes;
    if (ElementCodec.lengthOf(type, new long[] {size}) != entry.getSize()) {
      throw new IOException("it is corrupt: " + path + " ends in the middle of an element");
    }
    entries.add(entry);
    blobs.add(new Blob(type, size));
    numbers.put(path, blobs.size() - 1);
    return blobs.size() - 1;
  }

  private String modelOf(List<String> names) throws IOException {
    String folder = root + "models/";
    List<String> models =
        names.stream()
            .filter(name -> name.startsWith(folder) && name.endsWith(".json"))
            .map(name -> name.substring(folder.length(), name.length() - ".json".length()))
            .toList();
    if (models.size() == 1 || models.contains("model")) {
      return models.size() == 1 ? models.get(0) : "model";
    }
    throw new IOException(
        models.isEmpty()
            ? "it has no exported graph; one that AOTInductor compiled holds only machine code"
            : "it holds the models " + models + "; save each in an archive of its own");
  }

  /** PyTorch names the folder that holds everything after the file, if it knows that name. */
  private static String rootOf(List<String> names) throws IOException {
    for (String name : names) {
      if (("/" + name).endsWith("/" + FORMAT)) {
        return name.substring(0, name.length() - FORMAT.length());
      }
    }
    String kind = "a zip file, but no .pt2 archive";
    if (names.stream().anyMatch(name -> name.endsWith("constants.pkl"))) {
      kind = "a TorchScript archive";
    } else if (names.stream().anyMatch(name -> name.endsWith(".pkl"))) {
      kind = "a pickle from torch.save, and nothing is ever unpickled";
    } else if (names.contains("serialized_exported_program.json")) {
      throw new IOException(TOO_OLD);
    }
    throw new IOException(
        "it is " + kind + "; export the model with torch.export.export and torch.export.save");
  }

  private String text(String name) throws IOException {
    String text = new String(zip.bytes(root + name), UTF_8).strip();
    return text.substring(0, Math.min(text.length(), 40));
  }

  private Json json(String name) throws IOException {
    return Json.parse(name, zip.bytes(root + name));
  }
}
