package dev.opsmith.cli;

import dev.opsmith.Tensor;
import dev.opsmith.program.Program;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "run", description = "Runs a model on .npy, .npz or safetensors files.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RunCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin ModelWithInputs model;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description =
          "Where the outputs go. A .npz or .safetensors file takes all of them by name. A .npy file takes one: repeat the option for each, or the rest go beside the last, as FILE.1.npy and so on.")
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
    TensorFiles files = model.readInputs();
    // A slip in a path should not show only after a long load.
    for (Path output : outputs) {
      model.checkTarget(output, model.inputs);
    }
    Program program = model.load(spec.commandLine().getErr());
    List<Path> targets = targets(program.outputs().size());
    Tensor[] inputs = files.inputsOf(program).toArray(new Tensor[0]);
    StepTable steps = new StepTable();
    List<Tensor> results = profiles ? steps.run(program, inputs) : program.run(inputs);
    PrintWriter out = spec.commandLine().getOut();
    Map<Path, Map<String, Tensor>> byFile = new LinkedHashMap<>();
    for (int i = 0; i < results.size(); i++) {
      byFile
          .computeIfAbsent(targets.get(i), file -> new LinkedHashMap<>())
          .put(program.outputs().get(i).key(), results.get(i));
    }
    for (Map.Entry<Path, Map<String, Tensor>> each : byFile.entrySet()) {
      Path file = each.getKey();
      TensorFiles.write(file, each.getValue())
          .forEach(
              (key, result) ->
                  out.println(
                      file
                          + ": "
                          + (TensorFiles.holdsNames(file) ? key + " " : "")
                          + result.dtype()
                          + Arrays.toString(result.shape())));
    }
    if (profiles) {
      for (int i = 0; i < repeats; i++) {
        steps.run(program, inputs);
      }
      steps.printTimes(out);
    }
    return 0;
  }

  /** Returns the file of each output. */
  private List<Path> targets(int count) throws IOException, BadInputException {
    if (outputs.stream().anyMatch(TensorFiles::holdsNames)) {
      if (outputs.size() > 1) {
        throw new BadInputException(
            "a .npz or .safetensors file takes all outputs, so give --out only once");
      }
      return Collections.nCopies(count, outputs.get(0));
    }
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
