package dev.opsmith.cli;

import dev.opsmith.listing.ListedBodies;
import dev.opsmith.listing.Listing;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "show",
    description =
        "Shows each overload of an operator: its schema, its stub and where its kernels are.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ShowCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "NAME",
      description =
          "An operator or one overload, such as add, aten::add.Tensor, torch.add or Ops.add.")
  String name;

  @Mixin Libraries libraries;

  @Override
  public Integer call() throws BadInputException {
    Catalog catalog = libraries.catalog();
    spec.commandLine()
        .getOut()
        .println(
            catalog.named(name).stream()
                .map(each -> describe(each, catalog))
                .collect(Collectors.joining("\n\n")));
    return 0;
  }

  private static String describe(Listing.Overload overload, Catalog catalog) {
    StringBuilder text = new StringBuilder(overload.schema().toString());
    row(text, "does", overload.summary());
    row(text, "shapes", overload.shapes().toString());
    row(text, "is", String.join(", ", Catalog.flags(overload)));
    row(text, "history", String.join("; ", Catalog.history(overload)));
    row(text, "tags", Catalog.names(overload.tags().own()));
    overload
        .tags()
        .arguments()
        .forEach((name, tags) -> row(text, "argument", name + ": " + Catalog.names(tags)));
    overload
        .constants()
        .forEach(
            (name, constants) ->
                row(text, "argument", name + ": one of " + String.join(", ", constants)));
    row(text, "stub", catalog.stub(overload));
    for (Listing.Method kernel : overload.kernels()) {
      row(text, Catalog.role(overload, kernel), kernel.name() + "  " + kernel.place());
    }
    for (ListedBodies.Entry body : overload.pointwise().bodies()) {
      row(text, body.type(), body.isCompiled() ? "compiled" : "not compiled: " + body.obstacle());
    }
    if (overload.isPortable()) {
      row(text, "backends", "any that has " + String.join(", ", overload.pointwise().primitives()));
    }
    for (String argument : overload.pointwise().gradients()) {
      if (overload.derivatives().stream()
          .noneMatch(formula -> formula.subject().equals(argument))) {
        row(text, "d/d " + argument, "derived from the body");
      }
    }
    for (Listing.Method formula : overload.derivatives()) {
      row(text, "d/d " + formula.subject(), formula.name() + "  " + formula.place());
    }
    for (Listing.Method pattern : overload.patterns()) {
      row(text, "replaces", pattern.name() + "  " + pattern.place());
    }
    return text.toString();
  }

  private static void row(StringBuilder text, String label, String value) {
    if (!value.isEmpty()) {
      text.append(String.format(Locale.ROOT, "\n  %-10s %s", label, value));
    }
  }
}
