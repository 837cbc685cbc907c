package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Processes under load. {@code -Psoak} runs these alone. */
final class LoadIT {
  private static final String VECTORS = "--add-modules=jdk.incubator.vector";

  /** A library that uses all that Opsmith keeps for it: registries, scopes, caches and threads. */
  private static final String PLUGIN =
      """
      public final class Plugin implements Runnable {
        public static final class Own implements Backend {
          public Device device() { return Device.of("own"); }
          public boolean fallsBackToCpu() { return true; }
          public Storage allocate(DType dtype, long size) {
            Storage held = Storage.allocate(Device.CPU, dtype, size);
            return new Storage(this, dtype, size) {
              @Override public void copyToCpu(long at, Storage to) { held.copyToCpu(at, to); }
              @Override public void copyFromCpu(long at, Storage from) { held.copyFromCpu(at, from); }
            };
          }
          @Kernel(value = "aten::neg", backend = Own.class)
          static Tensor neg(Tensor self) { return self.mul(-1); }
        }
        static final class Sub extends Tensor {
          Sub(Tensor base) { super(base); }
          @Intercept static Object all(Call call) { return call.proceed(); }
        }
        @Op("twice") @Pointwise static double twice(double self) { return 2 * self; }
        @Derivative(of = "plugin::twice", wrt = "self") static Tensor slope(Tensor grad) { return grad.mul(2); }

        public void run() {
          Tensor x = Ops.ones(500, 500).requireGrad();
          PluginOps.twice(x.as(Sub::new)).sum().backward();
          Program program = Program.trace(t -> PluginOps.twice(t).mm(x.grad()).neg().abs(), x);
          try (var scope = Interceptor.install(Call::proceed); var off = Gradients.disable()) {
            Operators.get("plugin::twice").call(x);
          }
          System.out.print(program.run(x.detach()).get(0).to(Device.of("own")).neg().getLong(0, 0) + " ");
        }
      }
      """;

  private static final String HOST =
      """
      class Host {
        public static void main(String[] arguments) throws Exception {
          for (int deployment = 0; deployment < 2; deployment++) {
            java.lang.ref.Reference<?> loader = deploy();
            // JDK 17 keeps a component's type from the last record whose methods it linked.
            record First(Host host) {}
            record Second(Host host) {}
            Object other = deployment == 0 ? new First(null) : new Second(null);
            System.setProperty("linked", other.toString() + other.hashCode() + other.equals(other));
            for (int attempt = 0; attempt < 100 && loader.get() != null; attempt++) {
              System.gc();
              Thread.sleep(50);
            }
            System.out.println(loader.get() == null ? "collected" : "leaked");
          }
        }
        static java.lang.ref.Reference<?> deploy() throws Exception {
          java.net.URL[] jars = {new java.io.File(System.getProperty("plugin")).toURI().toURL(), new java.io.File(System.getProperty("opsmith")).toURI().toURL()};
          ClassLoader own = Host.class.getClassLoader();
          try (var loader = new java.net.URLClassLoader(jars, Boolean.getBoolean("shared") ? own : own.getParent())) {
            Thread.currentThread().setContextClassLoader(loader);
            ((Runnable) loader.loadClass("plugin.Plugin").getConstructor().newInstance()).run();
            Thread.currentThread().setContextClassLoader(own);
            return new java.lang.ref.WeakReference<>(loader);
          }
        }
      }
      """;

  @TempDir Path folder;

  private List<Long> numbersFrom(String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Outcome.JAVA_HOME + "/bin/java",
                VECTORS,
                "-Dopsmith.threads=4",
                "-cp",
                System.getProperty("java.class.path")));
    command.addAll(List.of(arguments));
    return Outcome.run(folder, command)
        .succeeded()
        .lines()
        .filter(line -> line.matches("[0-9]+"))
        .map(Long::valueOf)
        .toList();
  }

  @Test
  @Tag("heavy")
  void aMillionMixedCallsAreRightAndLeaveNothingBehind() {
    List<Long> live = numbersFrom("-Xmx256m", "dev.opsmith.load.Soak");
    System.out.println("Bytes live after each tenth of the soak: " + live);

    assertThat(live).hasSize(10);
    // Under a byte for each call, once the first tenth has loaded everything.
    assertThat(Collections.max(live) - live.get(0)).isLessThan(900_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "2", "3", "4"})
  void sixteenFirstCallsAtOnceAllReturn(String seed) {
    assertThat(numbersFrom("dev.opsmith.load.FirstCalls", seed))
        .isEqualTo(Collections.nCopies(16, 3L));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLibrarysClassLoaderIsCollected(boolean sharesOpsmith) throws IOException {
    Project plugin = new Project(folder.resolve("plugin"));
    plugin.warningsFail = false;
    plugin.add("plugin.Plugin", "import dev.opsmith.program.Program;\n" + PLUGIN);
    Project host = new Project(folder.resolve("host"));
    host.add("Host", HOST);
    host.compile().succeeded();

    String output =
        host.run(
                "Host",
                VECTORS,
                "-Dopsmith.threads=4",
                "-XX:SoftRefLRUPolicyMSPerMB=0",
                "-Dplugin=" + plugin.jar(),
                "-Dopsmith=" + Jars.TOOL,
                "-Dshared=" + sharesOpsmith)
            .succeeded();
    assertThat(output).containsMatch("-2000 collected\\R-2000 collected");
  }
}
