package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One changed file against the previous output, as an IDE compiles. */
final class PartialBuildIT {
  private static final String CHANGED =
      "class Changed { @Op(\"first\") static void first() {} %s }";

  @TempDir Path folder;
  private Project project;

  @BeforeEach
  void writeSources() throws IOException {
    project = new Project(folder);
    project.add("lib.Pair", "record Pair(Tensor values, @Nullable Tensor indices) {}");
    project.add(
        "lib.Stable",
        """
        @OpLibrary("acme")
        class Stable {
          /** Stays as it is. */
          @Op("keep")
          static Pair keep(List<@Nullable Tensor> xs, @Name("N") int count, @Default("None") @Nullable Generator rng) { return null; }
        }
        """);
    project.add(
        "lib.Changed",
        CHANGED.formatted("static class Inner { @Op(\"inner\") static void inner() {} }"));
  }

  private void assertSameAsClean(Compiler compiler) throws IOException {
    Project clean = project.cleanCopy();
    clean.compile(compiler, clean.files()).succeeded();
    assertThat(project.output()).containsExactlyEntriesIn(clean.output());
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC", "ECJ"})
  void theOtherOperatorsStayWhole(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    project.compile(compiler, project.files()).succeeded();
    Path changed =
        project.add(
            "lib.Changed",
            CHANGED.formatted("@Op(\"second\") static Pair second() { return null; }"));

    project.recompile(compiler, changed).succeeded();

    assertSameAsClean(compiler);
    assertThat(project.schemas("acme")).hasSize(3);
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC", "ECJ"})
  void aFileThatImportsTheFacadeCanChange(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    String caller =
        "import lib.AcmeOps; public class Caller { @Op(\"%s\") public static void again() { AcmeOps.%s(); } }";
    project.add("more.Caller", caller.formatted("again", "again"));
    project.compile(compiler, project.files()).succeeded();

    project
        .recompile(compiler, project.add("more.Caller", caller.formatted("again", "first")))
        .succeeded();
    assertSameAsClean(compiler);

    // Here javac notes that the facade, which it has loaded, is written anew.
    project.options.addAll(compiler == Compiler.ECJ ? List.of() : List.of("-Xlint:-processing"));
    project
        .recompile(compiler, project.add("more.Caller", caller.formatted("renamed", "renamed")))
        .succeeded();
    assertSameAsClean(compiler);
  }

  @Test
  void aDuplicateOfAnUnchangedOperatorIsCaughtAndLosesNothing() throws IOException {
    project.compile().succeeded();
    Path changed =
        project.add("lib.Changed", CHANGED.formatted("@Op(\"keep\") static void mine(long x) {}"));

    project
        .recompile(Compiler.JAVAC, changed)
        .failedWith("[DuplicateOverload] acme::keep", "lib/Stable.java:6", "lib/Changed.java:2");

    project
        .recompile(Compiler.JAVAC, project.add("lib.Changed", CHANGED.formatted("")))
        .succeeded();
    assertSameAsClean(Compiler.JAVAC);
  }

  @Test
  void aFileThatLosesItsLastAnnotationLosesItsOperators() throws IOException {
    project.compile().succeeded();

    project.recompile(Compiler.JAVAC, project.add("lib.Changed", "class Changed {}")).succeeded();

    assertThat(project.schemas("acme")).hasSize(1);
    assertSameAsClean(Compiler.JAVAC);
  }

  @Test
  void aDeletedClassLosesItsOperators() throws IOException {
    project.compile().succeeded();
    Files.delete(project.sources.resolve("lib/Changed.java"));
    Files.delete(project.classes.resolve("lib/Changed.class"));
    Files.delete(project.classes.resolve("lib/Changed$Inner.class"));

    project.recompile(Compiler.JAVAC, project.add("lib.Other", "class Other {}")).succeeded();

    assertSameAsClean(Compiler.JAVAC);
  }

  @Test
  void aChangedRecordChangesTheSchemasThatReturnIt() throws IOException {
    project.compile().succeeded();

    project
        .recompile(
            Compiler.JAVAC, project.add("lib.Pair", "record Pair(Tensor values, Tensor at) {}"))
        .succeeded();

    assertSameAsClean(Compiler.JAVAC);
  }

  @Test
  void aRenamedLibraryLeavesNothingBehind() throws IOException {
    project.compile().succeeded();

    project
        .recompile(
            Compiler.JAVAC, project.add("lib.Stable", "@OpLibrary(\"renamed\") class Stable {}"))
        .succeeded();

    assertSameAsClean(Compiler.JAVAC);
    assertThat(Files.exists(project.classes.resolve("lib/AcmeOps.class"))).isFalse();
  }

  @Test
  void theLastOperatorTakesTheLibraryWithIt() throws IOException {
    project.compile().succeeded();

    project
        .recompile(
            Compiler.JAVAC,
            project.add("lib.Stable", "class Stable {}"),
            project.add("lib.Changed", "class Changed {}"))
        .succeeded();

    assertThat(project.output()).isEmpty();
  }

  @Test
  void aLibraryThatAnotherCompilationPutInTheFolderStays() throws IOException {
    project.compile().succeeded();
    Path other = project.add("other.Other", "class Other { @Op(\"f\") static void f() {} }");

    project.compile(Compiler.JAVAC, List.of(other)).succeeded();

    assertThat(project.schemas("acme")).hasSize(3);
    assertThat(project.output())
        .containsEntry(
            "META-INF/services/dev.opsmith.spi.Library",
            "lib.AcmeOpsLibrary\nother.OtherOpsLibrary\n");
  }

  @Test
  void aDamagedListingIsAnErrorAndNotAnEmptyLibrary() throws IOException {
    project.compile().succeeded();
    Files.writeString(
        project.classes.resolve("META-INF/opsmith/acme/operators.json"), "{\"format\": 1,");

    project
        .recompile(Compiler.JAVAC, project.sources.resolve("lib/Changed.java"))
        .failedWith("[DamagedOutput]", "operators.json");
  }
}
