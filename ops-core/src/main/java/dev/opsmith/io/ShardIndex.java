package dev.opsmith.io;

import dev.opsmith.io.binary.BinaryFiles;
import dev.opsmith.io.binary.FileKinds;
import dev.opsmith.io.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The {@code index.json} of a model whose tensors are spread over several safetensors files.
 *
 * @param shards the file that holds each tensor
 */
record ShardIndex(Map<String, Path> shards, Map<String, String> metadata) {
  /**
   * A safetensors file may have any name, but it starts with a length whose high bytes are zero.
   */
  static boolean isIndex(Path file) throws IOException {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".json")
        && Files.exists(file)
        && BinaryFiles.read(file, in -> in.left() < Long.BYTES || in.peek()[Long.BYTES - 1] != 0);
  }

  static ShardIndex read(Path file) throws IOException {
    return BinaryFiles.read(
        file,
        in -> {
          byte[] head = in.peek();
          Json index;
          try {
            index =
                Json.parse(
                    "JSON",
                    BinaryFiles.next(in, (int) Math.min(in.left(), SafetensorsHeader.MOST_BYTES))
                        .array());
          } catch (IOException e) {
            String hint = FileKinds.hintFor(head);
            throw new IOException(e.getMessage() + (hint.contains("sharded") ? "" : hint), e);
          }
          if (!index.has("weight_map")) {
            throw new IOException(
                "it has no \"weight_map\", so it is not the index of a sharded model");
          }
          Map<String, Path> shards = new TreeMap<>();
          for (Map.Entry<String, Json> each : index.get("weight_map").members().entrySet()) {
            shards.put(each.getKey(), beside(file, each.getValue().text()));
          }
          Map<String, String> metadata = new TreeMap<>();
          if (index.has("metadata")) {
            index
                .get("metadata")
                .members()
                .forEach(
                    (key, value) ->
                        metadata.put(
                            key,
                            value.element().isJsonPrimitive()
                                ? value.element().getAsString()
                                : value.element().toString()));
          }
          return new ShardIndex(shards, metadata);
        });
  }

  /** Returns the names of some tensors by their shards, so that each shard is opened once. */
  Map<Path, List<String>> byShard(Collection<String> names) {
    Map<Path, List<String>> groups = new TreeMap<>();
    names.forEach(
        name ->
            groups
                .computeIfAbsent(
                    Objects.requireNonNull(shards.get(name)), shard -> new ArrayList<>())
                .add(name));
    return groups;
  }

  /** An index comes with a download, and must not lead to the reader's other files. */
  private static Path beside(Path index, String shard) throws IOException {
    try {
      Path relative = index.getFileSystem().getPath(shard).normalize();
      if (relative.getRoot() != null || relative.startsWith("..")) {
        throw new IOException("its shard " + shard + " is outside its folder");
      }
      return index.resolveSibling(relative);
    } catch (InvalidPathException e) {
      throw new IOException("the name of a shard is no path: " + e.getMessage(), e);
    }
  }
}
