package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.opsmith.Ops;
import dev.opsmith.spi.Generated;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a library's maintainer sees of the generated code: warnings, coverage and Javadoc. */
final class GeneratedCodeIT {
  @TempDir Path folder;

  @Test
  void deprecatedMembersOfAnEnumOrARecordDrawNoWarning() throws IOException {
    Project project =
        Project.of(
            folder,
            "acme.K",
            """
        final class K {
          enum Mode { @Deprecated A, @Deprecated(forRemoval = true) B }
          record Pair(Tensor a, Tensor b) { @Deprecated @Override public Tensor a() { return a; } }
          @Op("f") static void f(@Default("A") Mode mode, @Default("B") Mode other) {}
          @Op("g") static Pair g(Tensor self) { return new Pair(self, self); }
          @Op("count") static long count(double... values) { return values.length; }
          public static void main(String[] a) { System.out.print(AcmeOps.count(1, 2, 3) + " " + AcmeOps.count()); }
        }
        """);

    assertThat(project.compile().succeeded()).isEmpty();
    assertThat(project.run("acme.K").succeeded()).isEqualTo("3 0");
  }

  /** JaCoCo leaves out a class that has an annotation of this name, or that is synthetic. */
  @Test
  void everyGeneratedClassIsMarkedAsSuch() {
    JavaClasses classes =
        new ClassFileImporter()
            .importUrl(Ops.class.getProtectionDomain().getCodeSource().getLocation());
    List<JavaClass> generated =
        classes.stream()
            .filter(
                each ->
                    each.getName().matches(".*\\.(Ops|Opsmith_).*")
                        && !each.getModifiers().contains(JavaModifier.SYNTHETIC))
            .toList();

    assertThat(generated.stream().map(JavaClass::getSimpleName))
        .containsAtLeast("Ops", "OpsLibrary", "Part0", "ExpLoop", "Opsmith_FusedLayers");
    assertThat(generated.stream().filter(each -> !each.isAnnotatedWith(Generated.class))).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC"})
  void tagsAndLinksStayWhatTheyAre(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    Path base =
        Project.of(
                folder.resolve("base"),
                "base.K",
                "final class K { @Deprecated @Op(\"flip\") static void f(long n) {} }")
            .jar();
    Project project =
        Project.of(
            folder.resolve("lib"),
            "acme.K",
            """
        import base.BaseOps;
        /** Kernels. */
        public final class K {
          /** The limit. */
          public static final int LIMIT = 7;
          static final String NAME = "a*" + "/b";
          private K() {}
          /**
           * Is at most {@value #LIMIT}, or {@value #NAME}.
           * Like {@link #g}, {@link AcmeOps#other(long) the <b>short</b> one} and {@linkplain BaseOps#flip}; not {@link #K()} or {@link Tensor#neg()}.
           *
           * @since 1.2
           * @see Inner#h(long, long)
           * @see Tensor
           * @see "A book"
           * @see <a href="https://example.org">A page</a>
           * @see #NAME
           */
          @Op("f") static void f() {}
          @Op("twice") static void g(Tensor self) {}
          static class Inner { @Op("other") static void h(long a, @Default("1") long b) {} }
        }
        """,
            base);
    assertThat(project.compile(compiler, project.files()).succeeded()).isEmpty();
    Map<String, String> output = project.output();

    for (String expected :
        List.of(
            "Is at most {@value acme.K#LIMIT}, or <code>\"a*&#47;b\"</code>.",
            "{@link #twice(dev.opsmith.Tensor)}",
            "{@link #other(long) the short one}",
            "{@linkplain base.BaseOps#flip(long)}",
            "{@link dev.opsmith.Tensor#neg()}",
            "@since 1.2\n",
            "@see #other(long,long)\n",
            "@see dev.opsmith.Tensor\n",
            "@see \"A book\"\n",
            "@see <a href=\"https://example.org\">A page</a>\n",
            "@see \"#NAME\"\n")) {
      assertThat(output.get("acme/AcmeOps.java")).contains(expected);
    }
    assertThat(output.get("META-INF/opsmith/acme/operators.json"))
        .contains("\"summary\": \"Is at most 7, or");

    project
        .recompile(
            compiler,
            project.add("acme.More", "class More { @Op(\"more\") static void more() {} }"))
        .succeeded();
    assertThat(project.output().get("acme/AcmeOps.java"))
        .contains(
            "Like {@code twice(dev.opsmith.Tensor)}, the short one and {@linkplain base.BaseOps#flip(long)}");
  }
}
