package dev.opsmith.benchmarks;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.extra.OpsmithOps;
import dev.opsmith.kernel.Rows;
import java.util.function.Function;

/** Calls that between them reach every vector loop. Their operands fit in a processor's cache. */
public enum VectorKernel {
  ADD(o -> o.x.addOut(o.y, o.out)),
  MUL(o -> o.x.mulOut(o.y, o.out)),
  DIV(o -> o.x.divOut(o.y, o.out)),
  ADD_FLOAT64(o -> o.doubles.addOut(o.doubles, o.doubleOut)),
  MUL_FLOAT64(o -> o.doubles.mulOut(o.doubles, o.doubleOut)),
  DIV_FLOAT64(o -> o.doubles.divOut(o.doubles, o.doubleOut)),
  EXP(o -> o.x.expOut(o.out)),
  TANH(o -> o.x.tanh()),
  ERF(o -> o.x.erf()),
  SQRT(o -> o.y.sqrt()),
  RELU(o -> o.x.relu()),
  SIGMOID(o -> o.x.sigmoid()),
  SILU(o -> o.x.silu()),
  HARDSWISH(o -> o.x.hardswish()),
  GELU(o -> o.x.gelu()),
  GELU_TANH(o -> o.x.gelu("tanh")),
  LOG(o -> o.y.logOut(o.out)),
  SIN(o -> o.x.sinOut(o.out)),
  POW(o -> o.y.powOut(o.x, o.out)),
  REMAINDER(o -> o.x.remainderOut(o.y, o.out)),
  ERF_FLOAT64(o -> o.doubles.erfOut(o.doubleOut)),
  FLOOR_FLOAT64(o -> o.doubles.floorOut(o.doubleOut)),
  WHERE(o -> Ops.where(o.x.lt(o.y), o.x, o.y)),
  WHERE_FLOAT64(o -> Ops.where(o.doubles.gt(1), o.doubles, o.doubleOut)),

  BODY_IN_FLOAT(o -> BenchmarksOps.mishFloatOut(o.x, o.out)),
  BODY_IN_DOUBLE(o -> BenchmarksOps.mishDoubleOut(o.x, o.out)),
  BODY_IN_INT(o -> BenchmarksOps.scramble(o.ints)),
  BODY_IN_LONG(o -> BenchmarksOps.scramble(o.longs)),
  RMS_NORM(o -> BenchmarksOps.rowRmsNorm(o.x, o.row)),
  ROW_SUM(o -> Rows.map(o.x, -1, (x, out) -> out.setSum(x, x.max(), x))),
  SUM(o -> o.x.sum()),
  SOFTMAX(o -> o.x.softmax(-1)),
  LAYER_NORM(o -> Ops.layerNorm(o.x, o.row.shape(), o.row, o.row)),
  GROUP_NORM(o -> Ops.groupNorm(o.image, 4)),
  MM(o -> o.x.mm(o.tall)),
  MM_NARROW(o -> o.x.mm(o.narrow)),
  MM_ONE_ROW(o -> o.row.unsqueeze(0).mm(o.tall)),
  MM_LEFTOVER_ROW(o -> o.x.narrow(0, 0, 6).mm(o.tall)),
  FROM_BFLOAT16(o -> o.out.copy_(o.bfloats)),
  TO_BFLOAT16(o -> o.bfloats.copy_(o.x)),
  FROM_FLOAT16(o -> o.out.copy_(o.halves)),
  TO_FLOAT16(o -> o.halves.copy_(o.x)),
  FROM_UINT8(o -> o.out.copy_(o.bytes)),
  TO_UINT8(o -> o.bytes.copy_(o.y)),
  LINEAR_BFLOAT16(o -> Ops.linear(o.bfloats.narrow(0, 0, 1), o.bfloats)),
  LINEAR_INT8(o -> OpsmithOps.int8Linear(o.row, o.int8Weight, o.x.get(0).narrow(0, 0, 60))),
  LINEAR_INT4(o -> OpsmithOps.int4Linear(o.row, o.int4Weight, 192)),
  LINEAR_INT4_MANY_ROWS(o -> OpsmithOps.int4Linear(o.x.narrow(0, 0, 6), o.int4Weight, 192)),
  CONV2D(o -> Ops.conv2d(o.image, o.filters)),
  TO_FLOAT64(o -> o.doubleOut.copy_(o.x)),
  FROM_FLOAT64(o -> o.out.copy_(o.doubles)),
  TO_INT32(o -> o.y.to(DType.INT32)),
  FROM_INT32(o -> o.out.copy_(o.ints)),
  TO_BOOL(o -> o.x.to(DType.BOOL)),
  FROM_BOOL(o -> o.out.copy_(o.mask)),
  FLIP(o -> o.x.flip(1)),
  SOFTPLUS(o -> o.x.softplus()),
  AMAX(o -> o.x.amax(1)),
  SUM_FLOAT64(o -> o.doubles.sum(1)),
  PROD_FLOAT64(o -> o.doubles.prod(1)),
  MV_FLOAT64(o -> o.doubles.mv(o.doubleOut.get(0))),
  MM_FLOAT64(o -> o.doubles.mm(o.doubleOut.t())),
  BMM_SMALL(o -> o.x.view(-1, 16, 16).bmm(o.y.view(-1, 16, 16))),
  DEPTHWISE(
      o ->
          Ops.conv2d(
              o.image,
              o.filters.get(0).unsqueeze(1),
              null,
              new long[] {1},
              new long[] {1},
              new long[] {1},
              16)),
  WINOGRAD(o -> OpsmithOps.Internal.convolutionNhwc(o.pixels, o.denseTaps, null)),
  DEPTHWISE_CHANNELS_LAST(
      o ->
          OpsmithOps.Internal.convolutionNhwc(
              o.pixels, o.ownTaps, null, new long[] {1}, new long[] {1}, new long[] {1}, 32)),
  DEPTHWISE_WITH_STRIDE(
      o ->
          OpsmithOps.Internal.convolutionNhwc(
              o.pixels, o.ownTaps, null, new long[] {2}, new long[] {1}, new long[] {1}, 32)),
  MAX_POOL_CHANNELS_LAST(o -> OpsmithOps.Internal.maxPoolNhwc(o.pixels, new long[] {3})),
  DRAW_ONE(o -> o.y.view(-1).multinomial(1, false, o.generator)),
  DRAW_ONE_FLOAT64(o -> o.doubles.view(-1).multinomial(1, false, o.generator));

