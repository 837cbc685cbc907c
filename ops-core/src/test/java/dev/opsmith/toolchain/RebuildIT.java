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
import org.junit.jupiter.params.provider.ValueSource;

/** A bare compiler, which cleans nothing, and an output folder that its sources have outgrown. */
final class RebuildIT {
  private static final String A = "class A { @Op(\"a\") static void a() {} }";
  private static final String B = "class B { @Op(\"b\") static void b(long x) {} }";

  @TempDir Path folder;
  private Project project;
  private Path a;
  private Path b;

  @BeforeEach
  void writeSources() throws IOException {
    project = new Project(folder);
    a = project.add("lib.A", A);
    b = project.add("lib.B", B);
  }

  private Outcome rebuild(boolean outputOnClassPath) throws IOException {
    return outputOnClassPath
        ? project.recompile(Compiler.JAVAC, project.files().toArray(Path[]::new))
        : project.compile();
  }

  private void assertSameAsClean() throws IOException {
    Project clean = project.cleanCopy();
    clean.compile().succeeded();
    assertThat(project.output()).containsExactlyEntriesIn(clean.output());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDeletedFileLosesItsOperatorsThoughItsClassStays(boolean onClassPath) throws IOException {
    project.compile().succeeded();
    Files.delete(b);

    assertThat(rebuild(onClassPath).succeeded()).containsMatch("\\[StaleClass].*lib/B.java");
    assertSameAsClean();

    assertThat(rebuild(onClassPath).succeeded()).isEmpty();
    assertSameAsClean();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void renamedFilesAreNoDuplicates(boolean onClassPath) throws IOException {
    project.add("lib.Name", "@OpLibrary(\"acme\") class Name {}");
    project.compile().succeeded();
    for (Path file : project.files()) {
      Files.delete(file);
    }
    project.add("lib.NewName", "@OpLibrary(\"acme\") class NewName {}");
    project.add("lib.NewA", A.replace("class A", "class NewA"));
    project.add("lib.NewB", B.replace("class B", "class NewB"));

    rebuild(onClassPath).succeeded();

    assertSameAsClean();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRenamedPackageLeavesNoLibraryBehind(boolean onClassPath) throws IOException {
    project.compile().succeeded();
    Files.delete(a);
    Files.delete(b);
    project.add("renamed.A", A);
    project.add("renamed.B", B);

    rebuild(onClassPath).succeeded();

    assertSameAsClean();
  }

  @Test
  void sourcesFromElsewhereDoNotMakeALibraryLookDeleted() throws IOException {
    project.compile().succeeded();
    Path test = Files.createDirectories(folder.resolve("test/lib")).resolve("ATest.java");
    Files.writeString(test, "package lib; class ATest {}");

    assertThat(project.recompile(Compiler.JAVAC, test).succeeded()).isEmpty();

    assertSameAsClean();
  }

  @Test
  void theSourcePathShowsASecondRoot() throws IOException {
    Path second = folder.resolve("second");
    Path moved = Files.move(b, Files.createDirectories(second.resolve("lib")).resolve("B.java"));
    project.compile(Compiler.JAVAC, List.of(a, moved)).succeeded();
    project.options.addAll(List.of("-sourcepath", second.toString()));

    assertThat(project.recompile(Compiler.JAVAC, a).succeeded()).isEmpty();

    assertThat(project.schemas("lib")).hasSize(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC", "ECJ"})
  void aPartialBuildNeedsTheOutputOnTheClassPath(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    project.compile(compiler, project.files()).succeeded();

    project.compile(compiler, List.of(a)).failedWith("[OutputOffClassPath]", "lib.B");

    project.recompile(compiler, a).succeeded();
    assertThat(project.schemas("lib")).hasSize(2);
  }

  @Test
  void aLibraryIsNotRenamedBecauseItsNameIsOutOfSight() throws IOException {
    project.write(
        "lib/package-info.java", "@dev.opsmith.annotation.OpLibrary(\"acme\") package lib;");
    project.compile().succeeded();

    project
        .compile(Compiler.JAVAC, List.of(a, b))
        .failedWith("[OutputOffClassPath]", "lib.package-info");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "@Op(\"renamed\") static void b(long x) {}",
        "@Op(\"b\") static void b() {}",
        "@Op(\"b\") static void b(String x) {}"
      })
  void aFailedCompileLosesNoOperatorInSilence(String edited) throws IOException {
    project.compile().succeeded();
    project.add("lib.B", "class B { " + edited + " int broken() { return true; } }");
    project.recompile(Compiler.JAVAC, b).failedWith("incompatible types");
    project.add("lib.B", B);

    project.recompile(Compiler.JAVAC, a).failedWith("[StaleListing]", "lib.B");

    project.recompile(Compiler.JAVAC, a, b).succeeded();
    assertSameAsClean();
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC", "ECJ"})
  void aNamespaceIsTakenOnARebuildToo(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    project.compile(compiler, project.files()).succeeded();
    Project other = new Project(folder.resolve("other"));
    other.add("other.lib.A", A);
    project.dependencies.add(other.jar());

    project.recompile(compiler, a).failedWith("[NamespaceTaken]", "other.jar");
    project.compile(compiler, project.files()).failedWith("[NamespaceTaken]");

    project.dependencies.clear();
    project.recompile(compiler, a).succeeded();
    assertThat(project.schemas("lib")).hasSize(2);
  }

  @Test
  void aNamespaceIsTakenOnAModulesRebuildToo() throws IOException {
    String module =
        "module %s { requires dev.opsmith; provides dev.opsmith.spi.Library with %s; %s }";
    project.write("module-info.java", module.formatted("mine", "lib.LibOpsLibrary", ""));
    project.compile().succeeded();
    Project other = new Project(folder.resolve("other"));
    other.add("other.lib.A", A);
    other.write("module-info.java", module.formatted("other", "other.lib.LibOpsLibrary", ""));
    project.dependencies.add(other.jar());
    project.write(
        "module-info.java", module.formatted("mine", "lib.LibOpsLibrary", "requires other;"));

    project.compile().failedWith("[NamespaceTaken]", "other.lib.LibOps");
  }

  @ParameterizedTest
  @ValueSource(strings = {"LibOps", "LibOpsLibrary", "LibOpsPointwise"})
  void aUsersClassNeverReplacesAGeneratedOne(String name) throws IOException {
    project.add("lib.C", "class C { @Op(\"c\") @Pointwise static int c(int x) { return x; } }");
    project.compile().succeeded();
    Path mine = project.add("lib." + name, "class " + name + " {}");

    project.recompile(Compiler.JAVAC, mine).failedWith("[ClassNameTaken]", "lib." + name);
    project.compile().failedWith("[ClassNameTaken]", "lib." + name);
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC"})
  void aModuleInfoCompiledAloneMustStillProvide(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    String provides = "provides dev.opsmith.spi.Library with lib.LibOpsLibrary;";
    String module = "module lib { requires dev.opsmith; %s }";
    Path info = project.write("module-info.java", module.formatted(provides));
    project.compile(compiler, project.files()).succeeded();
    assertThat(project.compile(compiler, List.of(info)).succeeded()).isEmpty();

    project.write("module-info.java", module.formatted(""));

    project.compile(compiler, List.of(info)).failedWith("[MissingProvides]", provides);
  }
}
