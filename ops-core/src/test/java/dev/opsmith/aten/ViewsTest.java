package dev.opsmith.aten;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;

import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import org.junit.jupiter.api.Test;

final class ViewsTest {
  @Test
  void viewsAndBroadcastsOfATrillionElementsCopyNothing() {
    Tensor one = Ops.ones(1);

    Tensor view =
        one.expand(1 << 20, 1 << 20).t().unsqueeze(0).slice(1, 5L).flatten().chunk(3).get(2);

    assertThat(view.storage()).isSameInstanceAs(one.storage());
    assertThat(view.getDouble(-1)).isEqualTo(1);
  }

  @Test
  void aWriteThroughAViewShowsInItsBase() {
    Tensor matrix = Ops.zeros(3, 3);

    matrix.diagonal().fill_(1);
    matrix.t().split(2).get(1).add_(Ops.arange(3));

    assertThat(matrix.toLongArray()).isEqualTo(new long[] {1, 0, 0, 0, 1, 1, 0, 0, 3});
  }

  @Test
  void aPointwiseResultLiesAsItsOperandDoes() {
    Tensor result = Ops.ones(2, 3).t().exp();

    assertThat(result.strides()).isEqualTo(new long[] {1, 3});
    assertRefused(() -> result.view(6), "aten::view", "use reshape");
  }
}
