package dev.opsmith.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Generating text on one thread, beside the memory's bandwidth, PyTorch and llama.cpp. */
final class Decoding {
  private static final Map<String, String> GGUF_FILES =
      Map.of("bfloat16", "bf16.gguf", "INT8", "q8_0.gguf", "INT4", "q4_0.gguf");

  private Decoding() {}

  static void compare() throws IOException, InterruptedException {
    Path folder = Commands.pathIn("decoder", "the folder of the exported decoder");
    Path llama = Commands.pathIn("llama", "llama-bench");
    double[] pyTorch = Commands.peer("decoder", folder, DecoderProbe.PROMPT, DecoderProbe.TOKENS);
    Table.header(
        "Weights",
        "JDK",
        "Token",
        "Share of the limit",
        "Over llama.cpp",
        "Over PyTorch",
        "Prompt",
        "Over llama.cpp",
        "Over PyTorch",
        "Heap over weights",
        "Allocated");
    for (String format : List.of("bfloat16", "INT8", "INT4")) {
      double[] peer =
          Commands.peer(
              "llama",
              llama,
              folder.resolve(requireNonNull(GGUF_FILES.get(format))),
              DecoderProbe.PROMPT,
              DecoderProbe.TOKENS);
      for (Path jdk : JdkComparison.jdks()) {
        double[] ours =
            Commands.numbers(
                Commands.javaOf(
                    jdk,
                    "--add-modules=jdk.incubator.vector",
                    "-Dopsmith.threads=1",
                    "-cp",
                    System.getProperty("java.class.path"),
                    DecoderProbe.class.getName(),
                    folder,
                    format));
        double prompt = ours[0];
        double token = ours[1];
        Table.row(
            format,
            String.valueOf(jdk.getFileName()),
            Table.time(token),
            Table.number(ours[2] / token),
            Table.ratio(peer[1] / token),
            Table.ratio(pyTorch[1] / token),
            Table.time(prompt),
            Table.ratio(peer[0] / prompt),
            Table.ratio(pyTorch[0] / prompt),
            Table.number(ours[3]),
            Table.number(ours[4] / 1e6) + " MB");
      }
    }
  }
}
