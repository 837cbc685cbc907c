package dev.opsmith.kernel;

import dev.opsmith.Cpu;
import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.loop.CompiledExpression;
import dev.opsmith.pointwise.CompiledBodies;
import dev.opsmith.pointwise.OperandTypes;
import dev.opsmith.refusal.Refusals;
import dev.opsmith.shape.Shapes;
import dev.opsmith.state.MetaStorage;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorState;
import dev.opsmith.state.Tensors;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The base class of the code that the processor generates for a {@code @Pointwise} operator. It
 * handles broadcasting, promotion, strides and threads, and the generated subclass supplies the
 * inner loops. Your own code does not need this class.
 */
public abstract class PointwiseLoop {
  private static final double NANOS_PER_ELEMENT = 1;

  /** Fewer elements than this are not worth a second thread. */
  private static final int FEW = 1 << 15;

  /**
   * For fewer elements than this, setting up a vector loop takes longer than the scalar one does.
   */
  private static final int FEWEST_FOR_VECTORS = 64;

  private static final Object[] NO_UNIFORMS = {};
  private static final Cpu CPU = new Cpu();

  private final boolean isPredicate;

  /**
   * Creates the loop.
   *
   * @param isPredicate whether the result is bool, whatever dtypes the operands have
   */
  protected PointwiseLoop(boolean isPredicate) {
    this.isPredicate = isPredicate;
  }

  /**
   * Returns the dtype to compute in for operands with this promoted dtype, or null if the operator
   * rejects them. For a dtype narrower than 32 bits, this method receives its {@link
   * DType#computeType} instead.
   */
  protected abstract @Nullable DType computeIn(DType promoted);

  /**
   * Computes the elements of one run. Tensor 0 of the run is the result, and the operands follow
   * it. Each has stride 1, and has already been converted to the dtype that the loop uses.
   */
  protected abstract void run(DType dtype, Run run);

  /** Returns whether an operand is a bool tensor that takes no part in promotion. */
  protected boolean isMask(int operand) {
    return false;
  }

  /** Returns whether the loop for this dtype may throw after it has written some elements. */
  protected boolean mayRefuse(DType dtype) {
    return false;
  }

  /** Returns whether complex operands give a real result, as they do for {@code abs}. */
  protected boolean hasRealResult() {
    return false;
  }

  /**
   * Returns the compiled bodies, in Opsmith's internal notation. The string is empty for code that
   * the first release generated, because that release compiled no bodies.
   */
  protected String expressions() {
    return "";
  }

  /** Returns the values of the {@code @Uniform} arguments. */
  protected @Nullable Object[] uniforms() {
    return NO_UNIFORMS;
  }

  /**
   * Returns whether the compiled expression must compute every element of this dtype. That is
   * needed if the processor replaced functions of {@link Math} in it, because it then rounds
   * differently from the Java body.
   */
  protected boolean needsExpression(DType dtype) {
    return false;
  }

  /** Returns whether the loop for this dtype calls a hand-written vector twin. */
  protected boolean hasTwin(DType dtype) {
    return false;
  }

  /** Computes the result into a new tensor, and returns that tensor. */
  protected final Tensor compute(String operator, Tensor... operands) {
    try {
      return newResult(operands);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw Refusals.named(operator, e);
    }
  }

  /**
   * Writes the result to {@code out}, and returns {@code out}. An empty {@code out} is resized
   * first.
   */
  protected final Tensor computeInto(String operator, Tensor out, Tensor... operands) {
    try {
      return writeTo(out, operands);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw Refusals.named(operator, e);
    }
  }

  /** Writes the result to the first operand, and returns that operand. */
  protected final Tensor computeInPlace(String operator, Tensor... operands) {
    for (Tensor operand : operands) {
      Arguments.stretch(operator, operand, operands[0].shape());
    }
    return computeInto(operator, operands[0], operands);
  }

  private Tensor newResult(Tensor[] operands) {
    if (areOneRun(operands)) {
      return computeOneRun(operands);
    }
    DType dtype = types().dtypeOf(operands);
    Tensor[] stretched = stretch(operands);
    return fill(
        dtype, allocate(deviceOf(operands), resultOf(dtype), stretched), operands, stretched);
  }

  private Tensor writeTo(Tensor out, Tensor... operands) {
    DType dtype = types().dtypeOf(operands);
    Tensor[] stretched = stretch(operands);
    long[] shape = stretched[0].shape();
    OperandTypes.checkOut(out, resultOf(dtype), shape);
    if (mayRefuse(dtype.computeType()) || out.numel() == 0 || out.device().equals(Device.META)) {
      Tensor result =
          fill(dtype, Outputs.allocateOn(out.device(), out.dtype(), shape), operands, stretched);
      return Outputs.write(result, out);
    }
    for (int i = 0; i < stretched.length; i++) {
      stretched[i] = Elements.apartFrom(out, stretched[i]);
    }
    return fill(dtype, out, operands, stretched);
  }

