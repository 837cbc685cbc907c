package dev.opsmith.benchmarks;

import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one benchmark method. */
final class Jmh {
  /** The fastest iteration's time for a call, and the bytes that all threads allocate in one. */
  record Result(double nanos, double bytes) {}

  private Jmh() {}

  static ChainedOptionsBuilder options(Class<?> benchmark, String method, int threads) {
    return options(benchmark, method).jvmArgsAppend("-Dopsmith.threads=" + threads);
  }

  static ChainedOptionsBuilder options(Class<?> benchmark, String method) {
    return options(benchmark.getName(), method);
  }

  static ChainedOptionsBuilder options(String benchmark, String method) {
    return new OptionsBuilder()
        .include(Pattern.quote(benchmark + "." + method) + "$")
        // A server has long since touched its heap; a first touch costs more than most calls.
        .jvmArgs("-Xms3g", "-Xmx3g", "-XX:+AlwaysPreTouch")
        .mode(Mode.AverageTime)
        .timeUnit(TimeUnit.NANOSECONDS)
        .addProfiler(GCProfiler.class)
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
  }

  static Result run(ChainedOptionsBuilder options) throws RunnerException {
    RunResult result = new Runner(options.build()).runSingle();
    return new Result(
        result.getPrimaryResult().getStatistics().getMin(),
        Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm")).getScore());
  }
}
