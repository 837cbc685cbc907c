package dev.opsmith.kernel;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

final class OutputsTest {
  @Test
  void exactlyTheOverlappingViewsAreRefused() {
    Random random = new Random(1);
    Tensor offsets = Tensor.of(LongStream.range(0, 100).toArray());
    for (int i = 0; i < 2000; i++) {
      long[] shape = random.longs(3, 1, 4).toArray();
      Tensor out = offsets.asStrided(shape, random.longs(3, 0, 12).toArray());

      if (Arrays.stream(out.toLongArray()).distinct().count() < out.numel()) {
        assertRefused(() -> Outputs.check("t::f", out, DType.INT64, shape), "t::f", "overlap");
      } else {
        assertThat(Outputs.prepare("t::f", out, DType.INT64, shape)).isSameInstanceAs(out);
      }
    }
  }

  @Test
  void aResultMayBeAViewOfOut() {
    Tensor out = Tensor.of(new int[] {1, 2, 3, 4}, 2, 2);

    Outputs.write("t::f", out.asStrided(new long[] {2, 2}, new long[] {1, 2}), out);

    assertThat(out.toLongArray()).isEqualTo(new long[] {1, 3, 2, 4});
  }
}