  /**
   * Whether the operands are small, contiguous, and alike in shape and dtype, so that planning
   * would cost more than the loop.
   */
  private boolean areOneRun(Tensor[] operands) {
    TensorState first = TensorAccess.state(operands[0]);
    DType dtype = first.storage.dtype();
    boolean areAlike =
        first.count < FEW
            && !(first.storage instanceof MetaStorage)
            && computeIn(dtype.computeType())
                == (dtype.isFloatingPoint() ? dtype.computeType() : dtype)
            && Shapes.isRowMajor(first.shape, first.strides);
    for (int i = 0; areAlike && i < operands.length; i++) {
      TensorState own = TensorAccess.state(operands[i]);
      areAlike =
          !own.isNumber
              && !isMask(i)
              && own.storage.dtype() == dtype
              && (i == 0 || own.hasLayoutOf(first) || (first.count == 1 && own.shape.length == 0));
    }
    return areAlike;
  }

  private Tensor computeOneRun(Tensor[] operands) {
    TensorState first = TensorAccess.state(operands[0]);
    Storage[] storages = new Storage[operands.length + 1];
    storages[0] = CPU.allocate(resultOf(first.storage.dtype()), first.count);
    boolean areAtStart = storages.length <= Run.MOST_SHARING;
    for (int i = 0; i < operands.length; i++) {
      storages[i + 1] = operands[i].storage();
      areAtStart &= operands[i].storageOffset() == 0;
    }
    Run run = areAtStart ? Run.atStart(storages, (int) first.count) : new Run(storages);
    if (!areAtStart) {
      run.length = (int) first.count;
      Arrays.fill(run.strides, 1);
      for (int i = 0; i < operands.length; i++) {
        run.offsets[i + 1] = (int) operands[i].storageOffset();
      }
    }
    DType dtype = first.storage.dtype();
    DType computed = dtype.computeType();
    CompiledExpression expression = expressionFor(computed, first.count);
    if (computed != dtype) {
      DType[] dtypes = new DType[storages.length];
      Arrays.fill(dtypes, computed);
      dtypes[0] = resultOf(computed);
      converting(dtypes, expression, computed, first.count).accept(run);
    } else if (expression == null) {
      run(dtype, run);
    } else {
      runsOf(expression, dtype, first.count).accept(run);
    }
    return Tensors.of(first.over(run.storages[0], 0));
  }

  private OperandTypes types() {
    return new OperandTypes(isPredicate) {
      @Override
      protected @Nullable DType loopFor(DType promoted) {
        return computeIn(promoted);
      }

      @Override
      protected boolean takesMask(int operand) {
        return isMask(operand);
      }
    };
  }

  /**
   * Returns the expression that is to compute a call of this many elements, or null if the
   * generated loop is.
   */
  private @Nullable CompiledExpression expressionFor(DType dtype, long count) {
    boolean isNeeded = needsExpression(dtype);
    if (!isNeeded && (count < FEWEST_FOR_VECTORS || hasTwin(dtype) || expressions().isEmpty())) {
      return null;
    }
    CompiledExpression expression = CompiledBodies.of(expressions()).loop(dtype);
    return expression != null && (expression.begin(count) || isNeeded) ? expression : null;
  }

  private Consumer<Run> runsOf(CompiledExpression expression, DType dtype, long count) {
    return new ExpressionRuns(
        expression,
        uniforms(),
        count >= FEWEST_FOR_VECTORS && expression.hasVectors(),
        !needsExpression(dtype)) {
      @Override
      void callBody(Run run) {
        run(dtype, run);
      }
    };
  }

  private RunConverter converting(
      DType[] dtypes, @Nullable CompiledExpression expression, DType computed, long count) {
    return new RunConverter(
        dtypes,
        expression == null ? packed -> run(computed, packed) : runsOf(expression, computed, count));
  }

  private DType resultOf(DType dtype) {
    return isPredicate
        ? DType.BOOL
        : dtype.isComplex() && hasRealResult() ? dtype.realType() : dtype;
  }

