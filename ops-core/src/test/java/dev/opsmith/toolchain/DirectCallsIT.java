package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Keeping callers from going around the dispatcher. */
final class DirectCallsIT {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC"})
  void exactlyTheCallsThatPassAnOperatorByDrawAWarning(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    Path upstream =
        Project.of(
                folder.resolve("base"),
                "base.K",
                "public final class K { private K() {} @Op(\"flip\") public static Tensor f(Tensor self) { return self; } }")
            .jar();
    String source =
        """
        final class K {
          @Op("twice") static Tensor twice(Tensor self) { return self.mul(2); }
          @Op("_hidden") static Tensor hidden(Tensor self) { return twice(self); }
          @Op("square") @Pointwise static float square(float self) { return self * self; }
          @Op("plain") @Composite static Tensor plain(Tensor self) { return AcmeOps.twice(self).add(square(2)); }
          @Op("thrice") @Composite static Tensor thrice(Tensor self) { return twice(self).add(self); } // AcmeOps.twice
          @Derivative(of = "acme::thrice", wrt = "self") static Tensor back(Tensor grad) { return hidden(grad); } // AcmeOps.Internal.hidden
          @Op("a") @Composite static Tensor a(Tensor self) { return plain(self); }
          @Op("b") @Composite static Tensor b(Tensor self) { return thrice(self); } // AcmeOps.thrice
          @Op("c") @Composite static List<Tensor> c(List<Tensor> all) { return all.stream().map(K::twice).toList(); } // AcmeOps.twice
          @Op("d") @Composite static Tensor d(Tensor self) { return Helper.help(base.K.f(self)); } // BaseOps.flip
          @Op("e") @Composite @SuppressWarnings("DirectKernelCall") static Tensor e(Tensor self) { return twice(self); }
          static final java.util.function.UnaryOperator<Tensor> TWICE = K::twice; // AcmeOps.twice
          static final java.util.function.UnaryOperator<Tensor> UNUSED = K::twice;
          @Op("h") @Composite static Tensor h(Tensor self) { return TWICE.apply(self); }
          static Tensor twice(Tensor self, int times) { return self; }
          @Op("g") @Composite static Tensor g(Tensor self) { return twice(self, 1); }
          @Kernel(value = "acme::twice", backend = Meta.class) static Tensor shape(Tensor self) { return self.newEmpty(self.shape()); }
          @Op("i") @Composite static Tensor i(Tensor self) { return self.add(shape(self.to(Device.META)).numel()); }
        }
        """;
    Project project = Project.of(folder.resolve("lib"), "acme.K", source, upstream);
    project.add(
        "acme.Helper",
        "final class Helper { static Tensor help(Tensor x) { return K.twice(x); } static Tensor other(Tensor x) {\n return K.twice(x); } }");
    List<String> expected = new ArrayList<>(List.of("Helper.java:2 AcmeOps.twice"));
    List<String> lines = source.lines().toList();
    IntStream.range(0, lines.size())
        .filter(i -> lines.get(i).contains("// "))
        .forEach(
            i -> expected.add("K.java:" + (i + 2) + " " + lines.get(i).replaceFirst(".*// ", "")));

    Outcome outcome = project.compile(compiler, project.files());

    outcome.failedWith("-Werror");
    project.warningsFail = false;
    assertThat(
            Pattern.compile("(\\w+\\.java:\\d+): warning: \\[DirectKernelCall].* Call (.*) instead")
                .matcher(project.compile(compiler, project.files()).succeeded())
                .results()
                .map(each -> each.group(1) + " " + each.group(2)))
        .containsExactlyElementsIn(expected);
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC", "ECJ"})
  void kernelsMayBePackagePrivateInAnyPackage(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    Project project =
        Project.of(
            folder.resolve("library"),
            "acme.Main",
            """
        @OpLibrary("acme") final class Main {
          public static void main(String[] a) {
            AcmeOps.nothing(null);
            System.out.print(List.of(AcmeOps.twice(Ops.ones(1)).item(), AcmeOps.square(Ops.ones(1).mul(3)).item(), AcmeOps.other(), Operators.get("acme::twice").call(Ops.ones(1)) != null));
          }
        }
        """);
    String kernels =
        """
        final class K {
          @Op("twice") static Tensor twice(Tensor self) { return self.mul(2); }
          @Op("nothing") static void f(@Nullable Long n) {}
          @Op("nothing") @Overload("x") static void f(double x) {}
          static final class Inner { @Op("other") static long f() { return 4; } }
          @Op("square") @Pointwise static float square(float self) { return self * self; }
        }
        """;
    Path file = project.add("acme.inner.K", kernels);
    project.compile(compiler, project.files()).succeeded();
    assertThat(project.run("acme.Main").succeeded()).isEqualTo("[2.0, 9.0, 4, true]");
    Project.of(
            folder.resolve("user"),
            "user.U",
            "final class U { @Op(\"u\") @Composite static Tensor u(Tensor self) { return acme.inner.AcmeOps_Kernels.twice(self); } }",
            project.classes)
        .compile()
        .failedWith("[DirectKernelCall]", "its stub in AcmeOps");

    Files.delete(file);
    Project.filesIn(project.classes.resolve("acme/inner")).stream()
        .filter(each -> each.getFileName().toString().startsWith("K"))
        .forEach(each -> each.toFile().delete());
    project.add("acme.K", kernels);
    project.compile(compiler, project.files()).succeeded();
    assertThat(project.classNames().toString()).doesNotContain("inner/");
  }
}
