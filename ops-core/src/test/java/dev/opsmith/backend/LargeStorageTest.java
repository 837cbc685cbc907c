package dev.opsmith.backend;

import static com.google.common.truth.Truth.assertThat;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A backend's storage may hold more elements than a Java array can. */
final class LargeStorageTest {
  /** Each element is its own offset, so nothing needs storing. */
  private static final class Offsets extends Storage {
    Offsets(long size) {
      super(Storage.allocate(Shelf.DEVICE, DType.INT64, 0).backend(), DType.INT64, size);
    }

    @Override
    public void copyToCpu(long offset, Storage target) {
      Arrays.setAll(target.longs(), i -> offset + i);
    }

    @Override
    public void copyFromCpu(long offset, Storage source) {
      throw new UnsupportedOperationException();
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1L << 31, (1L << 32) + 5})
  void anElementAtALargeOffsetIsTheOneThatIsRead(long offset) {
    long size = 1L << 33;
    Tensor all = Tensor.over(new Offsets(size), 0, new long[] {size}, new long[] {1});
    Tensor pair = all.narrow(0, offset, 2);

    assertThat(all.getLong(offset)).isEqualTo(offset);
    assertThat(all.getDouble(offset)).isEqualTo((double) offset);
    assertThat(all.toString()).contains(Long.toString(size - 1));
    assertThat(pair.storageOffset()).isEqualTo(offset);
    assertThat(pair.getLong(1)).isEqualTo(offset + 1);
    assertThat(pair.to(Device.CPU).toLongArray()).isEqualTo(new long[] {offset, offset + 1});
    assertThat(pair.sum().getLong()).isEqualTo(2 * offset + 1);
  }
}
