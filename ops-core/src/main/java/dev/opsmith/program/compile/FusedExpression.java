package dev.opsmith.program.compile;

import static java.util.Objects.requireNonNull;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.expression.Expression;
import dev.opsmith.expression.PointwiseBodies;
import dev.opsmith.expression.ValueType;
import dev.opsmith.kernel.PointwiseLoop;
import dev.opsmith.kernel.Run;
import dev.opsmith.loop.CompiledExpression;
import dev.opsmith.loop.ElementLoop;
import dev.opsmith.pointwise.CompiledBodies;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The joined expressions of some pointwise calls. Each of them keeps its rounding. */
final class FusedExpression extends PointwiseLoop {
  /**
   * When the vector loop stops early, so many elements are done one by one before it is tried
   * again.
   */
  private static final int STRETCH = 256;

  /** The operators that it stands for. */
  final List<String> names;

  private final DType dtype;
  private final List<PointwiseBodies.Role> roles;
  private final String text;
  private final @Nullable Object[] numbers;

  /**
   * Takes the bare numbers as uniform arguments, so that expressions which differ only in those
   * share a loop.
   */
  FusedExpression(
      Expression expression, List<DType> operands, List<Object> numbers, List<String> names) {
    super(false);
    ValueType type = expression.type();
    this.names = names;
    this.dtype = CompiledBodies.dtypeOf(type);
    this.numbers = numbers.toArray();
    this.roles =
        Stream.concat(
                operands.stream()
                    .map(
                        each ->
                            each == DType.BOOL
                                ? PointwiseBodies.Role.MASK
                                : PointwiseBodies.Role.OPERAND),
                numbers.stream().map(each -> PointwiseBodies.Role.UNIFORM))
            .toList();
    this.text =
        new PointwiseBodies(false, roles, Map.of(type, type), Map.of(type, expression)).toString();
  }

  static boolean computes(DType dtype) {
    return dtype == DType.FLOAT32 || dtype == DType.FLOAT64;
  }

  Tensor writeTo(Tensor result, Tensor[] operands) {
    return computeInto(names.get(0), result, operands);
  }

  /** Counts a call on this many elements, and returns what makes a loop for each of its threads. */
  Supplier<ElementLoop> begin(long count) {
    CompiledExpression compiled = requireNonNull(CompiledBodies.of(text).loop(dtype));
    boolean usesVectors = compiled.begin(count);
    return () -> usesVectors ? new VectorsFirst(compiled) : compiled.scalarLoop(numbers);
  }

  private final class VectorsFirst implements ElementLoop {
    private final CompiledExpression compiled;
    private final ElementLoop vectors;
    private @Nullable ElementLoop scalars;

    VectorsFirst(CompiledExpression compiled) {
      this.compiled = compiled;
      this.vectors = compiled.vectorLoop(numbers);
    }

    @Override
    public int run(Object[] arrays, int[] offsets, int from, int to) {
      for (int at = vectors.run(arrays, offsets, from, to);
          at < to;
          at = vectors.run(arrays, offsets, at, to)) {
        scalars = scalars == null ? compiled.scalarLoop(numbers) : scalars;
        at = scalars.run(arrays, offsets, at, at + Math.min(to - at, STRETCH));
      }
      return to;
    }
  }

  @Override
  protected DType computeIn(DType promoted) {
    return dtype;
  }

  @Override
  protected boolean isMask(int operand) {
    return roles.get(operand) == PointwiseBodies.Role.MASK;
  }

  @Override
  protected String expressions() {
    return text;
  }

  @Override
  protected @Nullable Object[] uniforms() {
    return numbers;
  }

  @Override
  protected boolean needsExpression(DType computed) {
    return true;
  }

  @Override
  protected void run(DType computed, Run run) {
    throw new AssertionError("an expression that may throw is never fused");
  }
}
