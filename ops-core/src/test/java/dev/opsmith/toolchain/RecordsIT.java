package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Results whose record is in a class file, where javac 17 shows no type annotations. */
final class RecordsIT {
  private static final String RECORDS =
      """
      public class Results {
        @java.lang.annotation.Target({java.lang.annotation.ElementType.METHOD, java.lang.annotation.ElementType.FIELD})
        public @interface Nullable {}

        public record All(
            Tensor a, @org.jspecify.annotations.Nullable Tensor b, List<@org.jspecify.annotations.Nullable Tensor> c,
            @org.jspecify.annotations.Nullable List<Tensor> d, long @org.jspecify.annotations.Nullable [] e,
            @org.jspecify.annotations.Nullable Long f, @Nullable String g, @Name("H") double h) {
          static final double CONSTANT = 0.5;
        }
      }
      """;
  private static final String KERNEL =
      "class K { @Op(\"f\") static data.Results.All f() { return null; } }";
  private static final String SCHEMA =
      "lib::f() -> (Tensor a, Tensor? b, Tensor?[] c, Tensor[]? d, int[]? e, int? f, str? g, float H)";

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC", "ECJ"})
  void aListedRecordKeepsItsNullness(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    Project project = new Project(folder);
    project.add("data.Results", RECORDS);
    Path kernel = project.add("lib.K", KERNEL);
    project.warningsFail = false;
    project.compile(compiler, project.files()).succeeded();
    assertThat(project.schemas("lib")).containsExactly(SCHEMA);

    project.recompile(compiler, kernel).succeeded();
    assertThat(project.schemas("lib")).containsExactly(SCHEMA);

    project
        .recompile(compiler, project.add("lib.L", "class L { @Op(\"g\") static void g() {} }"))
        .succeeded();
    assertThat(project.schemas("lib")).containsExactly(SCHEMA, "lib::g() -> ()");
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC", "ECJ"})
  void soDoesOneFromAJar(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    Project data = new Project(folder.resolve("data"));
    data.add("data.Results", RECORDS);
    data.warningsFail = false;
    Project project = new Project(folder.resolve("lib"));
    project.add("lib.K", KERNEL);
    project.dependencies.add(data.jar());

    project.compile(compiler, project.files()).succeeded();

    assertThat(project.schemas("lib")).containsExactly(SCHEMA);
  }

  @Test
  void soDoOnesFromThisModuleAndAnother() throws IOException {
    Project data = new Project(folder.resolve("data"));
    data.add("data.Results", RECORDS);
    data.write(
        "module-info.java", "module data { requires transitive dev.opsmith; exports data; }");
    data.warningsFail = false;
    Project project = new Project(folder.resolve("lib"));
    project.dependencies.add(data.jar());
    project.add("lib.K", KERNEL);
    project.add("lib.Own", "record Own(@Nullable Tensor a, Tensor b) {}");
    project.write(
        "module-info.java",
        "module lib { requires data; provides dev.opsmith.spi.Library with lib.LibOpsLibrary; }");
    project.compile().succeeded();
    Path added = project.add("lib.L", "class L { @Op(\"g\") static Own g() { return null; } }");

    project.compile(Compiler.JAVAC, List.of(added)).succeeded();

    assertThat(project.schemas("lib")).containsExactly(SCHEMA, "lib::g() -> (Tensor? a, Tensor b)");
  }

  @Test
  void soDoesOneOnTheSourcePath() throws IOException {
    Project project = new Project(folder);
    project.add("data.Results", RECORDS);
    project.options.addAll(List.of("-sourcepath", project.sources.toString(), "-implicit:class"));

    project.compile(Compiler.JAVAC, List.of(project.add("lib.K", KERNEL))).succeeded();

    assertThat(project.schemas("lib")).containsExactly(SCHEMA);
  }
}
