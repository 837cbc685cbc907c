package dev.opsmith.program;

import dev.opsmith.Device;
import dev.opsmith.Operator;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.program.archive.SavedProgram;
import dev.opsmith.program.compile.CompiledPlan;
import dev.opsmith.program.compile.Rewriting;
import dev.opsmith.program.graph.Graph;
import dev.opsmith.program.graph.Linker;
import dev.opsmith.program.graph.Plan;
import dev.opsmith.state.RunningPrograms;
import dev.opsmith.state.StorageAccess;
import dev.opsmith.state.TensorAccess;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A plan with its weights: the part of a program that belongs to one JVM. */
final class LinkedProgram {
  /** Kernels may keep a packed copy of each weight, if the heap is this many times their size. */
  private static final int HEAP_PER_WEIGHT = 3;

  private final Plan plan;
  private final List<Storage> storages;
  private final Set<Storage> own = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Tensor[] weights;

  /** Which weights were tied when the program was loaded. */
  private final List<Integer> ties;

  private final ProgramState state;

  private final CompiledPlan compiled;

  LinkedProgram(Plan plan, List<Storage> storages, Rewriting rewriting) {
    this(plan, storages, plan.graph().weightsOver(declaredConstant(storages)), rewriting);
  }

  private LinkedProgram(Plan plan, List<Storage> storages, Tensor[] weights, Rewriting rewriting) {
    this(
        plan,
        storages,
        weights,
        WeightReplacement.ties(plan.graph()),
        ProgramState.of(plan, weights),
        new CompiledPlan(plan, weights, rewriting));
  }

  private static List<Storage> declaredConstant(List<Storage> storages) {
    long bytes = storages.stream().mapToLong(each -> each.size() * each.dtype().bytes()).sum();
    if (bytes < Runtime.getRuntime().maxMemory() / HEAP_PER_WEIGHT) {
      storages.forEach(StorageAccess::declareConstant);
    }
    return storages;
  }

  private LinkedProgram(
      Plan plan,
      List<Storage> storages,
      Tensor[] weights,
      List<Integer> ties,
      ProgramState state,
      CompiledPlan compiled) {
    this.compiled = compiled;
    this.ties = ties;
    this.plan = plan;
    this.storages = storages;
    this.own.addAll(storages);
    this.weights = weights;
    this.state = state;
  }

  /**
   * The given tensors' storages are not declared constant, so no kernel keeps a packed copy of
   * them.
   */
  LinkedProgram withWeights(Map<String, ? extends Tensor> given) {
    WeightReplacement replaced = WeightReplacement.of(plan, List.of(weights), ties, given);
    Tensor[] others = replaced.weights().toArray(Tensor[]::new);
    return new LinkedProgram(
        replaced.plan(),
        replaced.storages(),
        others,
        ties,
        state.with(replaced.plan(), others),
        compiled.with(replaced.plan(), others));
  }

  /** Returns a program with copies of the weights on a device. */
  LinkedProgram to(Device device) {
    List<Storage> copies = copyStorages(device, storage -> true);
    Plan moved = plan.on(device);
    Tensor[] others =
        graph().weightsOver(device.equals(Device.CPU) ? declaredConstant(copies) : copies);
    return new LinkedProgram(
        moved, copies, others, ties, state.in(storages, copies), compiled.with(moved, others));
  }

  /** The compiled plans treat a written weight as an input, so they serve any copy of it. */
  LinkedProgram fork() {
    List<Storage> copies = copyStorages(device(), plan::isWritten);
    Tensor[] others = graph().weightsOver(copies);
    for (int i = 0; i < others.length; i++) {
      // A caller's tensor may have a gradient or a class of its own.
      others[i] = others[i].storage() == weights[i].storage() ? weights[i] : others[i];
    }
    return new LinkedProgram(plan, copies, others, ties, state.in(storages, copies), compiled);
  }

  void reset() {
    state.reset();
  }

