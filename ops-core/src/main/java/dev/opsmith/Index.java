package dev.opsmith;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a subscript, for {@link Tensor#get(Index, Index...)} and {@link Tensor#set(Tensor,
 * Index, Index...)}. Python's {@code t[1, :, 2:8:3, mask]} is {@code t.get(at(1), all(), slice(2,
 * 8, 3), of(mask))}. Negative numbers count from the end.
 */
public final class Index {
  enum Kind {
    POSITION,
    SLICE,
    TENSOR,
    NEW_AXIS,
    REST
  }

  final Kind kind;
  final long start;
  final long end;
  final long step;
  final @Nullable Tensor tensor;

  private Index(Kind kind, long start, long end, long step, @Nullable Tensor tensor) {
    this.kind = kind;
    this.start = start;
    this.end = end;
    this.step = step;
    this.tensor = tensor;
  }

  /** Returns an index that selects one position, and removes that dimension from the result. */
  public static Index at(long position) {
    return new Index(Kind.POSITION, position, 0, 0, null);
  }

  static List<Index> at(long[] position) {
    return Arrays.stream(position).mapToObj(Index::at).toList();
  }

  /** Returns an index that selects a whole dimension, like Python's {@code :}. */
  public static Index all() {
    return from(0);
  }

  /** Returns an index that selects from {@code start} to the end, like Python's {@code start:}. */
  public static Index from(long start) {
    return slice(start, Long.MAX_VALUE);
  }

  /**
   * Returns an index that selects from {@code start} up to but not including {@code end}, like
   * Python's {@code start:end}.
   */
  public static Index slice(long start, long end) {
    return slice(start, end, 1);
  }

  /**
   * Returns an index that selects evenly spaced positions, like Python's {@code start:end:step}.
   * The step must be positive.
   */
  public static Index slice(long start, long end, long step) {
    return new Index(Kind.SLICE, start, end, step, null);
  }

  /**
   * Returns an index that selects with a tensor of positions or a bool mask. Positions apply to one
   * dimension, and a mask applies to as many dimensions as it has.
   */
  public static Index of(Tensor tensor) {
    return new Index(Kind.TENSOR, 0, 0, 0, tensor);
  }

  static List<Index> of(Tensor first, Tensor[] more) {
    return list(of(first), Arrays.stream(more).map(Index::of).toArray(Index[]::new));
  }

  /** Returns an index that inserts a dimension of size 1, like Python's {@code None}. */
  public static Index newAxis() {
    return new Index(Kind.NEW_AXIS, 0, 0, 0, null);
  }

  /**
   * Returns an index that selects all the dimensions that the other indices do not cover, like
   * Python's {@code ...}.
   */
  public static Index rest() {
    return new Index(Kind.REST, 0, 0, 0, null);
  }

  static List<Index> list(Index first, Index[] more) {
    List<Index> all = new ArrayList<>(List.of(first));
    all.addAll(List.of(more));
    return all;
  }

  /** How many of a tensor's dimensions this entry stands for. */
  int dimensions() {
    if (tensor != null && (tensor.dtype() == DType.BOOL || tensor.dtype() == DType.UINT8)) {
      return tensor.dim();
    }
    return kind == Kind.NEW_AXIS || kind == Kind.REST ? 0 : 1;
  }
}
