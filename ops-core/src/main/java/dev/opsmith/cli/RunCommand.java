package dev.opsmith.cli;

import dev.opsmith.DType;
import dev.opsmith.Interceptor;
import dev.opsmith.Operator;
import dev.opsmith.Scope;
import dev.opsmith.Tensor;
import dev.opsmith.inspect.Profiler;
import dev.opsmith.io.Npy;
import dev.opsmith.io.ReadOption;
import dev.opsmith.program.Program;
import dev.opsmith.program.ProgramLoader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "run", description = "Runs a model on .npy files.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RunCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin Model model;

  @Parameters(
      index = "1..*",
      paramLabel = "INPUT.npy",
      description = "The model's inputs, in order.")
  List<Path> inputs = new ArrayList<>();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE.npy",
      description =
          "Where an output goes. Repeat it for each; those beyond the last go beside that, as FILE.1.npy and so on.")
  List<Path> outputs;

  @Option(names = "--widen-halves", description = "Read float16 and bfloat16 as float32.")
  boolean widensHalves;

  @Option(
      names = "--keep-dtypes",
      description = "Read and write uint8, int8 and int16 as they are, and not as int32.")
  boolean keepsDtypes;

  @Option(names = "--profile", description = "Print the calls, shapes and time of each operator.")
  boolean profiles;

  @Override
  public Integer call() throws BadInputException {
    return model.withLibraries(this::run);
  }

  private int run() throws IOException, BadInputException {
    ReadOption[] options =
        Stream.of(ReadOption.WIDEN_HALVES, ReadOption.KEEP_DTYPES)
            .filter(option -> option == ReadOption.WIDEN_HALVES ? widensHalves : keepsDtypes)
            .toArray(ReadOption[]::new);
    List<Tensor> tensors = new ArrayList<>();
    for (Path input : inputs) {
      tensors.add(Npy.read(input, options));
    }
    // A slip in a path should not show only after a long load.
    for (Path output : outputs) {
      checkTarget(output);
    }
    Program program = loader().load(model.file);
    List<Path> targets = targets(program.outputs().size());
    // NumPy has no bfloat16, so float32 stands for it in both directions.
    for (int i = 0; i < Math.min(tensors.size(), program.inputs().size()); i++) {
      if (program.inputs().get(i).dtype() == DType.BFLOAT16
          && tensors.get(i).dtype() == DType.FLOAT32) {
        tensors.set(i, tensors.get(i).to(DType.BFLOAT16));
      }
    }
    Profiler profiler = new Profiler();
    List<Tensor> results;
    Scope scope = profiles ? Interceptor.install(profiler) : () -> {};
    try (scope) {
      results = program.run(tensors.toArray(new Tensor[0]));
    }
    PrintWriter out = spec.commandLine().getOut();
    for (int i = 0; i < results.size(); i++) {
      Tensor result =
          results.get(i).dtype() == DType.BFLOAT16
              ? results.get(i).to(DType.FLOAT32)
              : results.get(i);
      Npy.write(targets.get(i), result);
      out.println(targets.get(i) + ": " + result.dtype() + Arrays.toString(result.shape()));
    }
    if (profiles) {
      out.println(profiler);
    }
    return 0;
  }

  private ProgramLoader loader() {
    ProgramLoader loader =
        Program.loader()
            .onProgress(
                new Progress(
                    "Loading " + model.file, spec.commandLine().getErr(), System::nanoTime));
    for (Map.Entry<String, Operator> binding : model.bindings().entrySet()) {
      loader = loader.bind(binding.getKey(), binding.getValue());
    }
    loader = keepsDtypes ? loader.keepDtypes() : loader;
    return widensHalves ? loader.widenHalves() : loader;
  }

  private List<Path> targets(int count) throws IOException, BadInputException {
    if (outputs.size() > count) {
      throw new BadInputException(
          "--out is given %s times, but the model has %s%s"
              .formatted(outputs.size(), count, count == 1 ? " output" : " outputs"));
    }
    List<Path> targets = new ArrayList<>(outputs);
    Path last = outputs.get(outputs.size() - 1);
    while (targets.size() < count) {
      Path next =
          last.resolveSibling(
              last.getFileName()
                  .toString()
                  .replaceFirst("(\\.npy)?$", "." + targets.size() + ".npy"));
      checkTarget(next);
      targets.add(next);
    }
    if (targets.stream().map(target -> target.toAbsolutePath().normalize()).distinct().count()
        < count) {
      throw new BadInputException("two outputs would go to one file, among " + targets);
    }
    return targets;
  }

  private void checkTarget(Path target) throws IOException, BadInputException {
    Path folder = target.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(target) || !Files.isDirectory(folder)) {
      throw new BadInputException(
          "cannot write %s: %s"
              .formatted(
                  target,
                  Files.isDirectory(target) ? "it is a folder" : "there is no such folder"));
    }
    for (Path source : Stream.concat(Stream.of(model.file), inputs.stream()).toList()) {
      if (Files.exists(target) && Files.isSameFile(source, target)) {
        throw new BadInputException(
            "the output would overwrite " + source + "; choose another --out");
      }
    }
  }
}
