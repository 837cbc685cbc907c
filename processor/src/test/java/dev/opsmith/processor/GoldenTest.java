package dev.opsmith.processor;

import static com.google.common.truth.Truth.assertThat;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.StandardLocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every generated file of a small library. {@code -Dgolden.update} writes them anew, for review.
 */
final class GoldenTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "com/acme/AcmeOps.java",
        "com/acme/AcmeOpsLibrary.java",
        "com/acme/AcmeOps_Marker.java",
        "com/acme/Opsmith_Sampling.java",
        "META-INF/opsmith/acme/schemas.txt",
        "META-INF/opsmith/acme/operators.json",
        "META-INF/services/dev.opsmith.spi.Library"
      })
  void matchesItsGoldenFile(String path) throws IOException {
    Compilation compilation =
        new Compile()
            .file(
                "com.acme.Sampling",
                """
                final class Sampling {
                  /**
                   * Draws positions, as {@link #pick} does.
                   *
                   * @param numSamples how many
                   */
                  @Op("multinomial") @Overload("out")
                  static Tensor // The listing has the line of the name.
                      multinomialOut(Tensor self, long numSamples, @Default("False") boolean replacement,
                          @KeywordOnly @Default("None") @Nullable Generator generator, Tensor out) { return out; }

                  @Op("pick")
                  static void pick(double[] weights, @Default("1") Scalar n) {}

                  @Kernel(value = "acme::pick", backend = SparseCpu.class)
                  static void pickSparse(double[] weights) {}
                }
                """)
            .run();

    assertGolden(compilation, path);
  }

  @Test
  void aPointwiseClassMatchesItsGoldenFile() throws IOException {
    Compilation compilation =
        new Compile()
            .file(
                "com.acme.Scaling",
                """
                import jdk.incubator.vector.FloatVector;

                final class Scaling {
                  @Op("scale") @Pointwise(refuses = Pointwise.Kind.BOOL, vector = Wide.class)
                  static double scale(double self, @Uniform @Default("2") int factor) { return self * factor; }

                  @Pointwise
                  static long scale(long self, int factor) throws ArithmeticException { return Math.multiplyExact(self, factor); }

                  @Op("is_kept") @Pointwise(out = Pointwise.OMIT)
                  static boolean isKept(boolean mask, float self) { return mask && self > 0; }

                  static final class Wide {
                    static FloatVector scale(FloatVector self, int factor) { return self.mul(factor); }
                  }
                }
                """)
            .option("--add-modules=jdk.incubator.vector")
            .run();

    assertGolden(compilation, "com/acme/AcmeOpsPointwise.java");
  }

  private static void assertGolden(Compilation compilation, String path) throws IOException {
    String actual =
        Compile.read(
            compilation,
            path.endsWith(".java") ? StandardLocation.SOURCE_OUTPUT : StandardLocation.CLASS_OUTPUT,
            path);
    Path golden = Path.of("src/test/resources/golden", Path.of(path).getFileName() + ".golden");
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(golden, actual);
    }

    assertThat(actual).isEqualTo(Files.readString(golden));
  }
}
