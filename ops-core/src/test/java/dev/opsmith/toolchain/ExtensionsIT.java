package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Kernels, formulas and interceptors in jars of their own. */
final class ExtensionsIT {
  static final String BACKEND =
      """
      public final class Gpu implements Backend {
        public Gpu() {}
        @Override public Device device() { return Device.of("gpu"); }
        @Override public Storage allocate(DType dtype, long size) {
          Storage hidden = Storage.allocate(Device.CPU, dtype, size);
          return new Storage(this, dtype, size) {
            @Override public void copyToCpu(long at, Storage to) { hidden.copyToCpu(at, to); }
            @Override public void copyFromCpu(long at, Storage from) { hidden.copyFromCpu(at, from); }
          };
        }
      }
      """;
  private static final String NEG =
      "class %s { @Kernel(value = \"aten::neg\", backend = gpu.Gpu.class) static Tensor f(Tensor self) { return self; } }";
  private static final String ON_GPU = "Ops.ones(1).to(Device.of(\"gpu\"))";

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC", "ECJ"})
  void allThreeKindsWorkFromAnotherJarWithNoConfiguration(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    Path library =
        project(
                "lib",
                "acme.K",
                "class K { @Op(\"f\") static Tensor f(Tensor self, @Default(\"2\") int k) { return self.mul(k); } }")
            .jar();
    Project project = project("ext", "gpu.Gpu", BACKEND, library);
    project.add(
        "other.Extra",
        """
        class Extra extends Tensor {
          Extra(Tensor base) { super(base); }
          @Kernel(value = "acme::f", backend = gpu.Gpu.class) static Tensor f(Tensor self, long k) { return self; }
          @Derivative(of = "acme::f", wrt = "self") static Tensor df(Tensor grad, int k) { return grad.mul(k); }
          @Intercept("acme::f") static Object hook(Call call) { return call.with("k", 5).proceed(); }
          public static void main(String[] a) {
            Tensor x = Ops.ones(1).requireGrad();
            acme.AcmeOps.f(new Extra(x)).backward();
            System.out.println(acme.AcmeOps.f(%s).item() + " " + x.grad().item());
          }
        }
        """
            .formatted(ON_GPU));

    project.compile(compiler, project.files()).succeeded();

    assertThat(project.run("other.Extra").succeeded()).isEqualTo("1.0 5.0");
    assertThat(
            Outcome.runTool("show", "acme::f", "--library", library, "--library", project.classes)
                .succeeded())
        .containsMatch("(?s)differentiable.*Gpu +other.Extra#f");
  }

  @Test
  void aSecondKernelIsAnErrorOrElseAClashThatNamesBoth() throws IOException {
    Project backend = project("gpu", "gpu.Gpu", BACKEND);
    backend.add("elsewhere.Own", NEG.formatted("Own").replace("neg", "abs"));
    Path gpu = backend.jar();
    Path one = project("one", "one.One", NEG.formatted("One"), gpu).jar();
    Path two = project("two", "two.Two", NEG.formatted("Two"), gpu).jar();

    project("again", "a.A", NEG.formatted("A").replace("neg", "abs"), gpu)
        .compile()
        .failedWith("[DuplicateKernel]", "elsewhere.Own#f");
    project("sparse", "a.A", NEG.formatted("A").replace("gpu.Gpu", "SparseCpu"))
        .compile()
        .failedWith("[DuplicateKernel]", "SparseArithmetic#neg");
    main(ON_GPU + ".neg();", gpu, one, two)
        .run("Main")
        .failedWith(
            "two kernels of aten::neg for Gpu", "one.One#f", "one.jar", "two.Two#f", "two.jar");
  }

  @Test
  void aPartialBuildKeepsAddsAndRemoves() throws IOException {
    Project project = project("gpu", "gpu.Gpu", BACKEND);
    project.add("gpu.First", NEG.formatted("First"));
    Path library =
        project.add(
            "gpu.K",
            "class K { @Op(\"f\") @Composite static Tensor f(Tensor self) { return self; } }");
    project.compile().succeeded();

    project
        .recompile(Compiler.JAVAC, project.add("gpu.Second", NEG.formatted("Second")))
        .failedWith("[DuplicateKernel]", "gpu.First#f");
    project
        .recompile(
            Compiler.JAVAC,
            project.add(
                "gpu.Second",
                NEG.formatted("Second").replace("aten::neg", "gpu::f").replace("gpu.Gpu", "Cpu")))
        .succeeded();
    project.recompile(Compiler.JAVAC, library).succeeded();
    project.recompile(Compiler.JAVAC, project.add("gpu.First", "class First {}")).succeeded();

    Project clean = project.cleanCopy();
    clean.compile().succeeded();
    Map<String, String> output = project.output();
    // The backend's own provider lists its neighbours as they were when it was compiled.
    output.keySet().remove("gpu/Opsmith_Gpu.java");
    assertThat(clean.output()).containsAtLeastEntriesIn(output);
    assertThat(project.classNames()).containsExactlyElementsIn(clean.classNames());
  }