  /** The tensors that the calls share. Those that serve as weights are positive. */
  static final class Operands {
    final Generator generator = Generator.seeded(1);
    final Tensor x = normal(60, 1024);
    final Tensor y = normal(60, 1024).exp();
    final Tensor out = normal(60, 1024);
    final Tensor doubles = y.to(DType.FLOAT64);
    final Tensor doubleOut = out.to(DType.FLOAT64);
    final Tensor bfloats = x.to(DType.BFLOAT16);
    final Tensor halves = x.to(DType.FLOAT16);
    final Tensor bytes = y.to(DType.UINT8);
    final Tensor mask = x.gt(0);
    final Tensor ints = x.mul(1000).to(DType.INT32);
    final Tensor longs = ints.to(DType.INT64);
    final Tensor row = normal(1024);
    final Tensor tall = normal(1024, 192);
    final Tensor int8Weight = x.to(DType.INT8);
    final Tensor int4Weight = OpsmithOps.quantizeInt4(tall.t());
    final Tensor narrow = normal(1024, 8);
    final Tensor image = normal(1, 16, 48, 48);
    final Tensor filters = normal(30, 16, 3, 3);
    final Tensor pixels = normal(1, 30, 30, 32);

    /** Its outputs fill whole panels at every width, so its packed form always has one size. */
    final Tensor denseTaps = normal(3, 3, 32, 64);

    final Tensor ownTaps = normal(3, 3, 1, 32);

    private Tensor normal(long... shape) {
      return Ops.randn(shape, generator);
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
  private final Function<Operands, Tensor> call;

  VectorKernel(Function<Operands, Tensor> call) {
    this.call = call;
  }

  Tensor call(Operands operands) {
    return call.apply(operands);
  }

  /**
   * Calls the kernels in turn, so that the JIT has seen them all before it compiles any. A loop
   * that is fast alone can be slow once the Vector API's shared code has met other types.
   */
  static Operands useAll(int times) {
    Operands operands = new Operands();
    for (int i = 0; i < times; i++) {
      for (VectorKernel kernel : values()) {
        kernel.call(operands);
      }
    }
    return operands;
  }

  /**
   * Returns the fewest bytes that one of a few calls takes from the heap. This needs no management
   * module, and is exact under {@link VectorSetting}'s options.
   */
  long bytesAllocated(Operands operands) {
    Runtime runtime = Runtime.getRuntime();
    long fewest = Long.MAX_VALUE;
    for (int counted = 0; counted < 3; ) {
      long free = runtime.freeMemory();
      call(operands);
      long taken = free - runtime.freeMemory();
      // Otherwise the collector ran in between.
      if (taken >= 0) {
        fewest = Math.min(fewest, taken);
        counted++;
      }
    }
    return fewest;
  }
}
