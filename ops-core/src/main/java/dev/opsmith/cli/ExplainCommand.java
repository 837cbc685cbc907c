package dev.opsmith.cli;

import dev.opsmith.Tensor;
import dev.opsmith.program.Program;
import dev.opsmith.program.archive.ArchiveFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "explain",
    description =
        "Shows the steps that a model is compiled to, the patterns that were replaced, and the planned memory. Without inputs, it runs the model on zeros of the smallest shapes.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ExplainCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin ModelWithInputs model;

  @Override
  public Integer call() throws BadInputException {
    return model.withLibraries(this::explain);
  }

  private int explain() throws IOException, BadInputException {
    TensorFiles files = model.readInputs();
    Program program = model.load(spec.commandLine().getErr());
    List<Tensor> tensors = files.inputsOf(program);
    if (tensors.isEmpty()) {
      for (Tensor sample :
          ArchiveFiles.open(model.file, true, archive -> SampleInputs.of(archive.graph()))) {
        tensors.add(Tensor.zeros(program.inputs().get(tensors.size()).dtype(), sample.shape()));
      }
    }
    StepTable steps = new StepTable();
    steps.run(program, tensors.toArray(new Tensor[0]));
    PrintWriter out = spec.commandLine().getOut();
    out.println(
        "For the inputs "
            + tensors.stream().map(each -> each.dtype() + Arrays.toString(each.shape())).toList()
            + ":");
    steps.printSteps(out);
    return 0;
  }
}
