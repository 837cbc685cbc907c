package dev.opsmith.loop;

import dev.opsmith.expression.Operation;
import dev.opsmith.expression.ValueType;
import dev.opsmith.kernel.Vectors;
import java.lang.reflect.Array;
import java.util.List;
import java.util.function.IntSupplier;

/**
 * Runs the stages of a plan in turn, on tiles that are small enough for its buffers to stay in the
 * first cache.
 */
final class Pipeline {
  private static final int TILE = 256;

  /**
   * Without buffers a tile could have any length, but the JIT compiles a method best when it is
   * called often.
   */
  private static final int UNBUFFERED_TILE = 8192;

  /** No vector has more lanes, so no load or store overruns its tile by more. */
  private static final int PADDING = 64;

  private final StageLoop[] stages;
  private final List<ValueType> buffers;
  private final int firstBuffer;
  private final int resultSlot;

  /** All stages can do a multiple of this many elements. It is a power of two. */
  private final int step;

  /** The slots of the tensors that a stage reads beyond its last element, by half a step. */
  private final int[] overrun;

  Pipeline(StagePlan plan) {
    this.stages =
        plan.stages().stream()
            .map(
                stage ->
                    (stage.width() == StagePlan.SCALAR
                            ? new ScalarStageWriter(stage)
                            : new VectorStageWriter(stage))
                        .define())
            .toArray(StageLoop[]::new);
    this.buffers = plan.buffers();
    this.firstBuffer = plan.firstBuffer();
    this.resultSlot = plan.resultSlot();
    this.step = plan.usesVectors() ? VectorForm.lanes(Integer.SIZE) : 1;
    this.overrun =
        plan.stages().stream()
            .flatMap(
                stage ->
                    stage.loads().keySet().stream()
                        .filter(
                            node ->
                                node.is(Operation.ELEMENT)
                                    && node.type() != ValueType.BOOLEAN
                                    && stage.overruns(node))
                        .map(stage.loads()::get))
            .mapToInt(slot -> slot)
            .toArray();
  }

  ElementLoop loop(long[] uniforms) {
    return new Loop(uniforms);
  }

  private final class Loop implements ElementLoop, IntSupplier {
    private final Object[] arrays = new Object[firstBuffer + buffers.size()];
    private final int[] offsets = new int[arrays.length];
    private final long[] uniforms;
    private int capacity;
    private int stage;
    private int count;

    Loop(long[] uniforms) {
      this.uniforms = uniforms;
    }

    @Override
    public int run(Object[] tensors, int[] origins, int from, int to) {
      int end = to;
      for (int slot : overrun) {
        end = Math.min(end, Array.getLength(tensors[slot]) - origins[slot] - step / 2);
      }
      System.arraycopy(tensors, 0, arrays, 0, firstBuffer);
      int at = from;
      while (end - at >= step) {
        int wanted = Math.min(end - at, buffers.isEmpty() ? UNBUFFERED_TILE : TILE) & -step;
        for (int slot = 0; slot < firstBuffer; slot++) {
          offsets[slot] = origins[slot] + at;
        }
        int done = runTile(wanted);
        at += done;
        if (done < wanted) {
          break;
        }
      }
      return at;
    }

    /** A stage may stop early, and the later ones then do no more than it has. */
    private int runTile(int wanted) {
      if (capacity < wanted) {
        capacity = wanted;
        for (int i = 0; i < buffers.size(); i++) {
          arrays[firstBuffer + i] =
              Array.newInstance(buffers.get(i).javaType(), capacity + PADDING);
        }
      }
      count = wanted;
      for (stage = 0; stage < stages.length; stage++) {
        count &= -step;
        count = step == 1 ? getAsInt() : Vectors.isolate(this);
      }
      if (resultSlot != 0) {
        System.arraycopy(arrays[resultSlot], 0, arrays[0], offsets[0], count);
      }
      return count;
    }

    @Override
    public int getAsInt() {
      return stages[stage].run(arrays, offsets, uniforms, count);
    }
  }
}
