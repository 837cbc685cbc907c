package dev.opsmith.processor;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.processing.Processor;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/**
 * Runs the processor on some sources. The run time is built by the processor, so empty classes
 * stand in for it here, and ops-core's tests compile and run what is generated.
 */
final class Compile {
  private static final String IMPORTS =
      "import dev.opsmith.*; import dev.opsmith.annotation.*; import java.util.*; import org.jspecify.annotations.Nullable; ";
  private static final Pattern EXPECTATION = Pattern.compile("// (\\[\\w+]) ?([^/]*)");

  private final List<JavaFileObject> files = new ArrayList<>();
  private final List<String> options = new ArrayList<>(List.of("-proc:only"));
  private final List<Processor> processors = new ArrayList<>();
  private final List<String> expected = new ArrayList<>();

  /** The members of one class in the package {@code t}. */
  static Compile members(String members) {
    return new Compile().file("t.K", "class K { " + members + "}");
  }

  /** Adds a class, given without its package line and imports. These take no line of their own. */
  Compile file(String name, String text) {
    files.add(
        JavaFileObjects.forSourceString(
            name, "package " + name.substring(0, name.lastIndexOf('.')) + "; " + IMPORTS + text));
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      for (Matcher matcher = EXPECTATION.matcher(lines.get(i)); matcher.find(); ) {
        expected.add(
            name.replace('.', '/')
                + ".java:"
                + (i + 1)
                + " "
                + matcher.group(1)
                + "\0"
                + matcher.group(2).strip());
      }
    }
    return this;
  }

  Compile option(String option) {
    options.add(option);
    return this;
  }

  Compile alongside(Processor processor) {
    processors.add(processor);
    return this;
  }

  Compilation run() {
    List<JavaFileObject> all = new ArrayList<>(files);
    for (String type : "Tensor Scalar DType Layout MemoryFormat Device Generator".split(" ", -1)) {
      all.add(
          JavaFileObjects.forSourceString(
              "dev.opsmith." + type, "package dev.opsmith; public class " + type + " {}"));
    }
    for (String type :
        List.of(
            "class Guard {}",
            "class Route {}",
            "class KernelArguments {}",
            "interface Library {}",
            "interface Extension { interface Declarations {} }",
            "interface Components {}",
            "enum MethodKind {}",
            "@interface Contributions { String[] value(); String[] beside() default {}; }",
            "@interface LibrarySchemas { String[] overloads(); String[] extensions(); }",
            "@interface Generated {}",
            "@interface LibraryMetadata { String facade(); }")) {
      all.add(
          JavaFileObjects.forSourceString(
              "dev.opsmith.spi." + type.split(" ", -1)[1],
              "package dev.opsmith.spi; public " + type));
    }
    for (String type : List.of("PointwiseLoop", "Run", "Vectors")) {
      all.add(
          JavaFileObjects.forSourceString(
              "dev.opsmith.kernel." + type,
              "package dev.opsmith.kernel; public class " + type + " {}"));
    }
    for (String type :
        List.of(
            "interface Backend {}",
            "interface Call {}",
            "class Cpu implements Backend {}",
            "class SparseCpu implements Backend {}")) {
      all.add(
          JavaFileObjects.forSourceString(
              "dev.opsmith." + type.split(" ", -1)[1], "package dev.opsmith; public " + type));
    }
    List<Processor> fresh = new ArrayList<>(List.of(new OperatorProcessor()));
    fresh.addAll(processors);
    return Compiler.javac().withProcessors(fresh).withOptions(options).compile(all);
  }

  /**
   * Asserts that the diagnostics are exactly those that the sources' comments announce. A comment
   * is on the line at fault, and has the tag and a part of the message.
   */
  void assertDiagnostics() {
    List<String> actual =
        run().diagnostics().stream()
            .map(
                each ->
                    (each.getSource() == null ? "" : each.getSource().getName())
                        + ":"
                        + each.getLineNumber()
                        + " "
                        + each.getMessage(Locale.ROOT).replaceAll("\\s+", " "))
            .toList();
    List<String> unmatched = new ArrayList<>(actual);
    List<String> missing = new ArrayList<>();
    for (String expectation : expected) {
      String[] parts = expectation.split("\0", -1);
      unmatched.stream()
          .filter(each -> each.startsWith(parts[0]) && each.contains(parts[1]))
          .findFirst()
          .ifPresentOrElse(unmatched::remove, () -> missing.add(String.join(" ", parts)));
    }
    assertThat(unmatched).containsExactlyElementsIn(missing);
  }

  List<String> schemas() {
    return output(StandardLocation.CLASS_OUTPUT, "META-INF/opsmith/t/schemas.txt").lines().toList();
  }

  String output(StandardLocation location, String path) {
    return read(run(), location, path);
  }

  static String read(Compilation compilation, StandardLocation location, String path) {
    assertThat(compilation.errors()).isEmpty();
    try (InputStream in =
        compilation.generatedFile(location, path).orElseThrow().openInputStream()) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
