package dev.opsmith.io.binary;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.io.Samples.assertUnreadable;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.Ops;
import dev.opsmith.io.Npy;
import dev.opsmith.io.Safetensors;
import dev.opsmith.io.Samples;
import dev.opsmith.program.Models;
import dev.opsmith.program.Program;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** What every reader and writer of files has in common. */
final class BinaryFilesTest {
  private static final List<Samples.Reader> READERS =
      List.of(Program::load, Npy::read, Safetensors::read);

  @TempDir Path folder;

  /** Starts a save, says so, and then waits to be killed. */
  static final class StuckSave {
    public static void main(String[] arguments) throws IOException {
      BinaryFiles.write(
          Path.of(arguments[0]),
          out -> {
            BinaryFiles.drain(ByteBuffer.allocate(100), out);
            System.out.println("writing");
            System.in.readAllBytes();
          });
    }
  }

  @Test
  void everyReaderNamesAForeignFileAndSaysWhatToDo() throws IOException {
    String pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    String index =
        "{\n  \"metadata\": {\"total_size\": 8},\n  \"weight_map\": {\"w\": \"1.safetensors\"}\n}";
    assertNamed(pointer, "Git LFS pointer", "git lfs pull");
    assertNamed(index, "index of a sharded model", "Safetensors.read");
    assertNamed("\u00ef\u00bb\u00bf\r\n" + index, "index of a sharded model");
    assertNamed("\b\n\u0012\u0007pytorch\u001a\u00062.10.0:", "ONNX model", "torch.export.save");
    assertNamed("\b\r:@\n\u000e\n\u0001x\u0012\u0001y", "ONNX model");
    assertNamed("<!DOCTYPE html>\n<html>", "web page");

    Safetensors.write(folder.resolve("weights"), Map.of("w", Ops.ones(1)));
    assertUnreadable(Program::load, folder.resolve("weights"), "weights but no graph");
    assertUnreadable(Safetensors::read, Models.file("version-1.opsmith"), "Program.load");
    READERS.forEach(reader -> assertUnreadable(reader, folder, "it is a folder"));
  }

  @Test
  void anInterruptIsNamedAndKept() throws IOException {
    Path weights = folder.resolve("weights");
    Safetensors.write(weights, Map.of("w", Ops.ones(1)));
    assertInterrupted(() -> Safetensors.read(weights));
    assertInterrupted(() -> Npy.read(Models.file("mlp-input.npy")));
    assertInterrupted(() -> Program.load(Models.file("mlp.pt2")));
    assertInterrupted(() -> Npy.write(weights, Ops.ones(1)));
    assertThat(files()).containsExactly(weights);

    assertInterruptedBy(
        () ->
            Program.loader()
                .onProgress(share -> Thread.currentThread().interrupt())
                .load(Models.file("mixed.pt2")));
  }

  @Test
  @Timeout(60)
  void aSaveDeletesTheDraftOfAKilledOneButNotOfALiveOne() throws Exception {
    Path file = folder.resolve("saved.npy");
    Npy.write(file, Ops.ones(2));
    Process other =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-classpath",
                System.getProperty("java.class.path"),
                StuckSave.class.getName(),
                file.toString())
            .start();
    try {
      assertThat(other.inputReader(UTF_8).readLine()).isEqualTo("writing");
      List<Path> during = files();
      assertThat(during.size()).isGreaterThan(1);
      Npy.write(file, Ops.ones(3));
      assertThat(files()).containsExactlyElementsIn(during);
    } finally {
      other.toHandle().destroyForcibly();
      other.waitFor();
    }
    Path next = folder.resolve("next.npy");
    Npy.write(next, Ops.ones(4));
    assertThat(files()).containsExactly(file, next);
    assertThat(Npy.read(file).numel()).isEqualTo(3);
  }

  @Test
  void twoSavesOfOneProcessLeaveEachOtherAlone() throws IOException {
    Path outer = folder.resolve("outer");
    Path inner = folder.resolve("inner");
    BinaryFiles.write(outer, out -> Npy.write(inner, Ops.ones(1)));
    assertThat(files()).containsExactly(outer, inner);
  }

  @Test
  void aFileCanBeSavedIntoAZip() throws IOException {
    try (FileSystem zip =
        FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", true))) {
      Npy.write(zip.getPath("x.npy"), Ops.ones(3));
      assertThat(Npy.read(zip.getPath("x.npy")).numel()).isEqualTo(3);
      try (Stream<Path> entries = Files.list(zip.getPath("/"))) {
        assertThat(entries.count()).isEqualTo(1);
      }
    }
  }

  private void assertNamed(String bytes, String... fragments) throws IOException {
    Path file = Files.writeString(folder.resolve("foreign"), bytes, ISO_8859_1);
    for (String fragment : fragments) {
      READERS.forEach(reader -> assertUnreadable(reader, file, fragment));
    }
  }

  private static void assertInterrupted(Executable work) {
    Thread.currentThread().interrupt();
    assertInterruptedBy(work);
  }

  private static void assertInterruptedBy(Executable work) {
    boolean isKept;
    try {
      assertThat(assertThrows(InterruptedIOException.class, work))
          .hasMessageThat()
          .contains("the thread was interrupted");
    } finally {
      isKept = Thread.interrupted();
    }
    assertThat(isKept).isTrue();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
