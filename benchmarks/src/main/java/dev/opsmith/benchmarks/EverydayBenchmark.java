package dev.opsmith.benchmarks;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.opsmith.DType;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Operator;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.RunnerException;

/**
 * Times the lines of {@code everyday.txt}, in one JVM that has made all of those calls, as a real
 * program has.
 */
@State(Scope.Thread)
@Warmup(iterations = 1, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 75, timeUnit = TimeUnit.MILLISECONDS)
public class EverydayBenchmark {
  private static final long FIRST_PASS_NANOS = 400_000_000;
  private static final Pattern TENSOR = Pattern.compile("(\\w+)\\[([\\d,]+)](?:<(\\d+))? ?(\\w*)");

  @Param("copies | clone | clone | {\"self\": \"float32[1024,1024]\"}")
  public String line = "";

  private Supplier<@Nullable Object> prepared = () -> null;

  @Setup
  public void prepare() {
    prepared = callOf(line);
  }

  @Benchmark
  public @Nullable Object call() {
    return prepared.get();
  }

  static void compare() throws IOException, InterruptedException {
    List<String> lines =
        Commands.resource("everyday.txt").lines().filter(line -> !line.startsWith("#")).toList();
    List<String> titles =
        lines.stream().map(line -> fields(line)[0] + ": " + fields(line)[1]).toList();
    JdkComparison.print("Everyday call", 0.8, titles, "everyday", EverydayBenchmark.class, lines);
  }

  /** Takes lines of the file, and prints the nanoseconds of each call. */
  public static void main(String[] lines) throws RunnerException {
    // A call may need a dozen vector loops, and the JIT compiles those one after another.
    for (String each : lines) {
      EverydayBenchmark benchmark = new EverydayBenchmark();
      benchmark.prepared = callOf(each);
      for (long start = System.nanoTime(); System.nanoTime() - start < FIRST_PASS_NANOS; ) {
        benchmark.call();
      }
    }
    for (String each : lines) {
      System.out.println(
          Jmh.run(Jmh.options(EverydayBenchmark.class, "call").param("line", each).forks(0))
              .nanos());
    }
  }

  private static Supplier<@Nullable Object> callOf(String line) {
    Operator operator = Operators.get("aten::" + fields(line)[2]);
    Map<String, @Nullable Object> arguments = new HashMap<>();
    JsonParser.parseString(fields(line)[3])
        .getAsJsonObject()
        .asMap()
        .forEach((name, value) -> arguments.put(name, valueOf(value)));
    return () -> operator.callNamed(arguments);
  }

  private static String[] fields(String line) {
    return line.split(" \\| ", -1);
  }

  private static @Nullable Object valueOf(JsonElement json) {
    if (json instanceof JsonArray array) {
      return array.asList().stream().map(EverydayBenchmark::valueOf).toList();
    } else if (!(json instanceof JsonPrimitive primitive)) {
      return null;
    } else if (primitive.isBoolean()) {
      return primitive.getAsBoolean();
    } else if (primitive.isNumber()) {
      return primitive.getAsString().matches("-?\\d+")
          ? (Object) primitive.getAsLong()
          : (Object) primitive.getAsDouble();
    }
    Matcher tensor = TENSOR.matcher(json.getAsString());
    return tensor.matches() ? tensorOf(tensor) : dtypeOf(json.getAsString());
  }

  private static Tensor tensorOf(Matcher spec) {
    DType dtype = dtypeOf(spec.group(1));
    long[] shape = Stream.of(spec.group(2).split(",", -1)).mapToLong(Long::parseLong).toArray();
    Tensor tensor =
        dtype.isFloatingPoint()
            ? Ops.rand(shape, dtype)
            : Ops.randint(spec.group(3) == null ? 2 : Long.parseLong(spec.group(3)), shape)
                .to(dtype);
    return switch (spec.group(4)) {
      case "t" -> tensor.mT();
      case "last" -> tensor.contiguous(MemoryFormat.CHANNELS_LAST);
      case "sorted" -> tensor.sort().values();
      default -> tensor;
    };
  }

  private static DType dtypeOf(String name) {
    return DType.valueOf(name.toUpperCase(Locale.ROOT));
  }
}
