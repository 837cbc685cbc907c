package dev.opsmith.samples.units;

import dev.opsmith.Call;
import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Intercept;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A tensor with a unit. Views, sums and the like keep it with no code here. */
final class Quantity extends Tensor {
  /** Powers of the metre and the second. */
  record Unit(int metres, int seconds) {
    static final Unit NONE = new Unit(0, 0);
    static final Unit METRE = new Unit(1, 0);
    static final Unit SECOND = new Unit(0, 1);

    Unit times(Unit other, int power) {
      return new Unit(metres + power * other.metres, seconds + power * other.seconds);
    }

    @Override
    public String toString() {
      return equals(NONE) ? "1" : (factor("m", metres) + factor("s", seconds)).strip();
    }

    private static String factor(String symbol, int power) {
      return power == 0 ? "" : symbol + (power == 1 ? " " : "^" + power + " ");
    }
  }

  final Unit unit;

  Quantity(Tensor base, Unit unit) {
    super(base);
    this.unit = unit;
  }

  /** Subtraction, and the forms that take a number, are composites that come here too. */
  @Intercept({
    "aten::add.Tensor",
    "aten::add_.Tensor",
    "aten::cat",
    "aten::lt.Tensor",
    "aten::gt.Tensor"
  })
  static @Nullable Object requireOneUnit(Call call) {
    List<Unit> units = call.tensors().stream().map(Quantity::unitOf).distinct().toList();
    if (units.size() > 1) {
      throw new IllegalArgumentException(
          call.operator().name() + ": the units " + units + " differ");
    }
    return call.proceed();
  }

  @Intercept({"aten::mul.Tensor", "aten::div.Tensor", "aten::mm"})
  static Object combineUnits(Call call) {
    int power = call.operator().name().equals("aten::div.Tensor") ? -1 : 1;
    Unit unit = unitOf(call.tensors().get(0)).times(unitOf(call.tensors().get(1)), power);
    return new Quantity((Tensor) Objects.requireNonNull(call.proceed()), unit);
  }

  /** A mask has no unit. */
  @Override
  protected Tensor adopt(Tensor result, Call call) {
    return result.dtype() == DType.BOOL ? result : super.adopt(result, call);
  }

  @Override
  public String toString() {
    return super.toString() + " " + unit;
  }

  private static Unit unitOf(Tensor tensor) {
    return tensor instanceof Quantity quantity ? quantity.unit : Unit.NONE;
  }
}
