package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** What users get. */
final class PublishedJarsIT {

  private static List<String> exports() {
    return ModuleFinder.of(Jars.CORE, Jars.ANNOTATIONS).findAll().stream()
        .flatMap(module -> module.descriptor().exports().stream())
        .filter(each -> !each.isQualified())
        .map(each -> each.source())
        .toList();
  }

  @Test
  void eachHasTheLicence() throws IOException {
    for (Path jar :
        List.of(Jars.ANNOTATIONS, Jars.PROCESSOR, Jars.CORE, Jars.TOOL, Jars.WHOLE_PROCESSOR)) {
      try (FileSystem files = FileSystems.newFileSystem(jar)) {
        assertThat(Files.readString(files.getPath("META-INF/LICENSE")))
            .isEqualTo(Files.readString(Jars.ROOT.resolve("LICENSE")));
      }
    }
  }

  @Test
  void whatAJarBundlesIsRelocatedAndCredited() throws IOException {
    for (Path jar : List.of(Jars.TOOL, Jars.WHOLE_PROCESSOR)) {
      try (FileSystem files = FileSystems.newFileSystem(jar)) {
        List<String> credited =
            Pattern.compile("(?m) {2}((?:dev|org)\\.\\S+)$")
                .matcher(Files.readString(files.getPath("META-INF/THIRD-PARTY")))
                .results()
                .map(each -> "/" + each.group(1).replace('.', '/') + "/")
                .toList();
        List<String> foreign =
            classesIn(files)
                .filter(each -> !each.matches("(/dev)?/opsmith/(?!(.*/)?bundled/).*"))
                .toList();

        assertThat(foreign.stream().filter(each -> !each.matches("/(dev/opsmith|org/jspecify)/.*")))
            .isEmpty();
        assertThat(
                foreign.stream()
                    .map(each -> credited.stream().filter(each::startsWith).findAny().orElse(each))
                    .distinct())
            .containsExactlyElementsIn(credited);
      }
    }
  }

  @Test
  void bothOfTheProcessorsJarsHaveTheLicencesOfWhatTheyBundle() throws IOException {
    for (Path jar : List.of(Jars.PROCESSOR, Jars.WHOLE_PROCESSOR)) {
      try (FileSystem files = FileSystems.newFileSystem(jar)) {
        assertThat(classesIn(files).filter(each -> each.startsWith("/org/commonmark/"))).isEmpty();
        assertThat(Files.readString(files.getPath("META-INF/LICENSE-commonmark")))
            .contains("Redistribution and use in source and binary forms");
        assertThat(classesIn(files).filter(each -> each.contains("/org/jsoup/"))).isEmpty();
        assertThat(Files.readString(files.getPath("META-INF/jsoup/LICENSE")))
            .contains("MIT License");
        assertThat(classesIn(files).filter(each -> each.contains("/org/objectweb/"))).isEmpty();
        assertThat(Files.readString(files.getPath("META-INF/LICENSE-asm"))).contains("INRIA");
      }
    }
  }

  private static Stream<String> classesIn(FileSystem jar) throws IOException {
    return Project.filesIn(jar.getPath("/")).stream()
        .map(Path::toString)
        .filter(each -> each.endsWith(".class"));
  }

  @Test
  void japicmpComparesEveryExportedPackage() throws IOException {
    assertThat(
            Pattern.compile("<include>(dev\\.opsmith.*)</include>")
                .matcher(Files.readString(Jars.ROOT.resolve("ops-core/pom.xml")))
                .results()
                .map(each -> each.group(1))
                .toList())
        .containsExactlyElementsIn(exports());
  }

  /** Doclint's own check of this also asks for a tag on every parameter, which we do not. */
  @Test
  void everythingExportedHasAComment() throws IOException {
    List<File> sources = new ArrayList<>();
    for (String root :
        List.of(
            "annotations/src/main/java",
            "ops-core/src/main/java",
            "ops-core/target/generated-sources/annotations")) {
      for (String name : exports()) {
        File[] files =
            Jars.ROOT
                .resolve(root)
                .resolve(name.replace('.', '/'))
                .toFile()
                .listFiles(File::isFile);
        sources.addAll(files == null ? List.of() : List.of(files));
      }
    }
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<String> bare = new ArrayList<>();
    try (var files = compiler.getStandardFileManager(null, null, UTF_8)) {
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  null, files, null, null, null, files.getJavaFileObjectsFromFiles(sources));
      for (CompilationUnitTree unit : task.parse()) {
        unit.getTypeDecls()
            .forEach(
                type ->
                    findBare(Trees.instance(task), new TreePath(new TreePath(unit), type), bare));
      }
    }

    assertThat(sources.size()).isGreaterThan(80);
    assertThat(bare).isEmpty();
  }

  private static void findBare(Trees trees, TreePath path, List<String> bare) {
    Tree tree = path.getLeaf();
    ModifiersTree modifiers =
        tree instanceof ClassTree type
            ? type.getModifiers()
            : tree instanceof MethodTree method
                ? method.getModifiers()
                : tree instanceof VariableTree field ? field.getModifiers() : null;
    boolean isInInterface =
        Set.of(Tree.Kind.INTERFACE, Tree.Kind.ANNOTATION_TYPE)
            .contains(path.getParentPath().getLeaf().getKind());
    if (modifiers == null
        || modifiers.toString().matches("(?s).*(@Override|private).*")
        || !(isInInterface || modifiers.toString().matches("(?s).*(public|protected).*"))) {
      return;
    }
    if (trees.getDocComment(path) == null) {
      bare.add(
          path.getCompilationUnit().getSourceFile().getName()
              + ": "
              + tree.toString().strip().lines().findFirst().orElseThrow());
    }
    if (tree instanceof ClassTree type) {
      type.getMembers().forEach(member -> findBare(trees, new TreePath(path, member), bare));
    }
  }
}
