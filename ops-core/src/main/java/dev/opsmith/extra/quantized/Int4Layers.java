package dev.opsmith.extra.quantized;

import static dev.opsmith.extra.quantized.Int4Matrix.HALF;
import static dev.opsmith.extra.quantized.Int4Matrix.LINES;
import static dev.opsmith.extra.quantized.Int4Matrix.SIDE;
import static dev.opsmith.extra.quantized.Int4Matrix.TILE;
import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Meta;
import dev.opsmith.Ops;
import dev.opsmith.Scalar;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Default;
import dev.opsmith.annotation.Kernel;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.ParamDoc;
import dev.opsmith.annotation.Shape;
import dev.opsmith.aten.floats.Precision;
import dev.opsmith.aten.products.Scratch;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.kernel.Elements;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.kernel.Parallel;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Layers whose weight has four bits for each element, and a scale for each 32 elements of a row.
 * {@link Int4Matrix} describes the format.
 */
@ParamDoc(name = "weight", text = "the packed weight, as {@code quantize_int4} returns it")
@ParamDoc(name = "rows", text = "the number of rows that the weight had before it was packed")
public final class Int4Layers {
  private static final double NANOS_PER_ELEMENT = 3;

  private Int4Layers() {}

  /**
   * Quantizes a weight matrix to four bits for each element, and packs it for {@code int4_linear}
   * and {@code int4_embedding}. Each block of 32 elements in a row has its own bfloat16 scale. The
   * integers run from -8 to 7, and the element of a block that is furthest from zero becomes -8.
   *
   * @param weight a float32 matrix of finite numbers, of shape {@code [rows, columns]}, with one
   *     row for each output or index
   * @return the packed integers and scales, as an int16 tensor of shape {@code [ceil(rows / 32),
   *     ceil(columns / 32), 9, 32]}
   */
  @Op("quantize_int4")
  @Shape("int16[(n+31)/32 (k+31)/32 9 32]")
  public static Tensor quantize(@Shape("float32[n k]") Tensor weight) {
    Tensor result =
        Outputs.allocate(
            DType.INT16, tilesFor(weight.size(0)), tilesFor(weight.size(1)), LINES + 1, SIDE);
    Tensor rows = weight.contiguous();
    int depth = (int) rows.size(1);
    int groups = (int) result.size(1);
    Parallel.forEach(
        (int) rows.size(0),
        NANOS_PER_ELEMENT * depth,
        (from, to) -> {
          for (int row = from; row < to; row++) {
            for (int group = 0; group < groups; group++) {
              pack(
                  rows.storage().floats(),
                  (int) rows.storageOffset() + row * depth + group * SIDE,
                  Math.min(SIDE, depth - group * SIDE),
                  result.storage(),
                  (row / SIDE * groups + group) * TILE + Int4Matrix.placeOf(row));
            }
          }
        });
    return result;
  }

  /**
   * Applies a linear layer whose weight is quantized to four bits. It computes what {@code linear}
   * does, but the CPU never holds the whole weight in floating point. For up to four rows of input,
   * the CPU also rounds the input to eight bits, in blocks of 32 elements.
   *
   * @param input a floating-point tensor of shape {@code [..., columns]}, with as many columns as
   *     the weight had
   * @param bias the number that is added to each output, of shape {@code [rows]} and with the dtype
   *     of {@code input}; null means 0
   * @return a tensor of shape {@code [..., rows]}, with the dtype of {@code input}
   */
  @Op("int4_linear")
  @Composite
  public static Tensor linear(
      @Shape("... k") Tensor input,
      @Shape("int16[_ _ 9 32]") Tensor weight,
      long rows,
      @Shape("rows") @Default("None") @Nullable Tensor bias) {
    QuantizedProduct.check(input, bias);
    checkSizes(weight, rows, input.size(-1));
    Tensor widened =
        embedding(weight, countTo(rows, weight), rows, input.size(-1), input.dtype().computeType());
    return Precision.round(
        Ops.linear(Precision.widen(input), widened, Precision.widenIfGiven(bias)), input.dtype());
  }

  @Kernel(value = "opsmith::int4_linear", backend = Cpu.class)
  static Tensor fusedLinear(Tensor input, Tensor weight, long rows, @Nullable Tensor bias) {
    return QuantizedProduct.suits(input)
        ? QuantizedProduct.run(
            input,
            new Int4Matrix(weight, (int) input.size(-1)),
            bias,
            result(input, weight, rows, bias))
        : linear(input, weight, rows, bias);
  }

  @Kernel(value = "opsmith::int4_linear", backend = Meta.class)
  static Tensor result(Tensor input, Tensor weight, long rows, @Nullable Tensor bias) {
    checkSizes(weight, rows, input.size(-1));
    return QuantizedProduct.resultFor(input, rows, bias);
  }

