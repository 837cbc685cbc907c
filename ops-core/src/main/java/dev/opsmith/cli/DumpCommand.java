package dev.opsmith.cli;

import dev.opsmith.listing.Dump;
import dev.opsmith.listing.Listing;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "dump",
    description = "Prints one stable line for each overload, to review in version control.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DumpCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "LIBRARY", description = "A jar, a folder or an operators.json.")
  Path library;

  @Override
  public Integer call() throws BadInputException {
    for (Listing listing : ListingSource.read(library)) {
      if (listing.hasOnlySchemas() && !listing.overloads().isEmpty()) {
        throw new BadInputException(
            library + " has only schemas; give the library's jar, or its operators.json");
      }
      Dump.lines(listing).forEach(spec.commandLine().getOut()::println);
    }
    return 0;
  }
}
