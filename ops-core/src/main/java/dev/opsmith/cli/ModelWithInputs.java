package dev.opsmith.cli;

import dev.opsmith.program.Program;
import dev.opsmith.program.ProgramLoader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a model, and say how it is loaded and what it is given. */
final class ModelWithInputs extends Model {
  @Parameters(
      index = "1..*",
      paramLabel = "INPUT",
      description =
          "The model's inputs: .npy files in order, or .npz and .safetensors files that name them.")
  List<Path> inputs = new ArrayList<>();

  @Mixin DtypeOptions dtypes = new DtypeOptions();

  @Option(names = "--without-patterns", description = "Replace no @ReplacedBy pattern.")
  boolean omitsPatterns;

  @Option(names = "--without-rewriting", description = "Make each call as it is written.")
  boolean omitsRewriting;

  TensorFiles readInputs() throws IOException, BadInputException {
    return new TensorFiles(inputs, dtypes.forFiles());
  }

  Program load(PrintWriter notes) throws IOException {
    ProgramLoader loader = dtypes.applyTo(loader(notes));
    loader = omitsPatterns ? loader.withoutPatterns() : loader;
    loader = omitsRewriting ? loader.withoutRewriting() : loader;
    return loader.load(file);
  }
}
