package dev.opsmith.benchmarks;

import dev.opsmith.Tensor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.AliasMethodDiscreteSampler;
import org.apache.commons.rng.sampling.distribution.DiscreteSampler;
import org.apache.commons.rng.sampling.distribution.FastLoadedDiceRollerDiscreteSampler;
import org.apache.commons.rng.sampling.distribution.GuideTableDiscreteSampler;
import org.apache.commons.rng.sampling.distribution.MarsagliaTsangWangDiscreteSampler;
import org.apache.commons.rng.simple.RandomSource;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Commons RNG on multinomial's work, set-up included. It is given its doubles for free. */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class SamplerBenchmark {
  /** Its samplers of weighted categories. None draws without replacement. */
  public enum Sampler {
    ALIAS,
    GUIDE_TABLE,
    MARSAGLIA,
    DICE_ROLLER;

    DiscreteSampler of(UniformRandomProvider random, double[] weights) {
      return switch (this) {
        case ALIAS -> AliasMethodDiscreteSampler.of(random, weights);
        case GUIDE_TABLE -> GuideTableDiscreteSampler.of(random, weights);
        case MARSAGLIA -> MarsagliaTsangWangDiscreteSampler.Enumerated.of(random, weights);
        case DICE_ROLLER -> FastLoadedDiceRollerDiscreteSampler.of(random, weights);
      };
    }
  }

  @Param({"TOKEN", "BATCH", "DICE", "RESAMPLE"})
  public Workload workload = Workload.TOKEN;

  @Param public Sampler sampler = Sampler.ALIAS;

  private final UniformRandomProvider random = RandomSource.XO_RO_SHI_RO_128_PP.create(1L);
  private double[][] rows = {};

  @Setup
  public void makeWeights() {
    Tensor weights = Tensor.wrap(workload.weights(), workload.rows, workload.categories);
    rows = weights.unbind().stream().map(Tensor::toDoubleArray).toArray(double[][]::new);
  }

  @Benchmark
  public long[] draw() {
    long[] draws = new long[rows.length * workload.draws];
    int at = 0;
    for (double[] row : rows) {
      DiscreteSampler own = sampler.of(random, row);
      for (int i = 0; i < workload.draws; i++) {
        draws[at++] = own.sample();
      }
    }
    return draws;
  }
}
