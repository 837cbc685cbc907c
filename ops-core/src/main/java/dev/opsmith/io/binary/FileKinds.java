package dev.opsmith.io.binary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.regex.Pattern;

/** Says what a file is that a reader has refused, and what to do with it. */
public final class FileKinds {
  static final int HEAD_BYTES = 1024;

  private static final String TEXT = "(?:\\xEF\\xBB\\xBF)?\\s*";

  /** The pattern matches the start of a file, with a character for each byte. */
  private record Kind(String pattern, String description) {}

  private static final List<Kind> KINDS =
      List.of(
          new Kind(
              "...\\x00{5}\\{\"",
              "a safetensors file, which has weights but no graph; read it with Safetensors.read"),
          new Kind(
              "PK",
              "a zip archive, as .npz, .pt and .pt2 files are; Npz.read reads the first kind"),
          new Kind("\\x93N", "a .npy file"),
          new Kind("\\x80[\\x00-\\x05]", "a pickle, and nothing is ever unpickled"),
          new Kind("OPSMITH\\n", "a saved program; read it with Program.load"),
          new Kind(
              TEXT + "version https://git-lfs",
              "a Git LFS pointer; fetch the file that it stands for with \"git lfs pull\""),
          new Kind(
              TEXT + "\\{.*\"weight_map\"",
              "the index of a sharded model; read it with Safetensors.read, under a name that ends in .index.json"),
          new Kind(
              TEXT + "(?i:<!doctype html|<html)",
              "a web page; download the file itself, and not the page that shows it"),
          // Protobuf has no magic number. This is a small ir_version, and the tag of a later field.
          new Kind(
              "\\x08[\\x01-\\x1F][\\x12\\x1A\\x22\\x28\\x32\\x3A\\x42]",
              "an ONNX model; export the PyTorch model with torch.export.export and torch.export.save instead"));

  private FileKinds() {}

  /** Returns the end of a message about a file with these first bytes; empty if nothing known. */
  public static String hintFor(byte[] head) {
    String text = new String(head, ISO_8859_1);
    return KINDS.stream()
        .filter(kind -> Pattern.compile(kind.pattern(), Pattern.DOTALL).matcher(text).lookingAt())
        .map(kind -> "; it is " + kind.description())
        .findFirst()
        .orElse("");
  }
}
