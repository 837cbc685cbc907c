package dev.opsmith.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;

/** Sources that another processor writes. */
final class RoundsTest {
  private static final String OPERATOR =
      "class %s { @dev.opsmith.annotation.Op(\"made\") static void made() {} }";
  private static final String WRITTEN = "@Op(\"written\") static void written() {}";

  /** Writes one class in each round, named G0, G1 and so on. */
  private static final class Generator extends AbstractProcessor {
    private final List<String> classes;
    private int round;

    Generator(String... classes) {
      this.classes = List.of(classes);
    }

    @Override
    public Set<String> getSupportedAnnotationTypes() {
      return Set.of("*");
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment environment) {
      if (round < classes.size()) {
        try (Writer writer =
            processingEnv.getFiler().createSourceFile("t.G" + round).openWriter()) {
          writer.write("package t; " + classes.get(round).formatted("G" + round));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      round++;
      return false;
    }
  }

  private static List<String> errors(Compile compile) {
    return compile.run().errors().stream().map(error -> error.getMessage(Locale.ROOT)).toList();
  }

  @Test
  void operatorsFromTheFirstRoundAreIncluded() {
    assertThat(Compile.members(WRITTEN).alongside(new Generator(OPERATOR)).schemas())
        .containsExactly("t::made() -> ()", "t::written() -> ()");
  }

  @Test
  void aLibraryMayBeGeneratedWhollyAndLate() {
    assertThat(Compile.members("").alongside(new Generator("class %s {}", OPERATOR)).schemas())
        .containsExactly("t::made() -> ()");
  }

  @Test
  void anOperatorThatComesAfterTheFacadeIsAClearError() {
    List<String> errors =
        errors(Compile.members(WRITTEN).alongside(new Generator("class %s {}", OPERATOR)));

    assertThat(errors).hasSize(1);
    assertThat(errors.get(0)).startsWith("[LateDeclaration] made");
  }

  @Test
  void anUnresolvedTypeWaitsForTheNextRound() {
    String method = "@Op(\"f\") static void f(G0 mode) {}";

    assertThat(Compile.members(method).alongside(new Generator("enum %s { A }")).schemas())
        .containsExactly("t::f(str mode) -> ()");
    assertThat(errors(Compile.members(method)))
        .contains(
            "[UnresolvedType] cannot find the type G0. Import it, or put it on the class path.");
  }
}
