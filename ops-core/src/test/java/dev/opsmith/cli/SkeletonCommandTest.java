package dev.opsmith.cli;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SkeletonCommandTest {
  private static final String SCHEMA =
      "acme::top.out(Tensor self, SymInt[2] LU_size=1, str mark='#', *, Tensor(a!) values, Tensor(b!) at) -> (Tensor(a!) values, Tensor(b!))";

  @TempDir Path folder;
  private final StringWriter errors = new StringWriter();

  private int run(String... arguments) {
    errors.getBuffer().setLength(0);
    return Main.commandLine()
        .setOut(new PrintWriter(new StringWriter()))
        .setErr(new PrintWriter(errors, true))
        .execute(arguments);
  }

  private int skeleton(byte[] schemas, String... more) throws IOException {
    String file = Files.write(folder.resolve("schemas.txt"), schemas).toString();
    Stream<String> usual =
        Stream.of("skeleton", file, "--package", "com.acme", "--out", folder.toString());
    return run(Stream.concat(usual, Stream.of(more)).toArray(String[]::new));
  }

  private int skeleton(String schemas, String... more) throws IOException {
    return skeleton(schemas.getBytes(UTF_8), more);
  }

  private Path written() {
    return folder.resolve("com/acme/TopKernels.java");
  }

  @Test
  void writesMethodsThatAwaitABody() throws IOException {
    assertThat(skeleton(SCHEMA)).isEqualTo(0);

    assertThat(Files.readString(written()))
        .endsWith(
            """
            public final class TopKernels {
              private TopKernels() {}

              public record TopOutResult(Tensor values, @Name("") Tensor result1) {}

              @Op("top")
              @Overload("out")
              static TopOutResult topOut(
                  Tensor self,
                  @Name("LU_size") @Length(2) @Default("1") long[] lUSize,
                  @Default("'#'") String mark,
                  @Out Tensor values,
                  @Out Tensor at) {
                throw new UnsupportedOperationException("acme::top.out awaits its body");
              }
            }
            """);
  }

  @Test
  void anOrdinaryVariantOfTheFileReadsLikeTheCleanOne() throws IOException {
    assertThat(skeleton(SCHEMA)).isEqualTo(0);

    // Were the result any different, the command would refuse to replace it.
    String variant =
        "\ufeff# Ported.\r\n\r\n\t" + SCHEMA.replace(", ", ",\u00a0") + "  # it's the only one\r\n";
    assertThat(skeleton(variant)).isEqualTo(0);
    assertThat(skeleton(variant.getBytes(UTF_16LE))).isEqualTo(0);
  }

  @Test
  void namesWhatItCannotExpressAndWritesTheRest() throws IOException {
    String schemas =
        """
        acme::set(Storage source) -> ()
        acme::top(Tensor[] xs) -> Tensor
        acme::top(int k) -> Tensor
        acme::top.scalars(Scalar[] xs) -> Tensor
        acme::odd(Tensor(b!) x) -> ()
        acme::bad(int k=1.5) -> ()
        """;

    assertThat(skeleton(schemas)).isEqualTo(1);

    List<String> lines =
        errors.toString().lines().map(line -> line.substring(line.indexOf("schemas.txt"))).toList();
    assertThat(lines).hasSize(5);
    assertThat(lines.get(0))
        .startsWith("schemas.txt:1: cannot express acme::set: the type Storage");
    assertThat(lines.get(1)).contains("same name as acme::top");
    assertThat(lines.get(2)).contains("acme::top.scalars: its stub top(List)");
    assertThat(lines.get(3)).contains("the nearest is acme::odd(Tensor(a!) x) -> ()");
    assertThat(lines.get(4)).contains("[DefaultType]");
    assertThat(Files.readString(written())).contains("top(List<Tensor> xs)");
  }

  @Test
  void aBodyIsNotLost() throws IOException {
    skeleton(SCHEMA);
    Files.writeString(written(), "my work");

    assertThat(skeleton(SCHEMA)).isEqualTo(2);
    assertThat(Files.readString(written())).isEqualTo("my work");
    assertThat(skeleton(SCHEMA, "--force")).isEqualTo(0);
  }

  @Test
  void badInputGetsOneLineAndWritesNothing() throws IOException {
    assertBadInput(
        skeleton(SCHEMA + "\nacme::f(Tensr x) -> ()"),
        "schemas.txt:2: column 9: unknown type 'Tensr'");
    assertBadInput(
        skeleton(SCHEMA + "\nother::f() -> ()"), "schemas.txt:2: the namespace is \"other\"");
    assertBadInput(skeleton("# nothing"), "has no schemas");
    assertBadInput(skeleton("f() -> ()"), "--namespace");
    assertBadInput(skeleton(new byte[] {(byte) 0x89, 'P', 'N', 'G'}), "not UTF-8");
    assertBadInput(
        run("skeleton", "nowhere.txt", "--package", "p", "--out", "."),
        "nowhere.txt: there is no such file");
    assertBadInput(
        run("skeleton", "nowhere.txt", "--package", "a.new", "--out", "."),
        "not a Java package name");
    assertBadInput(run("skeleton"), "see 'opsmith skeleton --help'");
    assertBadInput(run(), "subcommand");
    assertThat(Files.exists(folder.resolve("com"))).isFalse();
  }

  private void assertBadInput(int status, String message) {
    assertThat(status).isEqualTo(2);
    assertThat(errors.toString().lines().count()).isEqualTo(1);
    assertThat(errors.toString()).contains(message);
  }
}
