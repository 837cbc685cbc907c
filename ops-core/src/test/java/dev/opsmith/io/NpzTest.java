package dev.opsmith.io;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.io.Samples.assertUnreadable;
import static dev.opsmith.io.Samples.file;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class NpzTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"plain.npz", "compressed.npz"})
  void readsWhatNumPyWrote(String name) throws IOException {
    Map<String, Tensor> arrays = Npz.read(file(name), ReadOption.KEEP_DTYPES);

    assertThat(arrays.keySet()).containsExactly("x", "größe", "layer/bias", "arr_0").inOrder();
    assertThat(arrays.values().stream().map(Tensor::dtype))
        .containsExactly(DType.FLOAT32, DType.INT8, DType.FLOAT64, DType.INT64)
        .inOrder();
    arrays.values().forEach(each -> assertThat(each.toLongArray()).isEqualTo(Samples.VALUES));
  }

  @Test
  void eachEntryIsTheFileThatNumPyWrites() throws IOException {
    Map<String, Tensor> arrays = Map.of("x", Npy.read(file("fortran.npy")));
    Npz.write(folder.resolve("a"), arrays);
    Npz.writeCompressed(folder.resolve("b"), arrays);

    for (String name : List.of("a", "b")) {
      try (ZipFile zip = new ZipFile(folder.resolve(name).toFile())) {
        ZipEntry entry = zip.getEntry("x.npy");
        assertThat(entry.getMethod())
            .isEqualTo(name.equals("a") ? ZipEntry.STORED : ZipEntry.DEFLATED);
        assertThat(zip.getInputStream(entry).readAllBytes())
            .isEqualTo(Files.readAllBytes(file("f4.npy")));
      }
    }
  }

  @Test
  void zerosAndEmptyArchivesComeBack() throws IOException {
    Path file = folder.resolve("x.npz");
    Npz.writeCompressed(file, Map.of("zeros", Tensor.zeros(DType.INT64, 2_000_000)));
    assertThat(Npz.read(file).get("zeros").numel()).isEqualTo(2_000_000);

    Npz.write(file, Map.of());
    assertThat(Npz.read(file)).isEmpty();
  }

  @Test
  void aFailedWriteKeepsTheOldFile() throws IOException {
    Path file = Files.copy(file("plain.npz"), folder.resolve("x.npz"));

    assertThrows(
        IllegalArgumentException.class,
        () -> Npz.write(file, Map.of("x", Tensor.zeros(DType.BFLOAT16))));
    assertThat(Files.mismatch(file, file("plain.npz"))).isEqualTo(-1);
  }

  @Test
  void anArchiveThatWasPackedAgainIsRead() throws IOException {
    assertThat(Npz.read(zipOf("f4.npy", "data/", "data/x.npy", "__MACOSX/data/._x.npy")).keySet())
        .containsExactly("data/x");
  }

  @Test
  void aBadFileNamesItsCause() throws IOException {
    assertUnreadable(Npz::read, file("f4.npy"), "it is a .npy file");
    assertUnreadable(Npz::read, zipOf("f4.npy", "model/data.pkl"), "it holds model/data.pkl");
    assertUnreadable(Npz::read, zipOf("objects.npy", "x.npy"), "in \"x\": it holds Python objects");
    assertUnreadable(Npy::read, file("plain.npz"), "Npz.read");
    Samples.fuzz(Npz::read, file("compressed.npz"), folder.resolve("changed"));
  }

  private Path zipOf(String contents, String... names) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("zip")))) {
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name));
        Files.copy(file(contents), zip);
      }
    }
    return folder.resolve("zip");
  }
}
