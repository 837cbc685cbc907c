package dev.opsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The tool. It exits with 0 on success, 1 for a finding, and 2 for bad input. */
@Command(
    name = "opsmith",
    description = "Works with operator libraries and their schemas, and runs models.",
    subcommands = {
      ListCommand.class,
      ShowCommand.class,
      MissingCommand.class,
      SkeletonCommand.class,
      DiffCommand.class,
      CheckCommand.class,
      DumpCommand.class,
      HtmlCommand.class,
      RunCommand.class,
      InspectCommand.class,
      ExplainCommand.class,
      QuantizeCommand.class
    })
public final class Main {
  static final int FINDING = 1;
  static final int BAD_INPUT = 2;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOut(new PrintWriter(System.out, true, UTF_8))
        .setParameterExceptionHandler(
            (e, arguments) -> {
              String command = e.getCommandLine().getCommandSpec().qualifiedName();
              return fail(
                  e.getCommandLine().getErr(), e.getMessage() + "; see '" + command + " --help'");
            })
        .setExecutionExceptionHandler(
            (e, commandLine, parsed) -> {
              if (e instanceof BadInputException) {
                return fail(commandLine.getErr(), String.valueOf(e.getMessage()));
              }
              throw e;
            });
  }

  private static int fail(PrintWriter err, String message) {
    err.println("opsmith: " + message.replaceAll("\\s*\\R\\s*", " "));
    return BAD_INPUT;
  }
}
