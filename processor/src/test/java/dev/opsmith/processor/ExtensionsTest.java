package dev.opsmith.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import javax.tools.StandardLocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The mistakes of kernels, formulas and interceptors, and what is generated for sound ones. */
final class ExtensionsTest {
  private static final String OPERATORS =
      """
      static class Gpu implements Backend {}
      @Op("scale") static Tensor scale(Tensor self, @Default("None") @Nullable Tensor bias, @Default("1") long times) { return self; }
      @Op("size") static int size(Tensor self) { return 0; }
      """;

  @Test
  void kernels() {
    Compile.members(
            OPERATORS
                + """
                @Kernel(value = "t::scale", backend = Gpu.class) static Tensor a(Tensor self) { return self; }
                @Kernel(value = "t::scale", backend = Gpu.class) static Tensor b(Tensor self) { return self; } // [DuplicateKernel] t.K#a
                @Kernel(value = "t::scale", backend = Cpu.class) static Tensor c(Tensor self) { return self; } // [DuplicateKernel] its @Op method
                @Kernel(value = "t::scal", backend = Gpu.class) static Tensor d(Tensor self) { return self; } // [UnknownOperator] Did you mean t::scale
                @Kernel(value = "t::size", backend = String.class) static int e(Tensor self) { return 0; } // [InvalidBackend] String
                @Kernel(value = "t::size", backend = Gpu.class) static int f(Tensor input) { return 0; } // [KernelMismatch] 'input' stands where the schema has 'self'
                @Kernel(value = "t::size", backend = Gpu.class) static int g(long self) { return 0; } // [KernelMismatch] static int size(Tensor self)
                @Kernel(value = "t::size", backend = Gpu.class) static long h(Tensor self) { return 0; } // [KernelMismatch] it returns long
                @Kernel(value = "t::size", backend = Gpu.class) static int i() { return 0; } // [KernelMismatch] 0 parameters
                @Kernel(value = "t::size", backend = Gpu.class) private int j(Tensor self) { return 0; } // [NotStatic] // [PrivateKernel]
                @Kernel(value = "t::scale", backend = SparseCpu.class) static Tensor k(Tensor self, Tensor bias) { return self; } // [KernelMismatch] the schema has Tensor?
                @Kernel(value = "t::size", backend = Gpu.class) static int l(@Default("None") Tensor self) { return 0; } // [MisplacedAnnotation] @Default
                """)
        .assertDiagnostics();
  }

  @Test
  void patterns() {
    Compile.members(
            OPERATORS
                + """
                @Op("clear_") static Tensor clear(Tensor self) { return self; }
                @Op("join") static Tensor join(java.util.List<Tensor> parts) { return parts.get(0); }
                @ReplacedBy("t::scale") static Tensor a(Tensor self) { return self; }
                @ReplacedBy("t::scale") static Tensor b(@Shape("float32[... 4]") Tensor self) { return self; }
                @ReplacedBy("t::scale") static Tensor i(@Shape("single[n]") Tensor self) { return self; } // [InvalidShape] single
                @ReplacedBy("t::scal") static Tensor c(Tensor self) { return self; } // [UnknownOperator] Did you mean t::scale
                @ReplacedBy("t::scale") static Tensor d(Tensor input) { return input; } // [PatternMismatch] 'input' stands where the schema has 'self'
                @ReplacedBy("t::scale") static long e(Tensor self) { return 0; } // [PatternMismatch] it returns long
                @ReplacedBy("t::size") static int f(Tensor self) { return 0; } // [InvalidReplacement] one tensor
                @ReplacedBy("t::clear_") static Tensor g(Tensor self) { return self; } // [InvalidReplacement] writes to an argument
                @ReplacedBy("t::join") static Tensor h(java.util.List<Tensor> parts) { return parts.get(0); } // [InvalidReplacement] a list of tensors
                """)
        .assertDiagnostics();
  }

