package dev.opsmith.benchmarks;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** One compilation in a cold JVM. Prints the nanoseconds in all, and those inside the processor. */
final class TimedCompilation {
  private TimedCompilation() {}

  /** Takes the source folder, the output folder and the class path. */
  public static void main(String[] arguments) throws IOException {
    long start = System.nanoTime();
    AtomicLong inside = new AtomicLong();
    List<Processor> processors = new ArrayList<>();
    for (Processor processor : ServiceLoader.load(Processor.class)) {
      processors.add(timed(processor, inside));
    }
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    Files.createDirectories(Path.of(arguments[1]));
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null);
        Stream<Path> tree = Files.walk(Path.of(arguments[0]))) {
      List<String> options = List.of("-nowarn", "-d", arguments[1], "-cp", arguments[2]);
      JavaCompiler.CompilationTask task =
          javac.getTask(
              null,
              files,
              null,
              options,
              null,
              files.getJavaFileObjectsFromPaths(tree.filter(Files::isRegularFile).toList()));
      task.setProcessors(processors);
      if (!task.call()) {
        System.exit(1);
      }
    }
    System.out.println(System.nanoTime() - start);
    System.out.println(inside);
  }

  private static Processor timed(Processor processor, AtomicLong inside) {
    return (Processor)
        Proxy.newProxyInstance(
            TimedCompilation.class.getClassLoader(),
            new Class<?>[] {Processor.class},
            (proxy, method, arguments) -> {
              long start = System.nanoTime();
              try {
                return method.invoke(processor, arguments);
              } finally {
                inside.addAndGet(System.nanoTime() - start);
              }
            });
  }
}
