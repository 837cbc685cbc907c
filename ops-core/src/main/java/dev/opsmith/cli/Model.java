package dev.opsmith.cli;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Operator;
import dev.opsmith.Operators;
import dev.opsmith.program.Program;
import dev.opsmith.program.ProgramLoader;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a model, and the operators that it is to run on. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
class Model {
  @Parameters(
      index = "0",
      paramLabel = "MODEL",
      description = "A .pt2 archive, or a saved program.")
  Path file;

  @Option(
      names = "--library",
      paramLabel = "JAR_OR_DIR",
      description = "A library of operators to load. May be repeated.")
  List<Path> libraries = new ArrayList<>();

  @Option(
      names = "--bind",
      paramLabel = "NAME=OPERATOR",
      description = "Call OPERATOR where the model has NAME. May be repeated.")
  Map<String, String> bound = new LinkedHashMap<>();

  interface Work {
    int run() throws IOException, BadInputException;
  }

  Map<String, Operator> bindings() {
    return bindings(bound);
  }

  static Map<String, Operator> bindings(Map<String, String> bound) {
    Map<String, Operator> bindings = new LinkedHashMap<>();
    bound.forEach((name, operator) -> bindings.put(name, Operators.get(operator)));
    return bindings;
  }

  /** Returns a loader that has the bindings, and reports a long load. */
  ProgramLoader loader(PrintWriter notes) {
    ProgramLoader loader =
        Program.loader().onProgress(new Progress("Loading " + file, notes, System::nanoTime));
    for (Map.Entry<String, Operator> binding : bindings().entrySet()) {
      loader = loader.bind(binding.getKey(), binding.getValue());
    }
    return loader;
  }

  /** Refuses a file that cannot be written, or that is the model or one of some inputs. */
  void checkTarget(Path target, List<Path> otherSources) throws IOException, BadInputException {
    Path folder = target.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(target) || !Files.isDirectory(folder)) {
      throw new BadInputException(
          "cannot write %s: %s"
              .formatted(
                  target,
                  Files.isDirectory(target) ? "it is a folder" : "there is no such folder"));
    }
    for (Path source : Stream.concat(Stream.of(file), otherSources.stream()).toList()) {
      if (Files.exists(target) && Files.isSameFile(source, target)) {
        throw new BadInputException(
            "the output would overwrite " + source + "; choose another --out");
      }
    }
  }

  int withLibraries(Work work) throws BadInputException {
    return withLibraries(libraries, work);
  }

  /**
   * Does a command's work where the libraries can be found, and reports its faults as bad input.
   */
  static int withLibraries(List<Path> libraries, Work work) throws BadInputException {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    try (URLClassLoader loader =
        new URLClassLoader(urls(libraries), Model.class.getClassLoader())) {
      thread.setContextClassLoader(loader);
      return work.run();
    } catch (FileSystemException e) {
      throw new BadInputException("read", Path.of(requireNonNull(e.getFile())), e);
    } catch (IOException | IllegalArgumentException | UnsupportedOperationException e) {
      throw new BadInputException(
          String.valueOf(e.getMessage())
              .replace("Program.loader().bind(name, operator)", "--bind; --library loads yours"));
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  private static URL[] urls(List<Path> libraries) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path library : libraries) {
      urls.add(library.toRealPath().toUri().toURL());
    }
    return urls.toArray(new URL[0]);
  }
}
