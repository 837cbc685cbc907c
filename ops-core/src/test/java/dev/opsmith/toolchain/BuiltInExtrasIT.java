package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.program.Models;
import dev.opsmith.syntax.JavaText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the core's jar holds beside ATen: stand-ins for torchvision, and relocated libraries. */
final class BuiltInExtrasIT {
  @TempDir Path folder;

  @Test
  void aLibraryOfTheUsersComesBeforeAStandIn() throws IOException {
    Project project =
        Project.of(
            folder,
            "vision.Main",
            """
        @OpLibrary("torchvision") final class Main {
          @Op("nms") static Tensor nms(Tensor dets, Tensor scores, double iouThreshold) { return Ops.arange(1); }
          public static void main(String[] a) throws Exception {
            System.out.print(dev.opsmith.program.Program.load(java.nio.file.Path.of(%s)).operators());
          }
        }
        """
                .formatted(
                    JavaText.literal(Models.file("detector.pt2").toAbsolutePath().toString())));
    project.compile().succeeded();
    assertThat(project.run("vision.Main").succeeded())
        .containsMatch("torchvision::nms.*opsmith::roi_align|opsmith::roi_align.*torchvision::nms");
  }

  @Test
  void bundledLibrariesLoadOnFirstUseInAModule() throws IOException {
    Project project =
        Project.of(
            folder,
            "app.Main",
            """
        public final class Main {
          private Main() {}
          public static void main(String[] a) {
            Tensor x = Ops.eye(2).mul(3).relu();
            System.out.println("first use");
            System.out.println("found " + Ops.linalgSvd(x).s().getDouble(0) + " " + Math.round(x.lgamma().exp().getDouble(0, 0)));
          }
        }
        """);
    project.write("module-info.java", "module app { requires dev.opsmith; }");
    project.compile().succeeded();
    String[] halves =
        project.run("app/app.Main", "-Xlog:class+load").succeeded().split("first use", -1);
    for (String library :
        List.of("dev.opsmith.bundled.ejml", "dev.opsmith.bundled.commons.numbers")) {
      assertThat(halves[0]).doesNotContain(library);
      assertThat(halves[1]).contains(library);
    }
    assertThat(halves[1]).contains("found 3.0 2");
  }
}
