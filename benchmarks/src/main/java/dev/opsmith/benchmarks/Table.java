package dev.opsmith.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Prints results as Markdown, a row as soon as it is measured. */
final class Table {
  private Table() {}

  static void header(String... titles) {
    System.out.println();
    row((Object[]) titles);
    System.out.println("|" + "---|".repeat(titles.length));
  }

  static void row(Object... cells) {
    System.out.println(
        Arrays.stream(cells).map(Object::toString).collect(Collectors.joining(" | ", "| ", " |")));
  }

  static String time(double nanos) {
    String[] units = {"ns", "us", "ms", "s"};
    int unit = (int) Math.max(0, Math.min(units.length - 1, Math.log10(Math.abs(nanos)) / 3));
    return number(nanos / Math.pow(1000, unit)) + " " + units[unit];
  }

  static String ratio(double ratio) {
    return number(ratio) + "x";
  }

  static String goal(double ratio) {
    return ratio == 0 ? "" : BigDecimal.valueOf(ratio).stripTrailingZeros().toPlainString() + "x";
  }

  /** To three significant digits. */
  static String number(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
  }
}
