package dev.opsmith.benchmarks;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.opsmith.Tensor;
import dev.opsmith.io.Npy;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A network on ONNX Runtime, on one thread and with all of its optimizations. */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 1, time = 1, timeUnit = TimeUnit.SECONDS)
@Measurement(iterations = 6, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls load first.
public class OnnxBenchmark {
  @Param("")
  public String folder = "";

  private OrtSession session;
  private Map<String, OnnxTensor> inputs;

  @Setup
  public void load() throws IOException, OrtException {
    OrtEnvironment environment = OrtEnvironment.getEnvironment();
    environment.setTelemetry(false);
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      options.setOptimizationLevel(OrtSession.SessionOptions.OptLevel.ALL_OPT);
      session = environment.createSession(Path.of(folder, "model.onnx").toString(), options);
    }
    Tensor input = Npy.read(Path.of(folder, "input.npy"));
    inputs =
        Map.of(
            session.getInputNames().iterator().next(),
            input.dtype().isFloatingPoint()
                ? OnnxTensor.createTensor(
                    environment, FloatBuffer.wrap(input.toFloatArray()), input.shape())
                : OnnxTensor.createTensor(
                    environment, LongBuffer.wrap(input.toLongArray()), input.shape()));
  }

  @Benchmark
  public int run() throws OrtException {
    try (OrtSession.Result result = session.run(inputs)) {
      return result.size();
    }
  }
}
