package dev.opsmith.program.compile;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.opsmith.DType;
import dev.opsmith.Generator;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.program.graph.Plan;
import dev.opsmith.program.graph.Sequence;
import dev.opsmith.program.graph.Trace;
import dev.opsmith.program.graph.Tracer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Each pass alone, and all together, leave the results of random graphs with views and writes as
 * they were.
 */
final class RandomGraphsTest {
  private static final int SIDE = 24;
  private static final long SEED = Long.getLong("opsmith.seed", 1);
  private static final int TRIALS = Integer.getInteger("opsmith.trials", 60);
  private static final Tensor WEIGHT = noise(1, SIDE, SIDE).div(5);
  private static final Tensor ROW = noise(2, SIDE);
  private static final Tensor FILTERS = noise(3, 8, 8, 3, 3).div(8);
  private static final Tensor CHANNELS = noise(4, 8).abs().add(1);

  private static final List<BinaryOperator<Tensor>> CALLS =
      List.of(
          (a, b) -> a.add(b).tanh(),
          (a, b) -> a.sub(0.25).mul(b.sigmoid()),
          (a, b) -> Ops.where(a.isnan(), b, a.clamp(-1, 1)),
          (a, b) -> a.tanh().silu().mul(b),
          (a, b) -> a.mm(b).div(SIDE).tanh(),
          (a, b) -> a.matmul(WEIGHT.t()).add(ROW).relu(),
          (a, b) -> Ops.linear(a, WEIGHT, ROW).mul(ROW.cos()).add(b).tanh(),
          (a, b) -> a.mul(a.pow(2).mean(new long[] {-1}, true).add(0.1).rsqrt()).mul(ROW),
          (a, b) -> a.matmul(b.t()).mul(0.05).softmax(-1).matmul(b),
          (a, b) -> image(a).reshape(SIDE, SIDE),
          (a, b) ->
              Ops.batchNorm(image(a), CHANNELS, CHANNELS, CHANNELS, CHANNELS, false, 0, 1e-5, false)
                  .relu_()
                  .view(SIDE, SIDE),
          (a, b) ->
              image(a)
                  .maxPool2d(new long[] {3}, new long[] {1}, new long[] {1})
                  .asStrided(new long[] {SIDE, SIDE}, new long[] {1, SIDE}),
          (a, b) -> WEIGHT.exp().t(),
          (a, b) -> Ops.ones(SIDE, SIDE),
          (a, b) -> a.t(),
          (a, b) -> a.clone(),
          (a, b) -> a.contiguous(),
          (a, b) -> Ops.dropout(a, 0.5, false),
          (a, b) -> a.reshape(-1).view(SIDE, SIDE),
          (a, b) -> a.neg(),
          (a, b) -> a.neg(),
          (a, b) -> a.tanh_(),
          (a, b) -> a.mul_(b.sigmoid()),
          (a, b) -> a.add_(b).sin_(),
          (a, b) -> b.negOut(a),
          (a, b) -> a.copy_(b),
          (a, b) -> b.add(a.get(3).fill_(0.5)),
          (a, b) -> Ops.cat(List.of(a, b)).chunk(2).get(1),
          (a, b) -> a.sort().values(),
          (a, b) -> a.to(DType.FLOAT64).mul(0.5).sin().to(DType.FLOAT32),
          (a, b) -> a.add(b.get(ROW.gt(0)).mean()));

  private static Tensor image(Tensor matrix) {
    return Ops.conv2d(matrix.reshape(1, 8, 8, 9), FILTERS, null, new long[] {1}, new long[] {1});
  }

  private static Tensor noise(long seed, long... shape) {
    return Ops.randn(shape, Generator.seeded(seed));
  }

  @TestFactory
  Stream<DynamicTest> passesThatKeepEveryBit() {
    Map<String, BiFunction<TypedGraph, MetaTracer, TypedGraph>> passes =
        Map.of(
            "memory plan", (graph, tracer) -> graph,
            "traceable composites", Inlining::ofTraceable,
            "functionalization", Functionalization::apply,
            "dead steps", (graph, tracer) -> DeadSteps.remove(graph),
            "redundant steps", RedundantSteps::remove,
            "folding", (graph, tracer) -> new ConstantFolding().apply(graph, tracer),
            "fusion", (graph, tracer) -> PointwiseFusion.apply(graph));
    return new TreeMap<>(passes)
        .entrySet().stream()
            .map(pass -> DynamicTest.dynamicTest(pass.getKey(), () -> check(pass.getValue(), 0)));
  }

