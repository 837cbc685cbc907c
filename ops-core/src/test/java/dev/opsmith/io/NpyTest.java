package dev.opsmith.io;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static dev.opsmith.io.Samples.assertUnreadable;
import static dev.opsmith.io.Samples.file;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.ComplexNumber;
import dev.opsmith.DType;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class NpyTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "i1, INT32, -5",
    "u1, INT32, 251",
    "i2, INT32, -5",
    "u2, INT32, 65531",
    "i4, INT32, -5",
    "u4, INT64, 4294967291",
    "i8, INT64, -5",
    "f4, FLOAT32, -5",
    "f8, FLOAT64, -5",
    "big-endian, FLOAT32, -5",
    "fortran, FLOAT32, -5",
    "version2, FLOAT32, -5",
    "version3, FLOAT32, -5"
  })
  void readsWhatNumPyWrites(String name, DType dtype, long last) throws IOException {
    Tensor tensor = Npy.read(file(name + ".npy"));

    assertThat(tensor.dtype()).isEqualTo(dtype);
    assertThat(tensor.shape()).isEqualTo(new long[] {2, 3});
    assertThat(tensor.toLongArray()).isEqualTo(new long[] {0, 1, 2, 3, 100, last});
  }

  @ParameterizedTest
  @ValueSource(strings = {"b1", "i4", "i8", "f4", "f8", "scalar", "empty"})
  void writesTheBytesThatNumPyDoes(String name) throws IOException {
    Npy.write(folder.resolve("out.npy"), Npy.read(file(name + ".npy")));

    assertThat(Files.readAllBytes(folder.resolve("out.npy")))
        .isEqualTo(Files.readAllBytes(file(name + ".npy")));
  }

  @Test
  void writesViewsOfAnySize() throws IOException {
    Tensor matrix = Ops.arange(90_000).view(300, 300);
    for (Tensor view :
        List.of(matrix.t(), matrix.slice(0, 7L), matrix.gt(5), matrix.get(0).toSparse())) {
      Npy.write(folder.resolve("out.npy"), view);

      assertThat(Npy.read(folder.resolve("out.npy")).toLongArray()).isEqualTo(view.toLongArray());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "i1, INT8",
    "u1, UINT8",
    "i2, INT16",
    "f2, FLOAT16",
    "c8, COMPLEX64",
    "c16, COMPLEX128"
  })
  void aKeptDtypeIsWrittenAsNumPyWroteIt(String code, DType dtype, @TempDir Path out)
      throws IOException {
    Tensor tensor = Npy.read(file(code + ".npy"), ReadOption.KEEP_DTYPES);
    Npy.write(out.resolve("x.npy"), tensor.t().contiguous().t());

    assertThat(tensor.dtype()).isEqualTo(dtype);
    assertThat(tensor.getComplex(1, 1)).isEqualTo(new ComplexNumber(100, 0));
    assertThat(Files.readAllBytes(out.resolve("x.npy")))
        .isEqualTo(Files.readAllBytes(file(code + ".npy")));
    assertRefused(
        () -> Npy.write(out.resolve("x.npy"), tensor.to(DType.BFLOAT16)), "NumPy has no bfloat16");
  }

  @Test
  void halvesAreWidenedOnRequest() throws IOException {
    assertThat(Npy.read(file("f2.npy")).dtype()).isEqualTo(DType.FLOAT16);
    assertThat(Npy.read(file("f2.npy"), ReadOption.WIDEN_HALVES).dtype()).isEqualTo(DType.FLOAT32);
    assertThat(Npy.read(file("halves.npy"), ReadOption.WIDEN_HALVES).toFloatArray())
        .isEqualTo(
            new float[] {0x1p-24f, -0f, 65504, 0x1.55p-2f, Float.POSITIVE_INFINITY, Float.NaN});
  }

  @Test
  void anotherWritersHeaderReadsAlike() throws IOException {
    assertThat(
            Npy.read(withHeader("{\"shape\":( 1L, ),\"fortran_order\":False,\"descr\":\"=i4\"}", 4))
                .shape())
        .isEqualTo(new long[] {1});
  }

  @Test
  void aBadFileNamesItsCause() throws IOException {
    String header = "{'descr': '<f4', 'fortran_order': False, 'shape': (%s)}";

    assertUnreadable(Npy::read, file("objects.npy"), "unpickled");
    assertUnreadable(Npy::read, file("structured.npy"), "structured");
    assertUnreadable(Npy::read, file("u8.npy"), "18446744073709551611");
    assertUnreadable(Npy::read, file("own.safetensors"), "no .npy file");
    assertUnreadable(Npy::read, withHeader(header.formatted("2000000000,"), 4), "truncated");
    assertUnreadable(
        Npy::read, withHeader(header.formatted("4294967296, 4294967296"), 0), "more elements");
    assertUnreadable(Npy::read, withHeader(header.formatted("-1,"), 0), "negative");
    assertUnreadable(Npy::read, withHeader(header.formatted("1,"), 8), "too long");
  }

  @Test
  void aFailedWriteLeavesTheOldFile() throws IOException {
    Path file = Files.writeString(folder.resolve("out.npy"), "old");

    assertThrows(
        IllegalArgumentException.class, () -> Npy.write(file, Ops.ones(1).expand(1L << 40)));

    assertThat(Files.readString(file)).isEqualTo("old");
    assertThat(folder.toFile().list()).hasLength(1);
    assertUnreadable(
        absent -> Npy.write(absent, Ops.ones(1)), folder.resolve("no/out.npy"), "no such folder");
  }

  @Test
  @Timeout(60)
  void damageIsNeverWorseThanARefusal() throws IOException {
    Samples.fuzz(Npy::read, file("fortran.npy"), folder.resolve("damaged.npy"));
  }

  private Path withHeader(String header, int dataBytes) throws IOException {
    ByteBuffer bytes =
        ByteBuffer.allocate(10 + header.length() + dataBytes).order(ByteOrder.LITTLE_ENDIAN);
    bytes
        .put(Files.readAllBytes(file("f4.npy")), 0, 8)
        .putShort((short) header.length())
        .put(header.getBytes(UTF_8));
    return Files.write(folder.resolve("made.npy"), bytes.array());
  }
}
