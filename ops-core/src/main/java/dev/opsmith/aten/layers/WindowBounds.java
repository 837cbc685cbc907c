package dev.opsmith.aten.layers;

import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** Where each window starts and ends along one dimension. */
final class WindowBounds {
  final int[] starts;
  final int[] ends;

  WindowBounds(long count, LongUnaryOperator start, LongUnaryOperator end) {
    starts = LongStream.range(0, count).map(start).mapToInt(Math::toIntExact).toArray();
    ends = LongStream.range(0, count).map(end).mapToInt(Math::toIntExact).toArray();
  }
}
