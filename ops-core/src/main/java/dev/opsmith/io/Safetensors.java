package dev.opsmith.io;

import dev.opsmith.Tensor;
import dev.opsmith.io.SafetensorsHeader.Entry;
import dev.opsmith.io.binary.BinaryFiles;
import dev.opsmith.io.binary.ElementCodec;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The safetensors format, for named tensors. Small integers are read as int32 unless you pass
 * {@link ReadOption#KEEP_DTYPES}.
 */
public final class Safetensors {
  private Safetensors() {}

  /**
   * Reads every tensor, in the order of their names.
   *
   * @throws IOException with the file's name and the cause, if it is truncated, corrupt or foreign
   */
  public static Map<String, Tensor> read(Path file, ReadOption... options) throws IOException {
    return BinaryFiles.read(
        file,
        in -> {
          Map<String, Tensor> tensors = new TreeMap<>();
          for (Entry entry : SafetensorsHeader.read(in).entries()) {
            try {
              Tensor flat = ReadOption.allocate(entry.type(), entry.end() - entry.start(), options);
              ElementCodec.fill(flat, entry.type(), in, ByteOrder.LITTLE_ENDIAN);
              tensors.put(entry.name(), Tensor.over(flat.storage(), entry.sizes()));
            } catch (IOException e) {
              throw new IOException("in \"" + entry.name() + "\": " + e.getMessage(), e);
            }
          }
          return Collections.unmodifiableMap(tensors);
        });
  }

  /** Reads a file's texts about itself, and none of its tensors. */
  public static Map<String, String> readMetadata(Path file) throws IOException {
    return BinaryFiles.read(
        file, in -> Collections.unmodifiableMap(SafetensorsHeader.read(in).metadata()));
  }

  /** Writes tensors. If that fails, a file that was there is as it was. */
  public static void write(Path file, Map<String, ? extends Tensor> tensors) throws IOException {
    write(file, tensors, Map.of());
  }

  /**
   * Does the same, with texts about the file.
   *
   * @throws IllegalArgumentException if a tensor is called {@code __metadata__}, or is complex128,
   *     which the format does not have
   */
  public static void write(
      Path file, Map<String, ? extends Tensor> tensors, Map<String, String> metadata)
      throws IOException {
    SafetensorsHeader header = SafetensorsHeader.of(tensors, metadata);
    BinaryFiles.write(
        file,
        out -> {
          BinaryFiles.drain(header.bytes(), out);
          for (Entry entry : header.entries()) {
            ElementCodec.write(Objects.requireNonNull(tensors.get(entry.name())), out);
          }
        });
  }
}
