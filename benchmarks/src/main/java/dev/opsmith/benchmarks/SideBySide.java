package dev.opsmith.benchmarks;

import java.io.IOException;
import java.util.Map;
import java.util.TreeSet;
import org.openjdk.jmh.runner.RunnerException;

/** Measures Opsmith and its peers one right after the other, and prints the ratios. */
public final class SideBySide {
  private interface Suite {
    void run() throws IOException, InterruptedException, RunnerException;
  }

  private static final Map<String, Suite> SUITES =
      Map.<String, Suite>ofEntries(
          Map.entry("pointwise", PointwiseSuite::compare),
          Map.entry("everyday", EverydayBenchmark::compare),
          Map.entry("training", TrainingBenchmark::compare),
          Map.entry("dispatch", SmallCalls::dispatch),
          Map.entry("hooks", SmallCalls::hooks),
          Map.entry("startup", SmallCalls::startup),
          Map.entry("multinomial", Drawing::compare),
          Map.entry("operators", LargeCalls::operators),
          Map.entry("vectors", VectorWidths::compare),
          Map.entry("dtypes", NarrowDtypes::compare),
          Map.entry("growth", LargeCalls::growth),
          Map.entry("models", LargeCalls::models),
          Map.entry("networks", Networks::compare),
          Map.entry("first-results", Networks::firstResults),
          Map.entry("decoder", Decoding::compare),
          Map.entry("serving", Serving::report),
          Map.entry("quantization", QuantizedQuality::report),
          Map.entry("varying-shapes", Serving::memory),
          Map.entry("processor", ProcessorScale::run));

  private SideBySide() {}

  /** Takes the suites to run, with commas between. */
  public static void main(String[] arguments) throws InterruptedException, RunnerException {
    System.out.printf(
        "JDK %s, %d cores%n", Runtime.version(), Runtime.getRuntime().availableProcessors());
    try {
      for (String name : String.join(",", arguments).split(",", -1)) {
        Suite suite = SUITES.get(name);
        if (suite == null) {
          throw new IOException(
              "there is no suite '" + name + "'; choose from " + new TreeSet<>(SUITES.keySet()));
        }
        suite.run();
      }
    } catch (IOException e) {
      System.err.println(
          e.getMessage()
              + "\nThe peers need -Dpython=PATH; docs/performance.md says what it must have.");
      System.exit(2);
    }
  }
}
