package dev.opsmith.cli;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.io.Npy;
import dev.opsmith.program.Program;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "run", description = "Runs a model on .npy files.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RunCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin ModelWithInputs model;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE.npy",
      description =
          "Where an output goes. Repeat it for each; those beyond the last go beside that, as FILE.1.npy and so on.")
  List<Path> outputs;

  @Option(
      names = "--profile",
      description = "Print the time of each compiled step, under its module's name.")
  boolean profiles;

  @Option(
      names = "--repeat",
      paramLabel = "N",
      description = "With --profile, run the model N more times, and time the last run.")
  int repeats;

  @Override
  public Integer call() throws BadInputException {
    return model.withLibraries(this::run);
  }

  private int run() throws IOException, BadInputException {
    List<Tensor> tensors = model.readInputs();
    // A slip in a path should not show only after a long load.
    for (Path output : outputs) {
      model.checkTarget(output, model.inputs);
    }
    Program program = model.load(spec.commandLine().getErr());
    List<Path> targets = targets(program.outputs().size());
    Tensor[] inputs = ModelWithInputs.fitted(tensors, program);
    StepTable steps = new StepTable();
    List<Tensor> results = profiles ? steps.run(program, inputs) : program.run(inputs);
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
      for (int i = 0; i < repeats; i++) {
        steps.run(program, inputs);
      }
      steps.printTimes(out);
    }
    return 0;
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
      model.checkTarget(next, model.inputs);
      targets.add(next);
    }
    if (targets.stream().map(target -> target.toAbsolutePath().normalize()).distinct().count()
        < count) {
      throw new BadInputException("two outputs would go to one file, among " + targets);
    }
    return targets;
  }
}
