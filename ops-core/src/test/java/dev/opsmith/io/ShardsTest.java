package dev.opsmith.io;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.io.Samples.assertUnreadable;
import static dev.opsmith.io.Samples.file;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.opsmith.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Single tensors of safetensors files, and models that are spread over several. */
@Tag("json")
final class ShardsTest {
  private static final String INDEX = "model.safetensors.index.json";
  private static final String SECOND = "model-00002-of-00002.safetensors";

  @TempDir Path folder;

  @Test
  void readsWhatHuggingFaceWrote() throws IOException {
    Map<String, Tensor> tensors = Safetensors.read(file("sharded/" + INDEX));

    assertThat(tensors.keySet()).containsExactly("a.bias", "a.weight", "b.weight").inOrder();
    assertThat(Safetensors.readNames(file("sharded/" + INDEX)))
        .containsExactlyElementsIn(tensors.keySet())
        .inOrder();
    tensors.values().forEach(each -> assertThat(each.toLongArray()).isEqualTo(Samples.VALUES));
    assertThat(Safetensors.readMetadata(file("sharded/" + INDEX)))
        .containsExactly("format", "pt", "total_size", "96");
  }

  @Test
  void eachTensorCanBeReadAlone() throws IOException {
    Path file = file("every.safetensors");
    Map<String, Tensor> all = Safetensors.read(file, ReadOption.KEEP_DTYPES);

    assertThat(Safetensors.readNames(file)).containsExactlyElementsIn(all.keySet()).inOrder();
    for (String name : all.keySet()) {
      assertThat(Safetensors.readTensor(file, name, ReadOption.KEEP_DTYPES).toString())
          .isEqualTo(all.get(name).toString());
    }
    assertUnreadable(path -> Safetensors.readTensor(path, "flaot32"), file, "did you mean float32");
  }

  @Test
  void oneTensorNeedsOnlyItsShard() throws IOException {
    Path index = Files.copy(file("sharded/" + INDEX), folder.resolve(INDEX));
    Files.copy(file("sharded/" + SECOND), folder.resolve(SECOND));

    assertThat(Safetensors.readTensor(index, "b.weight").toLongArray()).isEqualTo(Samples.VALUES);
    assertUnreadable(
        Safetensors::read, index, "model-00001-of-00002.safetensors: it is a shard of");
    assertUnreadable(
        path -> Safetensors.readTensor(path, "b.wieght"), index, "did you mean b.weight");
  }

  @Test
  void aTensorOfAnUnknownDtypeDoesNotHideTheOthers() throws IOException {
    Path file = folder.resolve("mixed");
    Safetensors.write(
        file, Map.of("a", Tensor.ofUnsigned(new byte[2]), "b", Tensor.of(new boolean[] {true})));
    Files.writeString(
        file, Files.readString(file, ISO_8859_1).replace("\"U8\"", "\"F4\""), ISO_8859_1);

    assertThat(Safetensors.readNames(file)).containsExactly("a", "b");
    assertThat(Safetensors.readTensor(file, "b").getLong(0)).isEqualTo(1);
    assertUnreadable(Safetensors::read, file, "\"a\" has the dtype \"F4\"");
  }

  @Test
  void writingNeverDestroysAnIndex() throws IOException {
    Path index = Files.copy(file("sharded/" + INDEX), folder.resolve(INDEX));
    Path oddlyNamed = folder.resolve("tensors.json");
    Safetensors.write(oddlyNamed, Map.of("x", Tensor.of(new long[1])));

    assertUnreadable(path -> Safetensors.write(path, Map.of()), index, "would overwrite");
    assertThat(Safetensors.readNames(index)).hasSize(3);
    assertThat(Safetensors.readNames(oddlyNamed)).containsExactly("x");
  }

  @Test
  void aBadIndexNamesItsCause() throws IOException {
    Path shard = Files.copy(file("sharded/" + SECOND), folder.resolve(SECOND));

    assertUnreadable(Safetensors::read, index("{\"hidden_size\": 8}"), "no \"weight_map\"");
    assertUnreadable(Safetensors::read, index("version https://git-lfs"), "git lfs pull");
    assertUnreadable(
        Safetensors::read, index("{\"weight_map\": {\"w\": 1}}"), "weight_map/w is no text");
    for (String outside : List.of("a/../../x", "/x")) {
      assertUnreadable(
          Safetensors::read,
          index("{\"weight_map\": {\"w\": \"" + outside + "\"}}"),
          "outside its folder");
    }
    Path stale = index("{\"weight_map\": {\"gone\": \"" + SECOND + "\"}}");
    assertUnreadable(unused -> Safetensors.read(stale), shard, "no tensor \"gone\"");
  }

  private Path index(String text) throws IOException {
    return Files.writeString(folder.resolve(INDEX), text);
  }
}
