package dev.opsmith.cli;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.io.Npy;
import dev.opsmith.io.ReadOption;
import dev.opsmith.program.Program;
import dev.opsmith.program.ProgramLoader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a model, and say how it is loaded and what it is given. */
final class ModelWithInputs extends Model {
  @Parameters(
      index = "1..*",
      paramLabel = "INPUT.npy",
      description = "The model's inputs, in order.")
  List<Path> inputs = new ArrayList<>();

  @Option(names = "--widen-halves", description = "Read float16 and bfloat16 as float32.")
  boolean widensHalves;

  @Option(
      names = "--keep-dtypes",
      description = "Read and write uint8, int8 and int16 as they are, and not as int32.")
  boolean keepsDtypes;

  @Option(names = "--without-patterns", description = "Replace no @ReplacedBy pattern.")
  boolean omitsPatterns;

  @Option(names = "--without-rewriting", description = "Make each call as it is written.")
  boolean omitsRewriting;

  List<Tensor> readInputs() throws IOException {
    ReadOption[] options =
        Stream.of(ReadOption.WIDEN_HALVES, ReadOption.KEEP_DTYPES)
            .filter(option -> option == ReadOption.WIDEN_HALVES ? widensHalves : keepsDtypes)
            .toArray(ReadOption[]::new);
    List<Tensor> tensors = new ArrayList<>();
    for (Path input : inputs) {
      tensors.add(Npy.read(input, options));
    }
    return tensors;
  }

  Program load(PrintWriter notes) throws IOException {
    ProgramLoader loader = loader(notes);
    loader = keepsDtypes ? loader.keepDtypes() : loader;
    loader = omitsPatterns ? loader.withoutPatterns() : loader;
    loader = omitsRewriting ? loader.withoutRewriting() : loader;
    return (widensHalves ? loader.widenHalves() : loader).load(file);
  }

  /** NumPy has no bfloat16, so float32 stands for it. */
  static Tensor[] fitted(List<Tensor> tensors, Program program) {
    Tensor[] fitted = tensors.toArray(new Tensor[0]);
    for (int i = 0; i < Math.min(fitted.length, program.inputs().size()); i++) {
      if (program.inputs().get(i).dtype() == DType.BFLOAT16 && fitted[i].dtype() == DType.FLOAT32) {
        fitted[i] = fitted[i].to(DType.BFLOAT16);
      }
    }
    return fitted;
  }
}
