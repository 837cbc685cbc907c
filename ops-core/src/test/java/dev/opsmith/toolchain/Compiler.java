package dev.opsmith.toolchain;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** The compilers that users have. */
enum Compiler {
  /** This JDK's javac, in this process, where it is warm. */
  JAVAC,
  /** The same in a process of its own, in a Turkish locale. */
  TURKISH_JAVAC,
  /** The javac of the JDK that {@code -Dopsmith.otherJdk} names. */
  OTHER_JAVAC,
  ECJ;

  boolean isInstalled() {
    return this != OTHER_JAVAC || !System.getProperty("opsmith.otherJdk", "").isEmpty();
  }

  /** The options under which nothing that is generated may draw a warning. */
  List<String> strictness() {
    return this == ECJ
        ? List.of("-nowarn")
        : List.of("-Xlint:all", "-Werror", "-Xdoclint:all,-missing");
  }

  Outcome run(Path folder, List<String> arguments) {
    if (this == JAVAC) {
      return inProcess("javac", arguments);
    }
    if (this == ECJ) {
      return ecj(arguments);
    }
    List<String> command = new ArrayList<>();
    command.add(
        (this == OTHER_JAVAC ? System.getProperty("opsmith.otherJdk") : Outcome.JAVA_HOME)
            + "/bin/javac");
    Outcome.BRIEF.forEach(option -> command.add("-J" + option));
    command.addAll(
        this == TURKISH_JAVAC ? List.of("-J-Duser.language=tr", "-J-Duser.country=TR") : List.of());
    command.addAll(arguments);
    return Outcome.run(folder, command);
  }

  static Outcome inProcess(String tool, List<String> arguments) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output, true);
    int status =
        ToolProvider.findFirst(tool)
            .orElseThrow()
            .run(writer, writer, arguments.toArray(String[]::new));
    return new Outcome(status, output.toString());
  }

  private static Outcome ecj(List<String> arguments) {
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output, true);
    boolean succeeded =
        org.eclipse.jdt.core.compiler.batch.BatchCompiler.compile(
            arguments.toArray(String[]::new), writer, writer, null);
    return new Outcome(succeeded ? 0 : 1, output.toString());
  }
}