  @Test
  void aModuleIsToldWhatToProvide() throws IOException {
    Project project = project("gpu", "gpu.Gpu", BACKEND);
    project.add(
        "gpu.Main",
        "class Main { public static void main(String[] a) { System.out.print("
            + ON_GPU
            + ".device()); } }");
    String provides = "provides dev.opsmith.spi.Extension with gpu.Opsmith_Gpu;";

    project.write("module-info.java", "module gpu { requires dev.opsmith; }");
    project.compile().failedWith("[MissingProvides]", provides);
    project.write("module-info.java", "module gpu { requires dev.opsmith; " + provides + " }");
    project.compile().succeeded();

    assertThat(project.run("gpu/gpu.Main").succeeded()).isEqualTo("gpu");
  }

  @Test
  void appendingADefaultBreaksNoCallerKernelOrFormula() throws IOException {
    String source =
        "class K { @Op(\"f\") static Tensor f(Tensor self%s) { return self.clone(); } }";
    Project first = project("v1", "acme.K", source.formatted(""));
    Project app =
        main(
            "Tensor x = Ops.ones(1).requireGrad(); acme.AcmeOps.f(x).backward(); Tensor y = "
                + ON_GPU
                + ";"
                + " System.out.println(x.grad().item() + \" \" + acme.AcmeOps.f(y).item()); Operators.get(\"acme::f\").call(y, 2);",
            first.jar(),
            project("gpu", "gpu.Gpu", BACKEND).jar());
    app.add(
        "Old",
        """
        class Old {
          @Kernel(value = "acme::f", backend = gpu.Gpu.class) static Tensor f(Tensor self) { return self; }
          @Derivative(of = "acme::f", wrt = "self") static Tensor df(Tensor grad) { return grad.neg(); }
        }
        """);
    app.compile().succeeded();
    Project second = project("v2", "acme.K", source.formatted(", @Default(\"1\") int k"));
    second.options.add(
        "-Aopsmith.baseline=" + first.classes.resolve("META-INF/opsmith/acme/operators.json"));

    app.dependencies.set(0, second.jar());

    app.run("Main").failedWith("-1.0 1.0", "Old#f has no parameter for 'k'");
    app.compile().succeeded();
  }

  @Test
  void anInterceptorThatTheProcessorNeverSawIsReported() throws IOException {
    Project project =
        project(
            "app",
            "Sub",
            "class Sub extends Tensor { Sub(Tensor t) { super(t); } @Intercept static Object hook(Call call) { return call.proceed(); }"
                + " public static void main(String[] a) { new Sub(Ops.ones(1)).neg(); } }");
    project.options.add("-proc:none");
    project.compile().succeeded();

    project.run("Sub").failedWith("Sub#hook has @Intercept, but is not registered");
  }

  @Test
  void anInheritedOverrideMayNotComeBeforeAnInterceptor() throws IOException {
    Path base =
        project(
                "base",
                "a.Base",
                "public class Base extends Tensor { public Base(Tensor t) { super(t); } @Override public Tensor add(Tensor other, Number alpha) { return this; } }")
            .jar();
    String sub =
        "class Sub extends a.Base { Sub(Tensor t) { super(t); } @Intercept%s static Object hook(Call call) { return call.proceed(); } }";

    project("one", "Sub", sub.formatted("(\"aten::add.Tensor\")"), base)
        .compile()
        .failedWith("[InterceptedOverride]", "Base.add", "aten::add.Tensor");
    project("all", "Sub", sub.formatted(""), base).compile().failedWith("[InterceptedOverride]");
    project("other", "Sub", sub.formatted("(\"aten::add.Scalar\")"), base).compile().succeeded();
  }

  @Test
  void aMillionStoredValuesMultiplyAVectorInASmallHeap() throws IOException {
    Project app =
        main(
            "long n = 1_000_000; Tensor i = Ops.arange(n); System.out.print(Ops.sparseCooTensor(Ops.stack(List.of(i, i.flip(0))), Ops.ones(n)).coalesce().mv(Ops.ones(n)).sum().item());");

    assertThat(app.run("Main", "-Xmx256m").succeeded()).isEqualTo("1000000.0");
  }

  private Project project(String name, String className, String body, Path... dependencies)
      throws IOException {
    Project project = new Project(folder.resolve(name));
    project.add(className, body);
    project.dependencies.addAll(List.of(dependencies));
    return project;
  }

  private Project main(String statements, Path... dependencies) throws IOException {
    Project app =
        project(
            "app",
            "Main",
            "class Main { public static void main(String[] a) { " + statements + " } }",
            dependencies);
    app.compile().succeeded();
    return app;
  }
}
