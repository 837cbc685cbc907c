package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A processor that follows Opsmith's on the path, in a compilation with only our annotations. */
final class OtherProcessorsIT {
  private static final String SEEN = "later saw [lib.K]";

  @TempDir Path folder;
  private Project project;

  @BeforeEach
  void writeSources() throws IOException {
    project = new Project(folder.resolve("library"));
    project.add("lib.K", "class K { @Op(\"f\") static void f(@Nullable Tensor x) {} }");
  }

  /** Takes the expression that says which annotations the processor asks for. */
  private void addLaterProcessor(String supported) throws IOException {
    Project later = new Project(folder.resolve("later"));
    later.add(
        "Later",
        """
        import java.util.Set;
        import javax.annotation.processing.*;
        import javax.lang.model.SourceVersion;
        import javax.lang.model.element.TypeElement;

        public class Later extends AbstractProcessor {
          @Override public Set<String> getSupportedAnnotationTypes() { return Set.of(%s); }
          @Override public SourceVersion getSupportedSourceVersion() { return SourceVersion.latest(); }
          @Override public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            processingEnv.getMessager().printMessage(javax.tools.Diagnostic.Kind.NOTE, "later saw " + round.getRootElements());
            return false;
          }
        }
        """
            .formatted(supported));
    later.compile().succeeded();
    Path services = Files.createDirectories(later.classes.resolve("META-INF/services"));
    Files.writeString(services.resolve("javax.annotation.processing.Processor"), "Later");
    project.processors =
        Stream.concat(project.processors.stream(), Stream.of(later.classes)).toList();
  }

  @ParameterizedTest
  @EnumSource(names = {"TURKISH_JAVAC", "OTHER_JAVAC"})
  void oneThatAsksForAllAnnotationsSeesEverySource(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    addLaterProcessor("\"*\"");
    project.warningsFail = false;

    assertThat(project.compile(compiler, project.files()).succeeded()).contains(SEEN);
  }

  /** The last one can answer only once the compiler has initialized it. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"dev.opsmith.annotation.Op\"",
        "\"dev.*\"",
        "processingEnv.getOptions().getOrDefault(\"later.wants\", \"*\")"
      })
  void soDoesOneThatAsksForOursOrCannotSay(String supported) throws IOException {
    addLaterProcessor(supported);
    project.warningsFail = false;

    assertThat(project.compile().succeeded()).contains(SEEN);
  }

  @Test
  void oneThatAsksForOtherAnnotationsLeavesTheBuildWithoutWarnings() throws IOException {
    addLaterProcessor("\"com.acme.*\"");

    assertThat(project.compile().succeeded()).isEmpty();
  }

  @Test
  void theOptionCanInsistOnClaiming() throws IOException {
    addLaterProcessor("\"*\"");
    project.options.add("-Aopsmith.claim=true");

    assertThat(project.compile().succeeded()).doesNotContain(SEEN);
  }

  @Test
  void theOptionCanForbidIt() throws IOException {
    project.options.add("-Aopsmith.claim=false");

    project.compile().failedWith("No processor claimed", "dev.opsmith.annotation.Op");
  }

  @Test
  void anyOtherValueIsAnError() throws IOException {
    project.options.add("-Aopsmith.claim=no");

    project.compile().failedWith("[BadOption]", "\"no\"", "true, false or auto");
  }
}
