package dev.opsmith.program;

import static dev.opsmith.kernel.Arguments.check;

import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.program.graph.Graph;
import dev.opsmith.program.graph.Plan;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.syntax.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A program's plan, storages and weights, after some of the weights were replaced by a caller's
 * tensors.
 */
record WeightReplacement(Plan plan, List<Storage> storages, List<Tensor> weights) {
  /**
   * Returns, for each weight, the number of the first one that lies in the very same place. Those
   * are tied.
   */
  static List<Integer> ties(Graph graph) {
    Map<List<?>, Integer> first = new HashMap<>();
    List<Integer> ties = new ArrayList<>();
    for (Graph.Weight weight : graph.weights()) {
      ties.add(
          first.computeIfAbsent(
              List.of(weight.storage(), weight.offset(), weight.shape(), weight.strides()),
              place -> ties.size()));
    }
    return ties;
  }

  /** A weight that is not named keeps its tensor, unless it is tied to one that is. */
  static WeightReplacement of(
      Plan plan, List<Tensor> current, List<Integer> ties, Map<String, ? extends Tensor> given) {
    List<Graph.Weight> described = plan.graph().weights();
    List<String> names = described.stream().map(Graph.Weight::source).toList();
    Map<Integer, String> chosen = new HashMap<>();
    new TreeMap<>(given)
        .forEach(
            (name, tensor) -> {
              int at = names.indexOf(name);
              if (at < 0) {
                throw Arguments.refuse(
                    "withWeights: the program has no weight '%s'; the nearest names are %s",
                    name, Spelling.closest(name, names));
              }
              checkFits(name, tensor, at, plan, current, names);
              chosen.merge(ties.get(at), name, (earlier, later) -> either(earlier, later, given));
            });

    List<Tensor> weights = new ArrayList<>();
    List<Graph.Weight> moved = new ArrayList<>();
    List<Storage> storages = new ArrayList<>();
    IdentityHashMap<Storage, Integer> numbers = new IdentityHashMap<>();
    for (Graph.Weight weight : described) {
      String name = chosen.get(ties.get(weights.size()));
      Tensor tensor =
          name == null ? current.get(weights.size()) : Objects.requireNonNull(given.get(name));
      if (numbers.putIfAbsent(tensor.storage(), storages.size()) == null) {
        storages.add(tensor.storage());
      }
      weights.add(tensor);
      moved.add(
          weight.at(
              Objects.requireNonNull(numbers.get(tensor.storage())),
              tensor.storageOffset(),
              LongStream.of(tensor.strides()).boxed().toList()));
    }
    return new WeightReplacement(plan.withWeights(moved), List.copyOf(storages), weights);
  }

  /**
   * The graph may read either of two tied names, so one tensor serves both. A file of weights gives
   * equal copies for them.
   */
  private static String either(String first, String second, Map<String, ? extends Tensor> given) {
    Tensor a = Objects.requireNonNull(given.get(first));
    Tensor b = Objects.requireNonNull(given.get(second));
    check(
        TensorAccess.state(a) == TensorAccess.state(b)
            || a.eq(b).logicalOr(a.ne(a).logicalAnd(b.ne(b))).all().item().booleanValue(),
        "withWeights: '%s' and '%s' are tied, but got different values; give only one of them",
        first,
        second);
    return b.requiresGrad() && !a.requiresGrad() ? second : first;
  }

  private static void checkFits(
      String name, Tensor tensor, int at, Plan plan, List<Tensor> current, List<String> names) {
    Tensor old = current.get(at);
    if (!areAlike(tensor, old)) {
      List<String> fitting =
          IntStream.range(0, names.size())
              .filter(i -> areAlike(tensor, current.get(i)))
              .mapToObj(names::get)
              .toList();
      throw Arguments.refuse(
          "withWeights: '%s' is %s, but got %s%s",
          name,
          old,
          tensor,
          fitting.isEmpty()
              ? ""
              : "; the nearest names that it fits are " + Spelling.closest(name, fitting));
    }
    check(
        tensor.hasStorage()
            && tensor.layout() == Layout.STRIDED
            && tensor.device().equals(plan.device())
            && !tensor.isNumber(),
        "withWeights: '%s' must be a dense tensor on %s",
        name,
        plan.device().equals(Device.CPU) ? "the CPU" : plan.device());
    check(
        !plan.isAddressed(plan.graph().weights().get(at).storage())
            || (tensor.storageOffset() == old.storageOffset()
                && Arrays.equals(tensor.strides(), old.strides())),
        "withWeights: the program reads '%s' with as_strided, so it must have the offset %s and the strides %s",
        name,
        old.storageOffset(),
        old.strides());
  }

  private static boolean areAlike(Tensor a, Tensor b) {
    return a.dtype() == b.dtype() && Arrays.equals(a.shape(), b.shape());
  }
}
