package dev.opsmith.cli;

import dev.opsmith.declaration.Deprecation;
import dev.opsmith.program.archive.Archive;
import dev.opsmith.program.archive.ArchiveFiles;
import dev.opsmith.program.graph.Graph;
import dev.opsmith.program.graph.Linker;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "inspect",
    description =
        "Shows a model's inputs, outputs and operators, and exits with 1 if any is missing. It reads no weights.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class InspectCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin Model model;

  @Override
  public Integer call() throws BadInputException {
    return model.withLibraries(() -> ArchiveFiles.open(model.file, true, this::show));
  }

  private int show(Archive archive) {
    PrintWriter out = spec.commandLine().getOut();
    Graph graph = archive.graph();
    Linker linker = new Linker(graph, model.bindings());
    List<String> missing = linker.missing();
    section(out, "Inputs", graph.inputs());
    if (!graph.conditions().isEmpty()) {
      section(out, "Conditions", graph.conditions());
    }
    section(out, "Outputs", graph.outputs());
    out.printf(
        Locale.ROOT,
        "Weights%n  %,d tensors, in %,d bytes%n",
        graph.weights().size(),
        archive.blobs().stream().mapToLong(Archive.Blob::bytes).sum());
    section(
        out,
        "Operators used",
        graph.operators().entrySet().stream()
            .map(each -> String.format(Locale.ROOT, "%5d  %s", each.getValue(), each.getKey()))
            .toList());
    section(out, "Operators missing", missing);
    List<String> deprecated = new ArrayList<>();
    List<String> renamed = new ArrayList<>();
    linker
        .operators()
        .forEach(
            (name, operator) -> {
              if (operator.isDeprecated()) {
                deprecated.add(
                    name
                        + ": "
                        + new Deprecation(operator.deprecatedSince(), operator.isForRemoval()));
              }
              if (operator.formerNames().contains(name)) {
                renamed.add(name + ": it is now " + operator.name());
              }
            });
    if (!deprecated.isEmpty()) {
      section(out, "Operators deprecated", deprecated);
    }
    if (!renamed.isEmpty()) {
      section(out, "Operators renamed", renamed);
    }
    List<String> idle = linker.idleBindings();
    if (!idle.isEmpty()) {
      section(out, "Bindings unused", idle);
    }
    return missing.isEmpty() ? 0 : Main.FINDING;
  }

  private static void section(PrintWriter out, String title, List<?> lines) {
    out.println(title);
    // A file's names must not be able to steer the terminal.
    (lines.isEmpty() ? List.of("none") : lines)
        .forEach(line -> out.println("  " + line.toString().replaceAll("\\p{Cc}", "?")));
  }
}