  /**
   * Looks up rows of an embedding table that is quantized to four bits, and converts them back to
   * real numbers.
   *
   * @param indices the int64 or int32 rows to look up, in any shape; none may be negative
   * @param columns the number of columns that the weight had before it was packed
   * @param dtype the dtype of the result
   * @return a tensor with the shape of {@code indices} followed by {@code columns}, in the given
   *     dtype
   */
  @Op("int4_embedding")
  @Composite
  public static Tensor embedding(
      @Shape("int16[_ _ 9 32]") Tensor weight,
      @Shape("...") Tensor indices,
      long rows,
      long columns,
      DType dtype) {
    checkSizes(weight, rows, columns);
    // Looking up zeros refuses an index that is negative or lies in the padding.
    Tensor checked =
        Ops.embedding(indices.newZeros(1, 1).expand(rows, 1), indices).squeeze(-1).add(indices);
    Tensor places = checked.bitwiseAnd(HALF - 1).mul(2).add(bitsOf(checked, 4, 1));
    Tensor words =
        weight
            .permute(0, 3, 1, 2)
            .index(List.of(bitsOf(checked, 5, Integer.MAX_VALUE), places))
            .to(DType.INT32);
    Tensor shifts = countTo(4, weight).mul(4).to(DType.INT32);
    Tensor integers =
        words
            .narrow(-1, 0, LINES)
            .bitwiseXor(0x8000)
            .unsqueeze(-1)
            .bitwiseRightShift(shifts)
            .bitwiseAnd(15)
            .sub(8)
            .flatten(-2, -1);
    return integers
        .to(DType.FLOAT32)
        .mul(fromBfloat16(words.narrow(-1, LINES, 1)))
        .flatten(-2, -1)
        .narrow(-1, 0, columns)
        .to(dtype)
        .contiguous();
  }

  @Kernel(value = "opsmith::int4_embedding", backend = Cpu.class)
  static Tensor directEmbedding(
      Tensor weight, Tensor indices, long rows, long columns, DType dtype) {
    checkSizes(weight, rows, columns);
    long[] wanted = indices.dtype() == DType.INT64 ? indices.toLongArray() : null;
    if (wanted == null
        || !dtype.isFloatingPoint()
        || Arrays.stream(wanted).anyMatch(index -> index < 0 || index >= rows)) {
      return embedding(weight, indices, rows, columns, dtype);
    }
    long[] shape = Arrays.copyOf(indices.shape(), indices.dim() + 1);
    shape[indices.dim()] = columns;
    Tensor result = Outputs.allocateUncleared(Device.CPU, dtype, shape);
    Int4Matrix matrix = new Int4Matrix(weight, (int) columns);
    Storage row = Storage.wrap(DType.FLOAT32, Scratch.LEFT.floats((int) columns));
    int at = 0;
    for (long index : wanted) {
      matrix.unpackOutput((int) index, row.floats());
      Elements.copy(row, 0, 1, result.storage(), at, 1, (int) columns);
      at += (int) columns;
    }
    return result;
  }

  private static void pack(float[] row, int from, int count, Storage tiles, int at) {
    float furthest = 0;
    for (int i = from; i < from + count; i++) {
      if (!(Math.abs(row[i]) <= Math.abs(furthest))) {
        furthest = row[i];
        if (!Float.isFinite(furthest)) {
          throw Arguments.refuse("the weight holds %s, which cannot be quantized", furthest);
        }
      }
    }
    int bits = (Float.floatToRawIntBits(furthest / -8) + 0x8000) >> 16;
    float scale = Float.intBitsToFloat(bits << 16);
    float inverse = Math.abs(scale) < Float.MIN_NORMAL ? 0 : 1 / scale;
    short[] words = tiles.shortElements();
    for (int line = 0; line < LINES; line++) {
      int word = Int4Matrix.OFFSETS;
      for (int i = 4 * line; i < Math.min(count, 4 * line + 4); i++) {
        word += Math.min(7, (int) Math.rint(row[from + i] * inverse)) << (4 * (i % 4));
      }
      words[at + line * SIDE] = (short) word;
    }
    words[at + LINES * SIDE] = (short) bits;
  }

  private static void checkSizes(Tensor weight, long rows, long columns) {
    check(
        rows >= 0
            && columns >= 0
            && weight.size(0) == tilesFor(rows)
            && weight.size(1) == tilesFor(columns),
        "weight is %s, which does not hold %s rows of %s elements",
        weight,
        rows,
        columns);
  }

  private static long tilesFor(long size) {
    return (size + SIDE - 1) / SIDE;
  }

  private static Tensor countTo(long end, Tensor like) {
    return Ops.arange(Scalar.of(end), DType.INT64, null, like.device(), null);
  }

  private static Tensor bitsOf(Tensor integers, int shift, int mask) {
    return integers.bitwiseRightShift(shift).bitwiseAnd(mask);
  }

  /** Takes the bits of normal numbers. */
  private static Tensor fromBfloat16(Tensor bits) {
    Tensor size =
        bitsOf(bits, 7, 0xff)
            .sub(127)
            .to(DType.FLOAT32)
            .exp2()
            .mul(bitsOf(bits, 0, 0x7f).to(DType.FLOAT32).div(128).add(1));
    return Ops.where(bits.lt(0), size.neg(), size);
  }
}
