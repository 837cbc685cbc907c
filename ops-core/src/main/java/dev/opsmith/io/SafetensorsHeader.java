package dev.opsmith.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import dev.opsmith.Tensor;
import dev.opsmith.element.ElementType;
import dev.opsmith.io.binary.BinaryFiles;
import dev.opsmith.io.binary.ElementCodec;
import dev.opsmith.io.binary.FileKinds;
import dev.opsmith.io.binary.InputFile;
import dev.opsmith.io.json.StrictReader;
import dev.opsmith.syntax.JsonErrors;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The JSON at the start of a safetensors file, with its entries in the order of their data. */
record SafetensorsHeader(
    List<Entry> entries, Map<String, String> metadata, Map<String, String> unknownDtypes) {
  /** The format's own limit. */
  static final int MOST_BYTES = 100_000_000;

  private static final String METADATA = "__metadata__";

  /** From the widest down, the order in which data is written, so that each tensor is aligned. */
  private static final List<ElementType> TYPES =
      Stream.of(ElementType.values())
          .filter(type -> !type.safetensorsName.isEmpty())
          .sorted(Comparator.reverseOrder())
          .toList();

  record Entry(String name, ElementType type, List<Long> shape, long start, long end) {
    long[] sizes() {
      return shape.stream().mapToLong(size -> size).toArray();
    }
  }

  static SafetensorsHeader of(Map<String, ? extends Tensor> tensors, Map<String, String> metadata) {
    if (tensors.containsKey(METADATA)) {
      throw new IllegalArgumentException("safetensors reserves the name " + METADATA);
    }
    tensors.forEach(
        (name, tensor) -> {
          if (!TYPES.contains(ElementCodec.typeOf(tensor.dtype()))) {
            throw new IllegalArgumentException(
                "\"%s\" is %s, which safetensors does not have; write its viewAsReal(), or use Npy"
                    .formatted(name, tensor.dtype()));
          }
        });
    List<Entry> entries = new ArrayList<>();
    long end = 0;
    for (ElementType type : TYPES) {
      for (Map.Entry<String, ? extends Tensor> named : new TreeMap<>(tensors).entrySet()) {
        Tensor tensor = named.getValue();
        if (ElementCodec.typeOf(tensor.dtype()) == type) {
          entries.add(
              new Entry(
                  named.getKey(),
                  type,
                  LongStream.of(tensor.shape()).boxed().toList(),
                  end,
                  end + tensor.numel() * type.bytes));
          end += tensor.numel() * type.bytes;
        }
      }
    }
    return new SafetensorsHeader(entries, new TreeMap<>(metadata), Map.of());
  }

  /** Leaves the channel at the data, which the entries are known to cover exactly once. */
  static SafetensorsHeader read(InputFile in) throws IOException {
    byte[] head = in.peek();
    long length = BinaryFiles.next(in, Long.BYTES).getLong();
    if (length < 0 || length > MOST_BYTES) {
      throw new IOException("it is no safetensors file" + FileKinds.hintFor(head));
    }
    if (length > in.left()) {
      throw new IOException(
          "it is truncated: its header claims " + length + " bytes, and there are " + in.left());
    }
    SafetensorsHeader header =
        new SafetensorsHeader(new ArrayList<>(), new TreeMap<>(), new TreeMap<>());
    try (StrictReader json = new StrictReader(BinaryFiles.next(in, (int) length).array())) {
      header.parse(json);
    } catch (CharacterCodingException
        | MalformedJsonException
        | EOFException
        | IllegalStateException
        | NumberFormatException e) {
      throw new IOException("its header is corrupt: " + JsonErrors.reason(e), e);
    }
    header.checkCoverage(in.left());
    return header;
  }

  List<String> names() {
    return entries.stream().map(Entry::name).sorted().toList();
  }

  /** The length, and then the JSON, padded so that the data is aligned. */
  ByteBuffer bytes() {
    Gson gson = new GsonBuilder().disableHtmlEscaping().create();
    JsonObject json = new JsonObject();
    if (!metadata.isEmpty()) {
      json.add(METADATA, gson.toJsonTree(metadata));
    }
    for (Entry entry : entries) {
      JsonObject fields = new JsonObject();
      fields.addProperty("dtype", entry.type().safetensorsName);
      fields.add("shape", gson.toJsonTree(entry.sizes()));
      fields.add("data_offsets", gson.toJsonTree(new long[] {entry.start(), entry.end()}));
      json.add(entry.name(), fields);
    }
    byte[] text = gson.toJson(json).getBytes(UTF_8);
    byte[] padding = " ".repeat(-text.length & 7).getBytes(UTF_8);
    int length = text.length + padding.length;
    return ByteBuffer.allocate(Long.BYTES + length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(length)
        .put(text)
        .put(padding)
        .flip();
  }

  private void parse(StrictReader json) throws IOException {
    Set<String> names = new HashSet<>();
    for (json.beginObject(); json.hasNext(); ) {
      String name = json.nextName();
      if (!names.add(name)) {
        throw new IOException("it has two tensors called \"" + name + "\"");
      } else if (!name.equals(METADATA)) {
        entries.add(entry(name, json));
      } else if (json.peek() == JsonToken.NULL) {
        json.nextNull();
      } else {
        for (json.beginObject(); json.hasNext(); ) {
          metadata.put(json.nextName(), json.nextString());
        }
        json.endObject();
      }
    }
    json.endObject();
    json.endDocument();
  }

  private Entry entry(String name, StrictReader json) throws IOException {
    String code = "";
    List<Long> shape = null;
    List<Long> offsets = List.of();
    for (json.beginObject(); json.hasNext(); ) {
      switch (json.nextName()) {
        case "dtype" -> code = json.nextString();
        case "shape" -> shape = numbers(json);
        case "data_offsets" -> offsets = numbers(json);
        default -> json.nextTree();
      }
    }
    json.endObject();
    if (shape == null || offsets.size() != 2) {
      throw new IOException("\"" + name + "\" lacks its shape or its two data_offsets");
    }
    for (ElementType type : TYPES) {
      if (type.safetensorsName.equals(code)) {
        return new Entry(name, type, shape, offsets.get(0), offsets.get(1));
      }
    }
    // The other tensors can still be read, so this one counts as the bytes that are to be skipped.
    unknownDtypes.put(name, code);
    return new Entry(
        name,
        ElementType.UINT8,
        List.of(offsets.get(1) - offsets.get(0)),
        offsets.get(0),
        offsets.get(1));
  }

  /** Throws if one of these tensors has a dtype that we cannot read. */
  void checkDtypes(Collection<String> names) throws IOException {
    for (String name : names) {
      String code = unknownDtypes.get(name);
      if (code != null) {
        throw new IOException(
            "\"%s\" has the dtype \"%s".formatted(name, code)
                + (code.startsWith("F8_")
                    ? "\", which is float8; convert it in PyTorch with tensor.float(), and save it again"
                    : "\"; convert it to a bool or integer one, or a real one of 16 bits or more"));
      }
    }
  }

  private static List<Long> numbers(JsonReader json) throws IOException {
    List<Long> numbers = new ArrayList<>();
    for (json.beginArray(); json.hasNext(); ) {
      numbers.add(json.nextLong());
    }
    json.endArray();
    return numbers;
  }

  /** Entries that could overlap would let a small file claim any amount of memory. */
  private void checkCoverage(long available) throws IOException {
    entries.sort(Comparator.comparingLong(Entry::start).thenComparingLong(Entry::end));
    long end = 0;
    for (Entry entry : entries) {
      long length = ElementCodec.lengthOf(entry.type(), entry.sizes());
      if (entry.start() != end || entry.end() != end + length) {
        throw new IOException(
            "\"%s\" of shape %s should lie at bytes %s to %s, not %s to %s"
                .formatted(
                    entry.name(), entry.shape(), end, end + length, entry.start(), entry.end()));
      }
      end += length;
    }
    if (end != available) {
      throw new IOException(
          "%s: its tensors take %s bytes, and there are %s"
              .formatted(available < end ? "it is truncated" : "it is too long", end, available));
    }
  }
}
