package dev.opsmith.cli;

import dev.opsmith.listing.Listing;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "missing",
    description =
        "Lists the schemas that a backend has yet to write kernels for, and exits with 1 if there are any.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class MissingCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--backend",
      required = true,
      paramLabel = "NAME",
      description = "The backend's class.")
  String backend;

  @Mixin Libraries libraries;

  @Override
  public Integer call() throws BadInputException {
    Catalog catalog = libraries.catalog();
    PrintWriter err = spec.commandLine().getErr();
    String type = catalog.backend(backend, err);
    List<Listing.Overload> missing = catalog.missing(type);
    missing.forEach(each -> spec.commandLine().getOut().println(each.schema()));
    String lacking =
        "%s of %s overloads; 'skeleton --backend' writes their methods."
            .formatted(missing.size(), catalog.overloads().size());
    err.println(type + " lacks " + (missing.isEmpty() ? "nothing." : lacking));
    return missing.isEmpty() ? 0 : Main.FINDING;
  }
}
