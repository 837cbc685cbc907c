package dev.opsmith.samples.generation;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Tensor;
import dev.opsmith.extra.OpsmithOps;
import dev.opsmith.program.Program;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A text that a decoder continues. It has a key-value cache of its own, and belongs to one thread
 * at a time.
 */
final class Conversation {
  private static final char END = '\n';
  private static final int CACHE_LENGTH = 128;

  private final Program decoder;
  private long length;

  /** The scores of the token after the text, or null while there is no text. */
  private @Nullable Tensor logits;

  /** Starts an empty conversation. The decoder itself is never run. */
  Conversation(Program decoder) {
    this.decoder = decoder.fork();
  }

  /** Returns a conversation that goes on from the same text, without reading it again. */
  Conversation fork() {
    Conversation copy = new Conversation(decoder);
    copy.length = length;
    copy.logits = logits;
    return copy;
  }

  /** Appends some text. This model's tokens are ASCII characters. */
  Conversation read(String text) {
    Tensor tokens = Tensor.of(text.chars().asLongStream().toArray(), 1, text.length());
    Tensor positions = Tensor.of(LongStream.range(length, length + text.length()).toArray());
    logits = decoder.run(tokens, positions).get(0).get(0).get(-1);
    length += text.length();
    return this;
  }

  /**
   * Generates the rest of the line, and hands over each token as soon as it is drawn. A temperature
   * of 0 always takes the best token.
   */
  void stream(double temperature, Consumer<String> listener) {
    while (length < CACHE_LENGTH) {
      char token =
          (char)
              OpsmithOps.sampleToken(
                      requireNonNull(logits, "read a prompt first"), temperature, 40, 0.95)
                  .item()
                  .longValue();
      read(String.valueOf(token));
      if (token == END) {
        return;
      }
      listener.accept(String.valueOf(token));
    }
  }
}
