package dev.opsmith.toolchain;

import com.google.gson.Gson;
import com.palantir.javapoet.JavaFile;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The jars that this build made, and those that they need. */
final class Jars {
  static final Path ROOT = Path.of(System.getProperty("build.root")).normalize();
  static final String VERSION = System.getProperty("build.version");

  static final Path ANNOTATIONS = built("annotations", "opsmith-annotations");
  static final Path PROCESSOR = built("processor", "opsmith-processor");
  static final Path CORE = built("ops-core", "opsmith-core");
  static final Path TOOL = ROOT.resolve("ops-core/target/opsmith.jar");
  static final Path WHOLE_PROCESSOR = ROOT.resolve("processor/target/opsmith-processor.jar");

  static final List<Path> RUNTIME =
      List.of(CORE, ANNOTATIONS, containing(Nullable.class), containing(Gson.class));
  static final List<Path> PROCESSOR_PATH =
      List.of(
          PROCESSOR,
          ANNOTATIONS,
          containing(Nullable.class),
          containing(JavaFile.class),
          containing(Gson.class));

  private Jars() {}

  static String path(List<Path> first, List<Path> second) {
    List<Path> all = new ArrayList<>(first);
    all.addAll(second);
    return all.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
  }

  private static Path built(String module, String artifact) {
    return ROOT.resolve(module + "/target/" + artifact + "-" + VERSION + ".jar");
  }

  private static Path containing(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
