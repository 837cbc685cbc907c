package dev.opsmith;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.toCollection;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.opsmith.spi.Generated;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the hand-written classes to the design in {@code docs/architecture.md}. */
final class ArchitectureTest {
  private static final String ROOT = "dev.opsmith.";

  /**
   * The layers from the lowest up. A lower-case word is a package with all that is under it. The
   * packages that hold both low and high classes are listed class by class.
   */
  private static final List<String> LAYERS =
      List.of(
          "refusal shape element DType ComplexNumber Device Layout MemoryFormat Scalar Scope state.Services"
              + " state.ThreadScope state.DrawDetector Generator",
          "Storage Backend Cpu SparseCpu Meta state.MetaStorage state.Tracked state.StorageAccess state.ArrayPool state.RunningPrograms state.OfferedEpilogue"
              + " state.BackendFinder state.GradientState state.NoStorage state.Placeholder",
          "Tensor TensorPrinter Index Indexing Call Operator KernelInfo Parameter state.Handle"
              + " state.TensorAccess state.TensorState state.TensorServices state.Tensors"
              + " state.ReadListener GruResult LstmResult Moments Normalized Pooled Selection result",
          "spi.Components spi.Contributions spi.Extension spi.Generated spi.KernelArguments"
              + " spi.Library spi.LibraryMetadata spi.LibrarySchemas spi.MethodKind binding",
          "io.json library",
          "call",
          "gradient Gradients",
          "math kernel.FloatMath kernel.DoubleMath kernel.Vectors kernel.JitCapabilities",
          "loop",
          "kernel pointwise",
          "derived",
          "dispatch",
          "spi.Guard spi.Route Interceptor Operators",
          "aten extra",
          "distribution optim inspect testing io program TensorData",
          "cli");

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importUrl(Tensor.class.getProtectionDomain().getCodeSource().getLocation());

  /** For each hand-written file, the others that it uses. */
  private static final Map<String, Set<String>> USES = uses();

  @Test
  void noClassUsesAHigherLayer() {
    List<String> upward = new ArrayList<>();
    USES.forEach(
        (file, used) ->
            used.stream()
                .filter(other -> layerOf(other) > layerOf(file))
                .forEach(other -> upward.add(file + " uses " + other)));

    assertThat(upward).isEmpty();
  }

  @Test
  void theOnlyCyclesAreThoseThatPublicMethodsMake() {
    Set<Set<String>> cycles = new HashSet<>();
    for (String file : USES.keySet()) {
      cycles.add(
          reachableFrom(file).stream()
              .filter(other -> reachableFrom(other).contains(file))
              .collect(toCollection(TreeSet::new)));
    }
    cycles.remove(Set.of());

    assertThat(cycles)
        .containsExactly(
            Set.of("Storage", "Backend", "Cpu", "state.BackendFinder"),
            Set.of(
                "Tensor",
                "Index",
                "Indexing",
                "Call",
                "state.Handle",
                "state.TensorAccess",
                "state.TensorServices"),
            Set.of("program.Program", "program.ProgramLoader"));
  }

  @Test
  void builtInKernelsUseOnlyWhatUsersCan() {
    List<String> hidden =
        USES.entrySet().stream()
            .filter(file -> file.getKey().matches("(aten|extra)\\..*"))
            .flatMap(file -> file.getValue().stream())
            .filter(used -> !used.matches("(aten|extra)\\..*|(kernel\\.|result\\.)?[A-Z]\\w*"))
            .toList();

    assertThat(hidden).isEmpty();
  }

  @Test
  void onlyGeneratedCodeCallsKernels() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.opsmith.aten..", "dev.opsmith.extra..")
        .and()
        .haveNameNotMatching("dev\\.opsmith\\.Ops((Library|Pointwise|\\$Internal).*)?")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.opsmith.aten..")
        .check(CLASSES);
  }

  @Test
  void onlyKernelsAndTheReaderOfPyTorchsFilesNameAnOperator() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src", "main", "java", "dev", "opsmith"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (!file.toString().matches(".*(opsmith.aten|archive.Pt2).*")) {
          assertWithMessage("%s", file)
              .that(Files.readString(file))
              .doesNotContainMatch("\"aten::\\w|With\\(\"aten::");
        }
      }
    }
  }

  private static int layerOf(String file) {
    for (int layer = 0; layer < LAYERS.size(); layer++) {
      for (String member : LAYERS.get(layer).split(" ", -1)) {
        if (file.equals(member) || file.startsWith(member + ".")) {
          return layer;
        }
      }
    }
    throw new AssertionError(file + " is in no layer");
  }

  private static Set<String> reachableFrom(String file) {
    Set<String> reached = new TreeSet<>();
    Deque<String> pending = new ArrayDeque<>(List.of(file));
    while (!pending.isEmpty()) {
      USES.get(pending.pop()).stream().filter(reached::add).forEach(pending::push);
    }
    return reached;
  }

  private static Map<String, Set<String>> uses() {
    Map<String, Set<String>> uses = new TreeMap<>();
    for (JavaClass type : CLASSES) {
      if (isHandWritten(type)) {
        Set<String> used = uses.computeIfAbsent(fileOf(type), file -> new TreeSet<>());
        type.getDirectDependenciesFromSelf().stream()
            .map(Dependency::getTargetClass)
            .map(JavaClass::getBaseComponentType)
            .filter(ArchitectureTest::isHandWritten)
            .map(ArchitectureTest::fileOf)
            .forEach(used::add);
        used.remove(fileOf(type));
      }
    }
    return uses;
  }

  private static boolean isHandWritten(JavaClass type) {
    return CLASSES.contain(type.getName())
        && !type.getName().endsWith("-info")
        && !outermost(type).isAnnotatedWith(Generated.class);
  }

  private static String fileOf(JavaClass type) {
    return outermost(type).getName().substring(ROOT.length());
  }

  private static JavaClass outermost(JavaClass type) {
    return type.getEnclosingClass().map(ArchitectureTest::outermost).orElse(type);
  }
}
