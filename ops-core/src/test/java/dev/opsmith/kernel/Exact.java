package dev.opsmith.kernel;

import java.math.BigDecimal;
import java.math.MathContext;
import org.apache.commons.math3.dfp.Dfp;
import org.apache.commons.math3.dfp.DfpField;
import org.apache.commons.math3.dfp.DfpMath;
import org.apache.commons.math3.special.Erf;

/** What the functions of {@link DoubleMath} should give, by other means. */
final class Exact {
  private static final DfpField FIELD = new DfpField(64);
  private static final Dfp ONE = FIELD.getOne();

  private Exact() {}

  /** Returns a function's value for any arguments, to within {@link #roughness}. */
  static double roughly(String name, double x, double y) {
    double size = Math.abs(x);
    return switch (name) {
      case "exp2" -> StrictMath.pow(2, x);
      case "log2" -> StrictMath.log(x) / StrictMath.log(2);
      case "rsqrt" -> 1 / Math.sqrt(x);
      case "trunc" -> x < 0 ? Math.ceil(x) : Math.floor(x);
      case "sigmoid" ->
          x < 0 ? StrictMath.exp(x) / (1 + StrictMath.exp(x)) : 1 / (1 + StrictMath.exp(-x));
      case "asinh" ->
          Math.copySign(
              size > 1e9
                  ? StrictMath.log(size) + Math.log(2)
                  : StrictMath.log1p(size + x * x / (1 + Math.sqrt(1 + x * x))),
              x);
      case "acosh" ->
          x < 1
              ? Double.NaN
              : x > 1e9
                  ? StrictMath.log(x) + Math.log(2)
                  : StrictMath.log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)));
      case "atanh" -> Math.copySign((StrictMath.log1p(size) - StrictMath.log1p(-size)) / 2, x);
      case "erf" -> size < 1e-9 ? x * (2 / Math.sqrt(Math.PI)) : Double.isNaN(x) ? x : Erf.erf(x);
      case "erfc" -> Double.isNaN(x) ? x : size < 1e-9 ? 1 - roughly("erf", x, y) : Erf.erfc(x);
      default -> strictly(name, x, y);
    };
  }

  /**
   * Returns the error of {@link #roughly} in ulps. Commons Math's error functions lose what the
   * square of x does.
   */
  static double roughness(String name, double x) {
    return name.startsWith("erf") ? 100 + 4 * Math.min(x * x, 1000) : 2;
  }

  /** Returns whether 64 digits are enough for {@link #errorOf}. */
  static boolean reaches(String name, double x, double y) {
    return Math.abs(x) > 1e-9
        && Math.abs(x) < (name.startsWith("erf") ? 5 : 700)
        && Math.abs(y) < 700
        && Math.abs(y) > 1e-9;
  }

  static double errorOf(double value, String name, double x, double y) {
    return Math.abs(
        Double.parseDouble(precisely(name, of(x), of(y)).subtract(of(value)).toString()));
  }

  private static Dfp precisely(String name, Dfp x, Dfp y) {
    return switch (name) {
      case "exp" -> DfpMath.exp(x);
      case "exp2" -> DfpMath.exp(x.multiply(FIELD.getLn2()));
      case "expm1" -> DfpMath.exp(x).subtract(ONE);
      case "log" -> DfpMath.log(x);
      case "log1p" -> DfpMath.log(x.add(ONE));
      case "log2" -> DfpMath.log(x).divide(FIELD.getLn2());
      case "log10" -> DfpMath.log(x).divide(FIELD.getLn10());
      case "pow" -> DfpMath.exp(DfpMath.log(x).multiply(y));
      case "sqrt" -> x.sqrt();
      case "rsqrt" -> ONE.divide(x.sqrt());
      case "cbrt" -> DfpMath.exp(DfpMath.log(x.abs()).divide(3)).copySign(x);
      case "hypot" -> x.hypot(y);
      case "sin" -> DfpMath.sin(x);
      case "cos" -> DfpMath.cos(x);
      case "tan" -> DfpMath.tan(x);
      case "asin" -> DfpMath.asin(x);
      case "acos" -> DfpMath.acos(x);
      case "atan" -> DfpMath.atan(x);
      case "atan2" ->
          DfpMath.atan(x.divide(y))
              .add(y.strictlyNegative() ? FIELD.getPi().copySign(x) : FIELD.getZero());
      case "sinh" -> x.sinh();
      case "cosh" -> x.cosh();
      case "tanh" -> x.tanh();
      case "asinh" -> x.asinh();
      case "acosh" -> x.acosh();
      case "atanh" -> x.atanh();
      case "sigmoid" -> ONE.divide(DfpMath.exp(x.negate()).add(ONE));
      case "erf" -> erf(x);
      case "erfc" -> ONE.subtract(erf(x));
      case "floor" -> x.floor();
      case "ceil" -> x.ceil();
      case "rint" -> x.rint();
      case "trunc" -> x.abs().floor().copySign(x);
      default -> throw new AssertionError(name + " has no reference");
    };
  }

  /** Sums the Taylor series. */
  private static Dfp erf(Dfp x) {
    Dfp sum = FIELD.getZero();
    Dfp term = x;
    for (int n = 0; n < 200; n++) {
      sum = sum.add(term.divide(2 * n + 1));
      term = term.multiply(x).multiply(x).negate().divide(n + 1);
    }
    return sum.multiply(2).divide(FIELD.getPi().sqrt());
  }

  private static Dfp of(double value) {
    return FIELD.newDfp(new BigDecimal(value).round(new MathContext(60)).toString());
  }

  private static double strictly(String name, double x, double y) {
    try {
      return (Double)
          (name.matches("pow|atan2|hypot")
              ? StrictMath.class.getMethod(name, double.class, double.class).invoke(null, x, y)
              : StrictMath.class.getMethod(name, double.class).invoke(null, x));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name + " has no reference", e);
    }
  }
}
