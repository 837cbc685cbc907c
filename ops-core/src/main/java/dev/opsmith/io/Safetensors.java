package dev.opsmith.io;

import dev.opsmith.Tensor;
import dev.opsmith.io.SafetensorsHeader.Entry;
import dev.opsmith.io.binary.BinaryFiles;
import dev.opsmith.io.binary.ElementCodec;
import dev.opsmith.io.binary.InputFile;
import dev.opsmith.syntax.Spelling;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The safetensors format, for named tensors. Small integers are read as int32 unless you pass
 * {@link ReadOption#KEEP_DTYPES}.
 *
 * <p>Each method that reads also takes the index of a sharded model, such as {@code
 * model.safetensors.index.json}. It then finds the tensors in the files that the index names.
 */
public final class Safetensors {
  private Safetensors() {}

  /**
   * Reads every tensor, in the order of their names.
   *
   * @throws IOException with the file's name and the cause, if it is truncated, corrupt or foreign
   */
  public static Map<String, Tensor> read(Path file, ReadOption... options) throws IOException {
    return Collections.unmodifiableMap(readSome(file, null, options));
  }

  /**
   * Reads one tensor, and skips the bytes of the others. Of a sharded model, it opens only the
   * shard that has the tensor.
   *
   * @throws IOException as {@link #read} does, and with the nearest names if there is no such
   *     tensor
   */
  public static Tensor readTensor(Path file, String name, ReadOption... options)
      throws IOException {
    return Objects.requireNonNull(readSome(file, List.of(name), options).get(name));
  }

  /** Returns the sorted names of the tensors, and reads none of them. */
  public static List<String> readNames(Path file) throws IOException {
    return ShardIndex.isIndex(file)
        ? List.copyOf(ShardIndex.read(file).shards().keySet())
        : BinaryFiles.read(file, SafetensorsHeader::read).names();
  }

  /**
   * Reads a file's metadata, and none of its tensors. To keep it, pass it to {@link #write(Path,
   * Map, Map)}. A sharded model has that of its shards and of its index.
   */
  public static Map<String, String> readMetadata(Path file) throws IOException {
    if (!ShardIndex.isIndex(file)) {
      return Collections.unmodifiableMap(
          BinaryFiles.read(file, SafetensorsHeader::read).metadata());
    }
    ShardIndex index = ShardIndex.read(file);
    Map<String, String> metadata = new TreeMap<>();
    for (Path shard : new TreeSet<>(index.shards().values())) {
      metadata.putAll(BinaryFiles.read(shard, SafetensorsHeader::read).metadata());
    }
    metadata.putAll(index.metadata());
    return Collections.unmodifiableMap(metadata);
  }

  /** Writes tensors. If that fails, a file that was there is as it was. */
  public static void write(Path file, Map<String, ? extends Tensor> tensors) throws IOException {
    write(file, tensors, Map.of());
  }

  /**
   * Writes tensors with metadata, such as {@code format=pt}, which Hugging Face's loaders look for.
   *
   * @throws IllegalArgumentException if a tensor is called {@code __metadata__}, or is complex128,
   *     which the format does not have
   */
  public static void write(
      Path file, Map<String, ? extends Tensor> tensors, Map<String, String> metadata)
      throws IOException {
    SafetensorsHeader header = SafetensorsHeader.of(tensors, metadata);
    if (ShardIndex.isIndex(file) && Files.size(file) > 0) {
      throw new IOException(
          "cannot write "
              + file
              + ": that would overwrite a JSON file, such as the index of a sharded model; choose a name that ends in .safetensors");
    }
    BinaryFiles.write(
        file,
        out -> {
          BinaryFiles.drain(header.bytes(), out);
          for (Entry entry : header.entries()) {
            ElementCodec.write(Objects.requireNonNull(tensors.get(entry.name())), out);
          }
        });
  }

  /** Takes null for all of the tensors. */
  private static Map<String, Tensor> readSome(
      Path file, @Nullable List<String> wanted, ReadOption... options) throws IOException {
    if (!ShardIndex.isIndex(file)) {
      return readFile(file, wanted, options);
    }
    ShardIndex index = ShardIndex.read(file);
    Collection<String> names = wanted == null ? index.shards().keySet() : wanted;
    try {
      checkNames(names, index.shards().keySet());
    } catch (IOException e) {
      throw new IOException("cannot read " + file + ": " + e.getMessage(), e);
    }
    Map<Path, List<String>> shards = index.byShard(names);
    // An unfinished download should show before gigabytes have been read.
    for (Path shard : shards.keySet()) {
      if (!Files.exists(shard)) {
        throw new NoSuchFileException(shard.toString(), null, "it is a shard of " + file);
      }
    }
    Map<String, Tensor> tensors = new TreeMap<>();
    for (Map.Entry<Path, List<String>> shard : shards.entrySet()) {
      tensors.putAll(readFile(shard.getKey(), shard.getValue(), options));
    }
    return tensors;
  }

  private static Map<String, Tensor> readFile(
      Path file, @Nullable List<String> wanted, ReadOption... options) throws IOException {
    return BinaryFiles.read(
        file,
        in -> {
          SafetensorsHeader header = SafetensorsHeader.read(in);
          Set<String> names = new LinkedHashSet<>(wanted == null ? header.names() : wanted);
          checkNames(names, new TreeSet<>(header.names()));
          header.checkDtypes(names);
          Map<String, Tensor> tensors = new TreeMap<>();
          for (Entry entry : header.entries()) {
            if (names.contains(entry.name())) {
              tensors.put(entry.name(), readEntry(entry, in, options));
            } else {
              in.skip(entry.end() - entry.start());
            }
          }
          return tensors;
        });
  }

  private static Tensor readEntry(Entry entry, InputFile in, ReadOption... options)
      throws IOException {
    try {
      Tensor flat = ReadOption.allocate(entry.type(), entry.end() - entry.start(), options);
      ElementCodec.fill(flat, entry.type(), in, ByteOrder.LITTLE_ENDIAN);
      return Tensor.over(flat.storage(), entry.sizes());
    } catch (IOException e) {
      throw new IOException("in \"" + entry.name() + "\": " + e.getMessage(), e);
    }
  }

  private static void checkNames(Collection<String> wanted, Set<String> present)
      throws IOException {
    for (String name : wanted) {
      if (!present.contains(name)) {
        List<String> nearest = Spelling.nearest(name, present);
        throw new IOException(
            "it has no tensor \""
                + name
                + "\""
                + (nearest.isEmpty() ? "" : "; did you mean " + String.join(", ", nearest) + "?"));
      }
    }
  }
}
