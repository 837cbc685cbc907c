package dev.opsmith.samples.generation;

import dev.opsmith.program.Program;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;

/** Streams the tokens of two conversations at once, from one copy of a decoder's weights. */
public final class Generation {
  private Generation() {}

  static Program decoder() throws IOException {
    try (InputStream in = Generation.class.getResourceAsStream("decoder.pt2")) {
      return Program.load(in);
    }
  }

  /** Prints each word as it is finished, under the number of its conversation. */
  public static void main(String[] arguments) throws IOException {
    Conversation shared = new Conversation(decoder()).read("A ");
    CompletableFuture.allOf(start(1, shared.fork(), "tensor"), start(2, shared.fork(), "kernel"))
        .join();
  }

  private static CompletableFuture<Void> start(
      int number, Conversation conversation, String subject) {
    return CompletableFuture.runAsync(
        () -> {
          StringBuilder word = new StringBuilder("A " + subject);
          Runnable print =
              () ->
                  System.out.println(
                      " ".repeat(20 * (number - 1)) + number + ": " + word.toString().strip());
          conversation.read(subject).stream(
              0.7,
              token -> {
                if (token.equals(" ")) {
                  print.run();
                  word.setLength(0);
                }
                word.append(token);
              });
          print.run();
        },
        task -> new Thread(task).start());
  }
}
