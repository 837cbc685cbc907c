package dev.opsmith.samples.kotlin

import com.google.common.truth.Truth.assertThat
import dev.opsmith.Index
import dev.opsmith.Ops
import dev.opsmith.Tensor
import java.io.ByteArrayOutputStream
import java.io.PrintStream
import java.nio.file.Path
import kotlin.io.path.writeText
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.io.TempDir

class KotlinTest {
  private val a = Tensor.of(longArrayOf(1, 2, 3))
  private val b = Tensor.of(longArrayOf(10, 20, 30))

  @Test
  fun arithmetic() {
    assertThat((a + b * 2).toLongArray()).isEqualTo(longArrayOf(21, 42, 63))
    assertThat((-a * b - 1).toLongArray()).isEqualTo(longArrayOf(-11, -41, -91))
    assertThat((2 * (b - a) + 1).toLongArray()).isEqualTo(longArrayOf(19, 37, 55))
    assertThat((a / 2).toFloatArray()).isEqualTo(floatArrayOf(0.5f, 1f, 1.5f))
  }

  @Test
  fun indexing() {
    val last = 2
    b[1] = 2

    assertThat(b[0].getLong()).isEqualTo(10)
    assertThat(b[last].getLong()).isEqualTo(30)
    assertThat(b.view(1, 3)[0, 1].getLong()).isEqualTo(2)
    assertThat(b[a.gt(1)].toLongArray()).isEqualTo(longArrayOf(2, 30))
    assertThat(b[Index.slice(0, 2)].toLongArray()).isEqualTo(longArrayOf(10, 2))
  }

  @Test
  fun theLineIsFound() {
    val x = Ops.linspace(-1, 1, 20)

    assertThat(fitLine(x, 3 * x + 1).toFloatArray())
        .usingTolerance(1e-3)
        .containsExactly(3f, 1f)
        .inOrder()
  }

  @Test
  fun theCompilerRejectsMistakes(@TempDir folder: Path) {
    val source = folder.resolve("Mistakes.kt")
    source.writeText(
        """
        import dev.opsmith.*
        fun a(x: Tensor) = x.grad().sum()
        fun b(x: Tensor) = Ops.linear(x, null, x)
        fun c(x: Tensor) = Ops.linear(x, x, null).sum()
        fun d() = dev.opsmith.samples.kotlin.FitOps.smoothLoss(null)
        fun e(x: Tensor) { x[1] = 2 }
        """
            .trimIndent())
    val messages = ByteArrayOutputStream()
    val classPath = System.getProperty("java.class.path")

    K2JVMCompiler()
        .exec(PrintStream(messages), "-no-stdlib", "-cp", classPath, "-d", "$folder", "$source")

    val lines = Regex("kt:(\\d+):\\d+: error").findAll("$messages").map { it.groupValues[1] }
    assertThat(lines.toSet()).containsExactly("2", "3", "5", "6")
  }
}
