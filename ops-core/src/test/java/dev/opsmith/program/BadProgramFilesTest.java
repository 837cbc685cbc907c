package dev.opsmith.program;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opsmith.Tensor;
import dev.opsmith.io.Npy;
import dev.opsmith.io.Samples;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
final class BadProgramFilesTest {
  private static final String[] SPOILERS = {
    "0",
    "-1",
    "3",
    "99999999999",
    "9223372036854775807",
    "1e99",
    "null",
    "true",
    "\"\"",
    "\"x\"",
    "\"linear\"",
    "\"1 // 0\"",
    "[]",
    "{}",
    "[[1]]"
  };
  private static final Pattern ATOM =
      Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"|-?[0-9]+|true|false|null");

  @TempDir Path scratch;

  private static void assertUnreadable(Path file, String cause) {
    Samples.assertUnreadable(Program::load, file, cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          archive_version | 0 | 1 | archive version is 1
          model.json | "major": 8 | "major": 9 | upgrade Opsmith
          model.json | {"graph_module" | {graph_module | model.json is corrupt
          model.json | "guards_code": [ | "guards_code": ["G['y'] > 1" | cannot be checked here
          model.json | "nodes" | "notes" | graph_module/graph has no "nodes"
          model.json | "name": "bias" | "name": "bios" | did you mean 'bias'
          model.json | torch.ops.aten.relu.default | os.system | Python function os.system
          weights_config.json | "use_pickle": false | "use_pickle": true | nothing is ever unpickled
          weights_config.json | {"as_int": 4} | {"as_int": 4000000000} | reaches past the end
          weights_config.json | "storage_offset": {"as_int": 0} | "storage_offset": {"as_int": 1} | reaches past the end
          weights_config.json | "strides": [{"as_int": 3} | "strides": [{"as_int": -3} | negative stride
          weights_config.json | "dtype": 7 | "dtype": 9 | complex32
          weights_config.json | weight_0 | ../../weight_0 | it has no mlp/data/weights/../../weight_0
          """)
  void namesTheFileAndTheCause(String entry, String from, String to, String cause)
      throws IOException {
    assertUnreadable(Models.edited("mlp.pt2", entry, from, to, scratch.resolve("bad.pt2")), cause);
  }

  @Test
  void saysWhatAForeignFileIs() throws IOException {
    Path file = scratch.resolve("foreign");
    assertUnreadable(Models.file("pickle.pt"), "pickle from torch.save");
    assertUnreadable(Models.file("mlp-input.npy"), "it is a .npy file");
    assertUnreadable(
        Models.edited(
            "branching.pt2",
            "model.json",
            "higher_order.cond",
            "higher_order.scan",
            scratch.resolve("scan.pt2")),
        "higher-order operator scan");
    assertUnreadable(
        Models.pack(Map.of("m/data.pkl", new byte[1], "m/constants.pkl", new byte[1]), file),
        "TorchScript");
    assertUnreadable(
        Files.write(file, new byte[] {(byte) 0x80, 4, 0, 0, 0, 0, 0, 0, 0}), "it is a pickle");
    byte[] newer = Files.readAllBytes(Models.file("version-1.opsmith"));
    newer[8] = 3;
    assertUnreadable(Files.write(file, newer), "version 3, which is newer");
  }

  @Test
  void saysWhatOnlyPyTorchCanDoAndHowToExportWithoutIt() {
    assertUnreadable(Models.file("vmap.pt2"), "torch.vmap");
    assertUnreadable(Models.file("vmap.pt2"), "run_decompositions()");
    assertUnreadable(Models.file("meta.pt2"), "weight is on the meta device");
    assertUnreadable(Models.file("float8.pt2"), "float8_e4m3fn");
    assertUnreadable(Models.file("float8.pt2"), "model.float()");
  }

  @Test
  void anOldArchiveIsToldWhichPyTorchToUse() throws IOException {
    for (String version : List.of("2.7", "2.8")) {
      assertUnreadable(Models.file("pytorch-" + version + ".pt2"), "from PyTorch 2.8 or earlier");
      assertUnreadable(Models.file("pytorch-" + version + ".pt2"), "PyTorch 2.9 or later");
    }
    Program oldest = Program.load(Models.file("pytorch-2.9.pt2"));
    assertThat(oldest.run(Tensor.of(new float[] {1, 2, 3}, 1, 3)).get(0).getDouble(0, 0))
        .isEqualTo(12.5);
  }

  @Test
  void aSmallFileCannotClaimTheHeapOrTheStack() throws IOException {
    Path file = scratch.resolve("greedy");
    assertUnreadable(
        Models.edited("mlp.pt2", "model.json", "{", "[".repeat(100_000), file), "Nesting limit");
    Map<String, byte[]> entries = Models.entries(Models.file("mlp.pt2"));
    entries.put("mlp/data/weights/weight_0", new byte[1 << 24]);
    assertUnreadable(Models.pack(entries, file), "would unpack");

    // The central directory's two sizes stand 26 and 22 bytes before the name.
    byte[] bytes = Files.readAllBytes(Models.file("mlp.pt2"));
    int name = new String(bytes, ISO_8859_1).lastIndexOf("mlp/data/weights/weight_0");
    ByteBuffer.wrap(bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(name - 26, 1 << 30)
        .putInt(name - 22, 1 << 30);
    assertUnreadable(Files.write(file, bytes), "claims 1073741824 bytes");

    assertUnreadable(
        saved(graphOfVersion1().replace("\"size\":24", "\"size\":2000000000")), "it is truncated");
  }

  @Test
  void anOrdinaryVariantReadsLikeTheCleanOne() throws IOException {
    Map<String, byte[]> moved = new LinkedHashMap<>();
    moved.put("__MACOSX/._archive_format", new byte[1]);
    Models.entries(Models.file("mlp.pt2"))
        .forEach(
            (name, bytes) ->
                moved.put(
                    name.substring("mlp/".length()),
                    name.contains("weight_")
                        ? bytes
                        : ((name.endsWith("json") ? "\ufeff" : "")
                                + new String(bytes, UTF_8)
                                + "\r\n")
                            .getBytes(UTF_8)));
    Path jar =
        Models.pack(
            Map.of("model", Files.readAllBytes(Models.pack(moved, scratch.resolve("packed")))),
            scratch.resolve("a.jar"));
    try (FileSystem inside = FileSystems.newFileSystem(jar)) {
      Models.assertClose(
          Program.load(inside.getPath("model")).run(Npy.read(Models.file("mlp-input.npy"))).get(0),
          Npy.read(Models.file("mlp-expected.npy")));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"picky.pt2", "version-1.opsmith"})
  void survivesChangedBytes(String name) throws IOException {
    Samples.fuzz(
        BadProgramFilesTest::loadUnlessOperatorsAreMissing,
        Models.file(name),
        scratch.resolve("fuzzed"));
  }

  @Test
  void aChangedWeightIsNoticed() throws IOException {
    byte[] saved = Files.readAllBytes(Models.file("version-1.opsmith"));
    saved[saved.length - 6] ^= 1;
    assertUnreadable(Files.write(scratch.resolve("saved"), saved), "checksum of its weights");
    byte[] archive = Files.readAllBytes(Models.file("mlp.pt2"));
    byte[] weight = Models.entries(Models.file("mlp.pt2")).get("mlp/data/weights/weight_0");
    archive[new String(archive, ISO_8859_1).indexOf(new String(weight, ISO_8859_1))] ^= 1;
    assertUnreadable(
        Files.write(scratch.resolve("archive"), archive), "checksum of mlp/data/weights/weight_0");
  }

  /** Checksums stop nearly every changed byte, so these get past them. */
  @Test
  void survivesChangedJson() throws IOException {
    Random random = new Random(1);
    Map<String, byte[]> clean = Models.entries(Models.file("tied.pt2"));
    List<String> texts = clean.keySet().stream().filter(name -> name.endsWith(".json")).toList();
    int refused = 0;
    for (int trial = 0; trial < 1500; trial++) {
      Map<String, byte[]> entries = new LinkedHashMap<>(clean);
      String name =
          random.nextInt(4) > 0
              ? "tied/models/model.json"
              : texts.get(random.nextInt(texts.size()));
      entries.put(name, spoiled(new String(clean.get(name), UTF_8), random).getBytes(UTF_8));
      for (Path file :
          List.of(
              Models.pack(entries, scratch.resolve("fuzzed")),
              saved(spoiled(graphOfVersion1(), random)))) {
        try {
          loadUnlessOperatorsAreMissing(file);
        } catch (IOException e) {
          assertThat(e).hasMessageThat().contains(file.toString());
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(1000);
  }

  private static void loadUnlessOperatorsAreMissing(Path file) throws IOException {
    try {
      Program.load(file);
    } catch (IllegalArgumentException e) {
      assertThat(e).hasMessageThat().contains("needs operators that are missing");
    }
  }

  /** Replaces one atom by something odd, or by another of the text's own. */
  private static String spoiled(String json, Random random) {
    List<MatchResult> atoms = ATOM.matcher(json).results().toList();
    MatchResult atom = atoms.get(random.nextInt(atoms.size()));
    String other =
        random.nextBoolean()
            ? SPOILERS[random.nextInt(SPOILERS.length)]
            : atoms.get(random.nextInt(atoms.size())).group();
    return json.substring(0, atom.start()) + other + json.substring(atom.end());
  }

  private static String graphOfVersion1() throws IOException {
    ByteBuffer file = version1();
    return UTF_8.decode(file.slice(16, file.getInt(12))).toString();
  }

  /** The saved file with another graph, put together as the manual says. */
  private Path saved(String graph) throws IOException {
    ByteBuffer old = version1();
    byte[] text = graph.getBytes(UTF_8);
    ByteBuffer file =
        ByteBuffer.allocate(old.limit() - old.getInt(12) + text.length)
            .order(ByteOrder.LITTLE_ENDIAN);
    file.put(old.slice(0, 12)).putInt(text.length).put(text);
    CRC32 checksum = new CRC32();
    checksum.update(file.array(), 0, file.position());
    file.putInt((int) checksum.getValue()).put(old.position(20 + old.getInt(12)));
    return Files.write(scratch.resolve("saved"), file.array());
  }

  private static ByteBuffer version1() throws IOException {
    return ByteBuffer.wrap(Files.readAllBytes(Models.file("version-1.opsmith")))
        .order(ByteOrder.LITTLE_ENDIAN);
  }
}
