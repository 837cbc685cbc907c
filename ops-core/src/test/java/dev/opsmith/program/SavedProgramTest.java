package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.fixture.FixtureOps;
import dev.opsmith.io.Npy;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("json")
final class SavedProgramTest {
  private static final Tensor PAIR = Tensor.of(new float[] {4, 8});

  @TempDir Path scratch;

  static Program sent(Program program) {
    try {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(List.of(program, "what follows"));
      }
      List<?> read =
          (List<?>)
              new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
      assertThat(read.get(1)).isEqualTo("what follows");
      return (Program) read.get(0);
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  static Program sentByKryo(Program program) {
    Kryo kryo = new Kryo();
    kryo.setRegistrationRequired(false);
    Output out = new Output(1 << 12, -1);
    kryo.writeClassAndObject(out, program);
    return (Program) kryo.readClassAndObject(new Input(out.toBytes()));
  }

  @Test
  void kryoSendsAProgramThatCanBeRunAndSentOn() throws IOException {
    Program original = Program.load(Models.file("mixed.pt2"));
    Tensor input = Npy.read(Models.file("mixed-input.npy"));
    for (Program copy :
        List.of(
            sentByKryo(original), sentByKryo(sentByKryo(original)), sent(sentByKryo(original)))) {
      assertThat(copy.run(input).get(0).toFloatArray())
          .isEqualTo(original.run(input).get(0).toFloatArray());
      assertThat(copy.toString()).isEqualTo(original.toString());
    }
  }

  @Test
  void kryoSendsWeightsOfEveryDtype() {
    for (DType dtype : DType.values()) {
      Tensor weight = Tensor.of(new float[] {0, 1}).to(dtype);
      Program copy = sentByKryo(Program.trace(x -> x.mul(weight), PAIR));
      assertThat(copy.run(PAIR).get(0).real().toDoubleArray()).isEqualTo(new double[] {0, 8});
    }
  }

  @Test
  void kryoSendsBuffersAsTheyAreNowAndSharesNone() throws IOException {
    Program counter = Program.load(Models.file("counter.pt2"));
    counter.run(Ops.zeros(2));
    Program copy = sentByKryo(counter);
    assertThat(copy.run(Ops.zeros(2)).get(0).getDouble(0)).isEqualTo(2);
    assertThat(counter.run(Ops.zeros(2)).get(0).getDouble(0)).isEqualTo(2);
  }

  @Test
  void whatKryoCouldNotSendSaysWhyAtItsFirstUse() {
    Program copy =
        sentByKryo(Program.trace(x -> x.multinomial(1, false, Generator.seeded(1)), PAIR));
    assertThat(assertThrows(IllegalStateException.class, () -> copy.run(PAIR)))
        .hasMessageThat()
        .contains("is given a Generator");
  }

  /** The file is never to be written again: it stands for those that users have. */
  @Test
  void readsVersion1() throws IOException {
    List<Tensor> outputs =
        Program.load(Models.file("version-1.opsmith"))
            .run(Tensor.of(new long[] {5, 0, 2}), Tensor.of(new float[] {1, 2, 4, 3, -1, 5}));
    Models.assertClose(outputs.get(0), Npy.read(Models.file("tied-expected.npy")));
    assertThat(outputs.get(1).item()).isEqualTo(Scalar.of(10));
  }

  /** So the file is the very one that a release without the argument writes, and reads. */
  @Test
  void anArgumentAtItsDefaultIsNotWritten() throws IOException {
    Path file = scratch.resolve("mix");
    Program.trace(x -> FixtureOps.mix(x, x.neg(), 0.5), PAIR).save(file);
    assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("share");
    assertThat(Program.load(file).run(PAIR).get(0).toFloatArray()).isEqualTo(new float[] {0, 0});

    Program.trace(x -> FixtureOps.mix(x, x.neg(), 0.25), PAIR).save(file);
    assertThat(Files.readString(file, ISO_8859_1)).contains("\"share\":{\"float\":\"0.25\"}");
    assertThat(Program.load(file).run(PAIR).get(0).toFloatArray()).isEqualTo(new float[] {2, 4});
  }

  @Test
  void textStaysText() {
    String message = "\"}]\\ \u2028\n<é>";
    Program program =
        Program.trace(
            x -> {
              Operators.get("aten::_assert_async.msg").call(x.gt(0).all(), message);
              return x;
            },
            PAIR);
    assertRefused(() -> sent(program).run(PAIR.neg()), message);
  }

  @Test
  void aFailedSaveLeavesTheOldFileWhole() throws IOException {
    Path file = scratch.resolve("model");
    Program.trace(Tensor::neg, PAIR).save(file);
    byte[] before = Files.readAllBytes(file);
    Program random = Program.trace(x -> x.multinomial(1, false, Generator.seeded(1)), PAIR);
    assertThat(assertThrows(IOException.class, () -> random.save(file)))
        .hasMessageThat()
        .contains("is given a Generator");
    assertThat(Files.readAllBytes(file)).isEqualTo(before);
    try (Stream<Path> files = Files.list(scratch)) {
      assertThat(files.toList()).containsExactly(file);
    }
  }
}
