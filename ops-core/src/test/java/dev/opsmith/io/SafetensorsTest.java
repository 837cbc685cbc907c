package dev.opsmith.io;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static dev.opsmith.io.Samples.assertUnreadable;
import static dev.opsmith.io.Samples.file;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("json")
final class SafetensorsTest {
  @TempDir Path folder;

  @Test
  void readsAndWritesWhatThePackageDoes() throws IOException {
    Path original = file("own.safetensors");
    Map<String, Tensor> tensors = Safetensors.read(original);

    Safetensors.write(folder.resolve("out"), tensors, Safetensors.readMetadata(original));

    assertThat(tensors.get("float64").toLongArray()).isEqualTo(Samples.VALUES);
    assertThat(tensors.get("größe \"<1>\"").getDouble()).isEqualTo(2.5);
    assertThat(Files.readAllBytes(folder.resolve("out"))).isEqualTo(Files.readAllBytes(original));
  }

  @Test
  void narrowTypesAreWidened() throws IOException {
    Map<String, Tensor> tensors =
        Safetensors.read(file("narrow.safetensors"), ReadOption.WIDEN_HALVES);

    assertThat(tensors.keySet()).containsExactly("bfloat16", "float16", "int16", "int8").inOrder();
    tensors.values().forEach(tensor -> assertThat(tensor.toLongArray()).isEqualTo(Samples.VALUES));
    assertThat(Safetensors.read(file("narrow.safetensors")).values().stream().map(Tensor::dtype))
        .containsExactly(DType.BFLOAT16, DType.FLOAT16, DType.INT32, DType.INT32)
        .inOrder();
  }

  @Test
  void everyKeptDtypeIsWrittenAsThePackageWroteIt(@TempDir Path out) throws IOException {
    Map<String, Tensor> tensors =
        Safetensors.read(file("every.safetensors"), ReadOption.KEEP_DTYPES);
    Safetensors.write(out.resolve("x"), tensors);

    tensors.forEach((name, tensor) -> assertThat(tensor.dtype().toString()).isEqualTo(name));
    assertThat(Files.readAllBytes(out.resolve("x")))
        .isEqualTo(Files.readAllBytes(file("every.safetensors")));
    assertRefused(
        () -> Safetensors.write(out.resolve("x"), Map.of("z", Tensor.zeros(DType.COMPLEX128))),
        "complex128",
        "viewAsReal");
  }

  @Test
  void aBadFileNamesItsCause() throws IOException {
    String entry = "\"%s\":{\"dtype\":\"%s\",\"shape\":[%d],\"data_offsets\":[0,%d]}";
    String one = entry.formatted("a", "F32", 1, 4);

    assertUnreadable(Safetensors::read, file("f4.npy"), "it is a .npy file");
    assertUnreadable(Safetensors::read, withHeader(one + "," + one), "two tensors");
    assertUnreadable(
        Safetensors::read,
        withHeader(one + "," + entry.formatted("b", "F32", 1, 4)),
        "should lie at bytes 4 to 8");
    assertUnreadable(
        Safetensors::read,
        withHeader(entry.formatted("a", "F32", 2_000_000_000, 8_000_000_000L)),
        "truncated");
    assertUnreadable(
        Safetensors::read,
        withHeader(entry.formatted("a", "F8_E4M3", 4, 4)),
        "\"F8_E4M3\", which is float8; convert it");
    assertUnreadable(
        Safetensors::read, withHeader("\"a\":{\"x\":" + "[".repeat(100_000)), "Nesting limit");
  }

  @Test
  @Timeout(60)
  void damageIsNeverWorseThanARefusal() throws IOException {
    Samples.fuzz(Safetensors::read, file("own.safetensors"), folder.resolve("damaged"));
  }

  private Path withHeader(String members) throws IOException {
    byte[] header = ("{" + members + "}").getBytes(UTF_8);
    return Files.write(
        folder.resolve("made"),
        ByteBuffer.allocate(header.length + 12)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putLong(header.length)
            .put(header)
            .array());
  }
}
