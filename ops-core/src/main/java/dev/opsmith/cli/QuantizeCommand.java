package dev.opsmith.cli;

import dev.opsmith.program.Program;
import dev.opsmith.program.ProgramLoader;
import dev.opsmith.program.Quantization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "quantize",
    description =
        "Saves a model with the weights of its linear layers and embeddings in fewer bits.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class QuantizeCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin Model model;

  @Option(
      names = "--format",
      paramLabel = "int8|int4",
      description = "The format of the weights. The default is int8.")
  Quantization format = Quantization.INT8;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "Where the program is saved.")
  Path output;

  @Mixin DtypeOptions dtypes;

  @Override
  public Integer call() throws BadInputException {
    return model.withLibraries(this::quantize);
  }

  private int quantize() throws IOException, BadInputException {
    model.checkTarget(output, List.of());
    ProgramLoader loader = model.loader(spec.commandLine().getErr()).quantize(format);
    Program program = dtypes.applyTo(loader).load(model.file);
    try {
      program.save(output);
    } catch (IOException e) {
      throw new BadInputException("write", output, e);
    }
    spec.commandLine()
        .getOut()
        .printf(
            Locale.ROOT,
            "%s: %,d bytes, from %,d%n",
            output,
            Files.size(output),
            Files.size(model.file));
    return 0;
  }
}