  @Test
  void inliningOfPointwiseComposites() {
    check(Inlining::ofPointwise, 1e-3);
  }

  @Test
  void patterns() {
    check((graph, tracer) -> PatternReplacement.apply(graph, Pattern.all(), tracer), 1e-3);
  }

  @Test
  void allPassesInTheirOrder() {
    check((graph, tracer) -> new Passes(Pattern.all()).apply(graph, tracer), 1e-3);
  }

  private static void check(BiFunction<TypedGraph, MetaTracer, TypedGraph> pass, double tolerance) {
    for (int trial = 0; trial < TRIALS; trial++) {
      long seed = SEED * 100_000 + trial;
      Trace trace = Tracer.trace(function(seed), inputs(0), new int[0]);
      Plan plan = trace.link();
      Tensor[] weights = trace.graph().weightsOver(trace.storages());
      Workspace workspace = new Workspace();
      // The later runs get used buffers, and the last one has inputs that overlap.
      for (int run = 0; run < 3; run++) {
        Tensor[] expected = plan.run(weights, inputs(run).toArray(Tensor[]::new));
        Tensor[] actual =
            plan.run(
                weights,
                inputs(run).toArray(Tensor[]::new),
                runner(plan, weights, pass, workspace));
        workspace.endRun();
        for (int i = 0; i < actual.length; i++) {
          String place = "output %s of run %s with the seed %s".formatted(i, run, seed);
          assertWithMessage(place).that(actual[i].strides()).isEqualTo(expected[i].strides());
          assertWithMessage(place)
              .that(
                  actual[i].sub(expected[i]).abs().div(expected[i].abs().add(1)).max().getDouble())
              .isAtMost(tolerance);
          for (int j = 0; j < i; j++) {
            assertWithMessage("whether %s shares a storage with output %s", place, j)
                .that(actual[i].storage() == actual[j].storage())
                .isEqualTo(expected[i].storage() == expected[j].storage());
          }
        }
      }
    }
  }

  private static List<Tensor> inputs(int run) {
    Tensor first = noise(10 + run, SIDE, SIDE);
    return List.of(first, run == 2 ? first.t() : noise(20 + run, SIDE, SIDE));
  }

  private static UnaryOperator<List<Tensor>> function(long seed) {
    return inputs -> {
      Random random = new Random(seed);
      List<Tensor> values = new ArrayList<>(inputs);
      Supplier<Tensor> recent =
          () ->
              values.get(
                  values.size()
                      - 1
                      - random.nextInt(Math.min(values.size(), random.nextBoolean() ? 2 : 8)));
      for (int i = 0; i < 20; i++) {
        values.add(CALLS.get(random.nextInt(CALLS.size())).apply(recent.get(), recent.get()));
      }
      return List.of(
          inputs.get(0),
          inputs.get(1),
          values.get(random.nextInt(values.size())),
          recent.get(),
          values.get(values.size() - 1).add(values.get(12)));
    };
  }

  private static Sequence.Runner runner(
      Plan plan,
      Tensor[] weights,
      BiFunction<TypedGraph, MetaTracer, TypedGraph> pass,
      Workspace workspace) {
    return (sequence, values) -> {
      for (int at = 0; at < sequence.entries().size(); at++) {
        Object[] symbols = new Object[values.length];
        for (int slot : sequence.liveBefore(at)) {
          symbols[slot] = Value.of(TensorType.ofInput((Tensor) values[slot]));
        }
        for (int i = 0; i < weights.length; i++) {
          symbols[plan.slotOfWeight(i)] =
              Value.of(TensorType.of(weights[i]), Constant.of(weights[i]));
        }
        Segment segment =
            new Segment(sequence, at, symbols, pass.andThen(RandomGraphsTest::verified));
        segment.run(values, workspace, null);
        at = segment.end;
        if (at < sequence.entries().size()) {
          sequence.runEntry(at, values, Sequence.Runner.AS_WRITTEN);
        }
      }
    };
  }

  /**
   * Each value is made once, before it is read, and a view shares the storage of an input of its
   * step.
   */
  private static TypedGraph verified(TypedGraph graph) {
    Set<Value> known = new HashSet<>(graph.inputs());
    for (Step step : graph.steps()) {
      Set<Value> roots = new HashSet<>(step.results());
      for (Value input : step.inputs()) {
        assertThat(input.constant != null || known.contains(input)).isTrue();
        roots.add(input.root);
      }
      for (Value result : step.results()) {
        assertThat(known.add(result)).isTrue();
        assertThat(roots).contains(result.root);
      }
    }
    return graph;
  }
}
