package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.Tensor;
import dev.opsmith.io.Npy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that come from a jar or a stream. */
final class ProgramSourcesTest {
  @TempDir Path scratch;

  private static void assertIsTheTiedModel(Program program) throws IOException {
    Models.assertClose(
        program
            .run(Tensor.of(new long[] {5, 0, 2}), Tensor.of(new float[] {1, 2, 4, 3, -1, 5}))
            .get(0),
        Npy.read(Models.file("tied-expected.npy")));
  }

  /** Permissions do not stop root, so the open jar's folder is taken away instead. */
  @ParameterizedTest
  @ValueSource(strings = {"tied.pt2", "version-1.opsmith"})
  void nothingIsWrittenBesideAJar(String name) throws IOException {
    Path folder = Files.createDirectory(scratch.resolve("lib"));
    Path jar =
        Models.pack(
            Map.of(
                "model", Files.readAllBytes(Models.file(name)),
                "input", Files.readAllBytes(Models.file("mlp-input.npy"))),
            folder.resolve("app.jar"));
    try (FileSystem inside = FileSystems.newFileSystem(jar)) {
      Files.move(folder, scratch.resolve("elsewhere"));
      assertIsTheTiedModel(Program.load(inside.getPath("model")));
      assertThat(Npy.read(inside.getPath("input")).shape()).isEqualTo(new long[] {5, 3});
      Files.move(scratch.resolve("elsewhere"), folder);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"tied.pt2", "version-1.opsmith"})
  void aStreamIsReadToItsEndAndLeftOpen(String name) throws IOException {
    try (InputStream in = Files.newInputStream(Models.file(name))) {
      assertIsTheTiedModel(Program.load(in));
      assertThat(in.read()).isEqualTo(-1);
    }
  }

  @Test
  void aBadStreamIsNamedAndLeavesNoCopy() throws IOException {
    List<Path> before = copies();
    byte[] whole = Files.readAllBytes(Models.file("version-1.opsmith"));
    assertUnreadable(new ByteArrayInputStream(Arrays.copyOf(whole, whole.length - 1)), "truncated");
    assertUnreadable(
        new ByteArrayInputStream("version https://git-lfs.github.com/spec/v1\n".getBytes(UTF_8)),
        "Git LFS pointer");
    InputStream broken = InputStream.nullInputStream();
    broken.close();
    assertUnreadable(broken, "Stream closed");
    assertThat(copies()).containsExactlyElementsIn(before);
    assertThat(assertThrows(NullPointerException.class, () -> Program.load((InputStream) null)))
        .hasMessageThat()
        .contains("resource that was not found");
  }

  private static void assertUnreadable(InputStream in, String cause) {
    assertThat(assertThrows(IOException.class, () -> Program.load(in)))
        .hasMessageThat()
        .containsMatch("^cannot read the stream: .*" + cause);
  }

  private static List<Path> copies() throws IOException {
    try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
      return files
          .filter(file -> file.getFileName().toString().matches("opsmith.*\\.tmp"))
          .toList();
    }
  }
}