  private Tensor fill(DType dtype, Tensor result, Tensor[] operands, Tensor[] stretched) {
    if (result.device().equals(Device.META)) {
      refuseWithoutElements(dtype, result, operands);
      return result;
    }
    DType computed = dtype.computeType();
    Tensor[] tensors = new Tensor[operands.length + 1];
    DType[] dtypes = new DType[tensors.length];
    tensors[0] = result;
    dtypes[0] = resultOf(computed);
    for (int i = 0; i < operands.length; i++) {
      tensors[i + 1] = stretched[i];
      dtypes[i + 1] = isMask(i) ? DType.BOOL : computed;
    }
    TruthTable table = truthTable(dtype, result, operands);
    if (table != null) {
      Arrays.fill(dtypes, DType.BOOL);
      JoinedRuns.forEach(
          tensors, NANOS_PER_ELEMENT / Long.BYTES, () -> new RunConverter(dtypes, table));
      return result;
    }
    DType[] rounded = computed == dtype ? null : roundings(dtype, result, operands);
    long count = result.numel();
    CompiledExpression expression = expressionFor(computed, count);
    JoinedRuns.forEach(
        tensors,
        NANOS_PER_ELEMENT,
        () -> {
          Consumer<Run> loop = converting(dtypes, expression, computed, count);
          return rounded == null ? loop : new RunConverter(rounded, loop);
        });
    return result;
  }

  /**
   * Returns null unless this is a large call of a compiled body, from one or two bool tensors to
   * another.
   */
  private @Nullable TruthTable truthTable(DType dtype, Tensor result, Tensor[] operands) {
    if (result.dtype() != DType.BOOL
        || result.numel() < FEW
        || operands.length > 2
        || expressions().isEmpty()
        || operands[0].dtype() != DType.BOOL
        || operands[operands.length - 1].dtype() != DType.BOOL
        || CompiledBodies.of(expressions()).loop(dtype.computeType()) == null) {
      return null;
    }
    Tensor[] samples = TruthTable.samples(operands.length);
    try {
      return TruthTable.of(
          fill(dtype, Tensor.zeros(DType.BOOL, samples[0].shape()), samples, samples)
              .storage()
              .booleans());
    } catch (RuntimeException refusesSomeValues) {
      return null;
    }
  }

  /**
   * If the body throws whatever the tensors hold, this runs it on one element to get that
   * exception.
   */
  private void refuseWithoutElements(DType dtype, Tensor result, Tensor[] operands) {
    if (result.numel() > 0
        && CompiledBodies.of(expressions())
            .leavesAllToBody(dtype.realType(), operands, uniforms())) {
      Tensor[] samples = new Tensor[operands.length];
      Arrays.setAll(
          samples, i -> operands[i].isNumber() ? operands[i] : Tensor.zeros(operands[i].dtype()));
      fill(dtype, Tensor.zeros(result.dtype()), samples, samples);
    }
  }

  /** Bare numbers are on the CPU, even in a call for the Meta backend. */
  private static Device deviceOf(Tensor[] operands) {
    for (Tensor operand : operands) {
      if (operand.device().equals(Device.META)) {
        return Device.META;
      }
    }
    return Device.CPU;
  }

  /**
   * Returns the dtype that the result and each operand pass through when a narrow dtype is computed
   * in a wider one, or null if each has that dtype already.
   */
  private DType @Nullable [] roundings(DType narrow, Tensor result, Tensor[] operands) {
    DType[] dtypes = new DType[operands.length + 1];
    dtypes[0] = resultOf(narrow);
    boolean isNeeded = dtypes[0] != result.dtype();
    for (int i = 0; i < operands.length; i++) {
      dtypes[i + 1] =
          !isMask(i) && types().isNarrowed(operands[i], narrow) ? narrow : operands[i].dtype();
      isNeeded |= dtypes[i + 1] != operands[i].dtype();
    }
    return isNeeded ? dtypes : null;
  }

  private static Tensor[] stretch(Tensor[] operands) {
    long[] shape = OperandTypes.shapeOf(operands);
    Tensor[] stretched = new Tensor[operands.length];
    for (int i = 0; i < operands.length; i++) {
      stretched[i] = Arguments.stretch(operands[i], shape);
    }
    return stretched;
  }

  /**
   * As in PyTorch, a result lies in storage as its first whole operand does, so the same views fit
   * it.
   */
  private static Tensor allocate(Device device, DType dtype, Tensor[] operands) {
    long[] shape = operands[0].shape();
    Tensor result = Outputs.allocateUncleared(device, dtype, shape);
    for (Tensor operand : operands) {
      if (!isStretched(operand)) {
        return operand.isContiguous()
            ? result
            : Tensor.over(result.storage(), 0, shape, Outputs.stridesLike(operand));
      }
    }
    return result;
  }

  private static boolean isStretched(Tensor operand) {
    for (int dim = 0; dim < operand.dim(); dim++) {
      if (operand.stride(dim) == 0 && operand.size(dim) > 1) {
        return true;
      }
    }
    return false;
  }
}