  @Test
  void formulas() {
    Compile.members(
            OPERATORS
                + """
                @Derivative(of = "t::scale", wrt = "bias") static Tensor a(Tensor grad, @ShapeOnly Tensor bias, Tensor result, int times) { return grad; }
                @Derivative(of = "t::scale", wrt = "bias") static Tensor b(Tensor grad) { return grad; } // [DuplicateDerivative] t.K#a
                @Derivative(of = "t::scale", wrt = "self, bias") static Tensor j1(Tensor grad) { return grad; } // [InvalidDerivative] Return List<Tensor>
                @Derivative(of = "t::scale", wrt = "self, bias") static List<Tensor> j2(Tensor grad, boolean wanted) { return null; } // [InvalidDerivative] Make it boolean[]
                @Derivative(of = "t::scale", wrt = "self, bias") static List<Tensor> j3(Tensor grad, Tensor result1) { return null; } // [InvalidDerivative] no 'result1'
                @Derivative(of = "t::scale", wrt = "slef") static Tensor c(Tensor grad) { return grad; } // [InvalidDerivative] Choose from self, bias, times
                @Derivative(of = "t::scale", wrt = "times") static Tensor d(Tensor grad) { return grad; } // [InvalidDerivative] only tensors
                @Derivative(of = "t::scale", wrt = "self") static Tensor e(Tensor grad, Tensor other) { return grad; } // [InvalidDerivative] no 'other'
                @Derivative(of = "t::scale", wrt = "self") static Tensor f(Tensor grad, Tensor bias) { return grad; } // [InvalidDerivative] Make it @Nullable Tensor
                @Derivative(of = "t::scale", wrt = "self") static Tensor g(Tensor self) { return self; } // [InvalidDerivative] Tensor grad
                @Derivative(of = "t::scale", wrt = "self") static double h(Tensor grad) { return 0; } // [InvalidDerivative] Return Tensor
                @Derivative(of = "t::scale", wrt = "self", ignores = "time") static Tensor i(Tensor grad) { return grad; } // [InvalidDerivative] no 'time'
                @Derivative(of = "t::scale", wrt = "self") static Tensor j(Tensor grad, @ShapeOnly long times) { return grad; } // [MisplacedAnnotation] @ShapeOnly
                @Derivative(of = "t::size", wrt = "self") static Tensor k(Tensor grad) { return grad; } // [InvalidDerivative] gives no tensor
                @Op("blend") static Tensor blend(Tensor self, Tensor result) { return self; }
                @Derivative(of = "t::blend", wrt = "self") static Tensor m(Tensor grad, Tensor result) { return grad; } // [InvalidDerivative] 'resultArgument'
                @Derivative(of = "gone::f", wrt = "self") static Tensor l(Tensor grad) { return grad; } // [UnknownOperator] depend on the library
                """)
        .assertDiagnostics();
  }

  @Test
  void interceptors() {
    Compile.members(
            OPERATORS
                + """
                @Intercept static Object a(Call call) { return call; } // [InvalidInterceptor] does not extend Tensor
                static class Sub extends Tensor {
                  @Intercept("t::scale") static Object b(Call call) { return call; }
                  @Intercept({"t::size", "t::scale"}) static Object c(Call call) { return call; } // [InvalidInterceptor] b intercepts t::scale
                  @Intercept("t::sise") static Object d(Call call) { return call; } // [UnknownOperator] Did you mean t::size
                  @Intercept static void e(Tensor self) {} // [InvalidInterceptor] static Object e(Call call)
                }
                """)
        .assertDiagnostics();
  }

  @Test
  void theBaselineRefusesBreaksAndAllowsAnAppendedDefault(@TempDir Path folder) throws IOException {
    String before =
        """
        @Op("a") static Tensor a(Tensor self) { return self; }
        @Op("b") static Tensor b(Tensor self, @Default("1") int k) { return self; }
        @Op("c") static Tensor c(Tensor self, int k) { return self; }
        @Op("d") @Composite static Tensor d(Tensor self) { return self; }
        @Op("e") static int e() { return 0; }
        @Op("f") static void f() {}
        """;
    Path baseline =
        Files.writeString(
            folder.resolve("operators.json"),
            Compile.members(before)
                .output(StandardLocation.CLASS_OUTPUT, "META-INF/opsmith/t/operators.json"));

    Compile.members(
            """
            @Op("a") static Tensor a(Tensor self, @Default("1") int k) { return self; } // [BreakingChange] t::f of the baseline: it is gone; it no longer has the stub f()
            @Op("b") static Tensor b(Tensor self, @Default("2") int k) { return self; } // [BreakingChange] had the default 1
            @Op("c") static Tensor c(Tensor self, long k) { return self; } // [BreakingChange] stub c(dev.opsmith.Tensor,int)
            @Op("d") static Tensor d(Tensor self) { return self; } // [BreakingChange] every backend must add a kernel // [BreakingChange] has no formula
            @Op("e") static long e() { return 0; } // [BreakingChange] returned int
            """)
        .option("-Aopsmith.baseline=" + baseline)
        .assertDiagnostics();
    assertThat(
            Compile.members("")
                .option("-Aopsmith.baseline=" + baseline)
                .run()
                .errors()
                .get(0)
                .getMessage(Locale.ROOT))
        .contains("t::a of the baseline: it is gone");
  }
}
