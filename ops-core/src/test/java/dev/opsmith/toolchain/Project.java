package dev.opsmith.toolchain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A user's sources in a folder, built by hand against the jars. */
final class Project {
  private static final String IMPORTS =
      "import dev.opsmith.*; import dev.opsmith.annotation.*; import java.util.List; import org.jspecify.annotations.Nullable;";

  final Path root;
  final Path sources;
  final Path classes;
  final Path generated;

  /** Jars and folders beside Opsmith's own. */
  final List<Path> dependencies = new ArrayList<>();

  /** Opsmith's own jars, at run time and on the processor path. */
  List<Path> runtime = Jars.RUNTIME;

  List<Path> processors = Jars.PROCESSOR_PATH;

  final List<String> options = new ArrayList<>();

  boolean warningsFail = true;
  boolean namesOutputFolders = true;

  Project(Path root) throws IOException {
    this.root = root;
    this.sources = Files.createDirectories(root.resolve("src/main/java"));
    this.classes = Files.createDirectories(root.resolve("classes"));
    this.generated = Files.createDirectories(root.resolve("generated"));
  }

  /** Returns a project with one class, given as for {@link #add}. */
  static Project of(Path root, String className, String body, Path... dependencies)
      throws IOException {
    Project project = new Project(root);
    project.add(className, body);
    project.dependencies.addAll(List.of(dependencies));
    return project;
  }

  /** Writes the file of a class, given without its package line and its imports. */
  Path add(String className, String body) throws IOException {
    int dot = className.lastIndexOf('.');
    String header = dot < 0 ? "" : "package " + className.substring(0, dot) + "; ";
    return write(className.replace('.', '/') + ".java", header + IMPORTS + "\n" + body);
  }

  Path write(String file, String text) throws IOException {
    Path path = sources.resolve(file);
    Files.createDirectories(path.getParent());
    return Files.writeString(path, text);
  }

  List<Path> files() throws IOException {
    return filesIn(sources);
  }

  Outcome compile() throws IOException {
    // In this process, javac would load the processor from the tests' own class path.
    boolean isUsualPath = processors.equals(Jars.PROCESSOR_PATH);
    return compile(isUsualPath ? Compiler.JAVAC : Compiler.TURKISH_JAVAC, files());
  }

  /** Compiles some files against the previous output, as an IDE does. */
  Outcome recompile(Compiler compiler, Path... changed) throws IOException {
    dependencies.add(0, classes);
    try {
      return compile(compiler, List.of(changed));
    } finally {
      dependencies.remove(0);
    }
  }

  Outcome compile(Compiler compiler, List<Path> files) {
    List<String> arguments = new ArrayList<>(compiler.strictness());
    if (!warningsFail) {
      arguments.remove("-Werror");
    }
    arguments.addAll(List.of("--release", "17"));
    if (namesOutputFolders) {
      arguments.addAll(List.of("-d", classes.toString(), "-s", generated.toString()));
    }
    arguments.addAll(
        List.of(isModular() ? "--module-path" : "-classpath", Jars.path(dependencies, runtime)));
    // ECJ forgets a processor path that comes before the class path.
    arguments.addAll(List.of("-processorpath", Jars.path(processors, List.of())));
    arguments.addAll(options.contains("-encoding") ? List.of() : List.of("-encoding", "UTF-8"));
    arguments.addAll(options);
    files.forEach(file -> arguments.add(file.toString()));
    return compiler.run(root, arguments);
  }

  /** Runs a main class, given as {@code module/class} in a modular project. */
  Outcome run(String main, String... javaOptions) {
    List<Path> path = new ArrayList<>(List.of(classes));
    path.addAll(dependencies);
    List<String> command =
        new ArrayList<>(
            List.of(
                Outcome.JAVA_HOME + "/bin/java",
                "-Dfile.encoding=UTF-8",
                "-Dstdout.encoding=UTF-8"));
    command.addAll(List.of(javaOptions));
    command.addAll(List.of(isModular() ? "--module-path" : "-classpath", Jars.path(path, runtime)));
    command.addAll(isModular() ? List.of("--module", main) : List.of(main));
    return Outcome.run(root, command);
  }

  /** Compiles, and packs the classes into a jar named after the folder. */
  Path jar() throws IOException {
    compile().succeeded();
    Path jar = root.resolve(root.getFileName() + ".jar");
    Compiler.inProcess("jar", List.of("cf", jar.toString(), "-C", classes.toString(), "."))
        .succeeded();
    return jar;
  }

  List<String> schemas(String namespace) throws IOException {
    return Files.readAllLines(classes.resolve("META-INF/opsmith/" + namespace + "/schemas.txt"));
  }

  /** The text of every file that the processor wrote, by its path. */
  Map<String, String> output() throws IOException {
    Map<String, String> texts = new TreeMap<>();
    for (Path folder : List.of(generated, classes)) {
      for (Path file : filesIn(folder)) {
        if (!file.toString().endsWith(".class")) {
          texts.put(folder.relativize(file).toString(), Files.readString(file));
        }
      }
    }
    return texts;
  }

  List<Path> classNames() throws IOException {
    return filesIn(classes).stream()
        .filter(file -> file.toString().endsWith(".class"))
        .map(classes::relativize)
        .toList();
  }

  /** A project with these sources and no past. */
  Project cleanCopy() throws IOException {
    Project copy = new Project(Files.createTempDirectory(root, "clean"));
    for (Path file : files()) {
      copy.write(sources.relativize(file).toString(), Files.readString(file));
    }
    return copy;
  }

  static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  private boolean isModular() {
    return Files.exists(sources.resolve("module-info.java"));
  }
}
