package dev.opsmith;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import dev.opsmith.spi.Generated;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class ArchitectureTest {
  private static final Set<String> CORE =
      Set.of(
          "dev.opsmith",
          "dev.opsmith.dispatch",
          "dev.opsmith.gradient",
          "dev.opsmith.spi",
          "dev.opsmith.state");
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importUrl(Tensor.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void handWrittenSlicesFormNoCycle() {
    SliceAssignment packages =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            String name = type.getPackageName();
            return isGenerated(type)
                ? SliceIdentifier.ignore()
                : SliceIdentifier.of(CORE.contains(name) ? "core" : name);
          }

          @Override
          public String getDescription() {
            return "hand-written packages";
          }
        };

    slices().assignedFrom(packages).should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void builtInKernelsHaveNoPrivateDoor() {
    noClasses()
        .that()
        .resideInAPackage("dev.opsmith.aten..")
        .and()
        .haveNameNotMatching(".*\\.Opsmith_.*")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.opsmith.dispatch",
            "dev.opsmith.gradient",
            "dev.opsmith.layout",
            "dev.opsmith.spi",
            "dev.opsmith.state")
        .check(CLASSES);
  }

  @Test
  void onlyGeneratedCodeCallsKernels() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.opsmith.aten..")
        .and()
        .haveNameNotMatching("dev\\.opsmith\\.Ops((Library|Pointwise).*)?")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.opsmith.aten..")
        .check(CLASSES);
  }

  private static boolean isGenerated(JavaClass type) {
    return type.isAnnotatedWith(Generated.class)
        || type.getEnclosingClass().filter(ArchitectureTest::isGenerated).isPresent();
  }
}
