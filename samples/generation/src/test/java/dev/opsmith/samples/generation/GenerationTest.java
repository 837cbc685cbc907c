package dev.opsmith.samples.generation;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opsmith.program.Program;
import dev.opsmith.program.Quantization;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

final class GenerationTest {
  /** Returns each prompt, and what PyTorch generated from it. */
  private static List<String[]> recorded() throws IOException {
    try (InputStream in = Generation.class.getResourceAsStream("greedy.txt")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(line -> line.split("\\|", -1))
          .toList();
    }
  }

  private static String rest(Conversation conversation) {
    StringBuilder text = new StringBuilder();
    conversation.stream(0, text::append);
    return text.toString();
  }

  @Test
  void greedyTokensArePyTorchsInConversationsThatRunAtOnce() throws IOException {
    Conversation shared = new Conversation(Generation.decoder()).read("A ");
    List<CompletableFuture<String>> answers =
        recorded().stream()
            .map(
                each ->
                    CompletableFuture.supplyAsync(
                        () -> rest(shared.fork().read(each[0].substring(2))),
                        task -> new Thread(task).start()))
            .toList();

    assertThat(answers).hasSize(4);
    assertThat(answers.stream().map(CompletableFuture::join).toList())
        .isEqualTo(recorded().stream().map(each -> each[1]).toList());
  }

  @Test
  void aQuantizedDecoderSaysTheSame() throws IOException {
    for (Quantization format : Quantization.values()) {
      try (InputStream in = Generation.class.getResourceAsStream("decoder.pt2")) {
        Program decoder = Program.loader().quantize(format).load(in);
        for (String[] each : recorded()) {
          assertThat(rest(new Conversation(decoder).read(each[0]))).isEqualTo(each[1]);
        }
      }
    }
  }
}