  private List<Storage> copyStorages(Device device, IntPredicate isCopied) {
    ProgramState.Turn turn = state.hold();
    try (turn) {
      return IntStream.range(0, storages.size())
          .mapToObj(
              i ->
                  isCopied.test(i)
                      ? storages.get(i).copyTo(device, 0, storages.get(i).size())
                      : storages.get(i))
          .toList();
    }
  }

  Device device() {
    return plan.device();
  }

  Rewriting rewriting() {
    return compiled.rewriting();
  }

  Map<String, Tensor> copyWeights() {
    Map<String, Tensor> copies = new LinkedHashMap<>();
    Map<Integer, Tensor> byPlace = new HashMap<>();
    ProgramState.Turn turn = state.hold();
    try (turn) {
      for (int i = 0; i < weights.length; i++) {
        Graph.Weight weight = graph().weights().get(i);
        Tensor tensor = weights[i];
        copies.put(
            weight.source(),
            byPlace.computeIfAbsent(
                ties.get(i),
                place ->
                    Tensor.over(
                        TensorAccess.state(tensor).copyAs(tensor.dtype()), tensor.shape())));
      }
    }
    return copies;
  }

  Graph graph() {
    return plan.graph();
  }

  List<Storage> storages() {
    return storages;
  }

  List<Tensor> run(Tensor[] inputs) {
    return plan.writesWeights() ? state.run(() -> runNow(inputs)) : runNow(inputs);
  }

  private List<Tensor> runNow(Tensor[] inputs) {
    RunningPrograms.enter();
    try {
      return apartFromWeights(runOnDevice(inputs));
    } finally {
      RunningPrograms.leave();
    }
  }

  /**
   * A program on another device takes inputs from the CPU too, and copies back what it writes to
   * them.
   */
  private Tensor[] runOnDevice(Tensor[] inputs) {
    if (device().equals(Device.CPU)) {
      return compiled.run(weights, inputs);
    }
    Tensor[] moved = inputs.clone();
    long[] versions = new long[inputs.length];
    for (int i = 0; i < inputs.length; i++) {
      if (inputs[i] != null && inputs[i].device().equals(Device.CPU)) {
        moved[i] = inputs[i].to(device());
        versions[i] = moved[i].storage().version();
      }
    }
    Tensor[] outputs = compiled.run(weights, moved);
    for (int i = 0; i < inputs.length; i++) {
      if (inputs[i].device().equals(Device.CPU) && moved[i].storage().version() != versions[i]) {
        inputs[i].copy_(moved[i].to(Device.CPU));
      }
    }
    return outputs;
  }

  void write(OutputStream out) throws IOException {
    ProgramState.Turn turn = state.hold();
    try (turn) {
      SavedProgram.write(plan.graph(), storages, out);
    }
  }

  /** The caller may write to an output, and that must not change the program. */
  private List<Tensor> apartFromWeights(Tensor[] outputs) {
    for (int i = 0; i < outputs.length; i++) {
      Storage storage = TensorAccess.state(outputs[i]).storage;
      if (own.contains(storage) || own.contains((Storage) StorageAccess.twin(storage))) {
        outputs[i] = outputs[i].clone();
      }
    }
    return List.of(outputs);
  }

  /** Finds the operators of a graph, and says what is wrong with a file if that fails. */
  static Plan link(Graph graph, Map<String, Operator> bound, String source) throws IOException {
    Linker linker = new Linker(graph, bound);
    linker
        .idleBindings()
        .forEach(line -> System.err.println("Opsmith: in " + source + ", " + line));
    List<String> missing = linker.missing();
    if (!missing.isEmpty()) {
      throw new IllegalArgumentException(
          source
              + " needs operators that are missing: "
              + String.join(", ", missing)
              + ".\n  Declare each with @Op in a library of its namespace, or stand one of your own in for it with Program.loader().bind(name, operator).");
    }
    try {
      return linker.link();
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new IOException("its graph does not fit the operators here: " + e.getMessage(), e);
    }
  }
}
