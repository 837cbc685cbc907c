package dev.opsmith;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;
import static dev.opsmith.testing.TensorAssertions.assertClose;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.FloatBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class TensorDataTest {
  @Test
  void nestedArraysKeepTheirShapeAndType() {
    int[][] rows = {{1, 2, 3}, {4, 5, 6}};
    Tensor tensor = TensorData.fromArray(rows);
    rows[0][0] = 9;
    assertClose(tensor, Ops.arange(1, 7).view(2, 3).to(DType.INT32));
    assertThat(TensorData.toArray(tensor.t(), double[][].class))
        .isEqualTo(new double[][] {{1, 4}, {2, 5}, {3, 6}});
    assertThat(TensorData.toIntArray(tensor.select(1, 1))).isEqualTo(new int[] {2, 5});
    assertThat(TensorData.toBooleanArray(tensor.get(0).sub(2)))
        .isEqualTo(new boolean[] {true, false, true});
    assertClose(TensorData.fromArray(new boolean[] {false, true}), Ops.arange(2).gt(0));
    assertThat(TensorData.fromArray(new float[2][0][3]).shape()).isEqualTo(new long[] {2, 0, 0});
  }

  @Test
  void whatIsNoTensorIsRefused() {
    assertRefused(() -> TensorData.fromArray(new int[][] {{1, 2}, {3}}), "[2, 2]", "has length 1");
    assertRefused(() -> TensorData.fromArray(new int[][] {{1}, null}), "is null");
    assertRefused(() -> TensorData.fromArray(new String[] {"1"}), "String[]");
    assertRefused(
        () -> TensorData.toArray(Ops.ones(2, 2), float[].class), "dimensions of a float[]");
    assertRefused(() -> TensorData.read(CharBuffer.allocate(1), 1), "CharBuffer");
  }

  @Test
  void buffersAreUsedFromTheirPositions() {
    FloatBuffer buffer = FloatBuffer.wrap(new float[] {9, 0, 1, 2, 3, 9}).position(1);
    Tensor tensor = TensorData.read(buffer, 2, 2);
    assertThat(buffer.position()).isEqualTo(5);
    assertRefused(() -> TensorData.write(tensor, buffer), "takes 4 places", "only 1 remain");
    TensorData.write(tensor.t(), buffer.position(2));
    assertThat(buffer.array()).isEqualTo(new float[] {9, 0, 0, 2, 1, 3});
  }

  @Test
  void bytesFollowTheBuffersOrder() {
    ByteBuffer bytes = ByteBuffer.wrap(new byte[] {1, 2});
    assertThat(TensorData.readBytes(bytes, DType.INT16).getLong()).isEqualTo(0x102);
    assertThat(
            TensorData.readBytes(bytes.rewind().order(ByteOrder.LITTLE_ENDIAN), DType.INT16)
                .getLong())
        .isEqualTo(0x201);
  }

  @ParameterizedTest
  @EnumSource
  void everyDtypeSurvivesAsBytes(DType dtype) {
    Tensor tensor = Ops.arange(6).view(2, 3).to(dtype).t();
    ByteBuffer bytes = ByteBuffer.allocateDirect(1 + 6 * dtype.bytes()).position(1);
    TensorData.writeBytes(tensor, bytes);
    assertThat(bytes.remaining()).isEqualTo(0);
    assertClose(TensorData.readBytes(bytes.position(1), dtype, 3, 2), tensor, 0, 0);
  }
}
