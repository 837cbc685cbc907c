package dev.opsmith.program.graph;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Device;
import dev.opsmith.Operator;
import dev.opsmith.Tensor;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.dispatch.Registry;
import dev.opsmith.schema.Argument;
import dev.opsmith.syntax.Spelling;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the operator of each name in a graph, once. */
public final class Linker {
  private final Graph graph;
  private final Set<String> boundNames;

  /** By the names that the graph calls. */
  private final Map<String, Operator> bound = new HashMap<>();

  private final Map<String, RegisteredOperator> registered = new HashMap<>();
  private final Map<RegisteredOperator, Map<String, Operand>> knownDefaults = new HashMap<>();

  /** Takes the operators that stand in for some names. */
  public Linker(Graph graph, Map<String, Operator> bound) {
    this.graph = graph;
    this.boundNames = bound.keySet();
    for (String name : graph.operators().keySet()) {
      RegisteredOperator operator = Registry.find(name);
      if (operator != null) {
        registered.put(name, operator);
      }
      namesOf(name).stream()
          .filter(bound::containsKey)
          .findFirst()
          .ifPresent(each -> this.bound.put(name, bound.get(each)));
      String standIn = operator == null ? StandIns.of(name) : null;
      if (standIn != null) {
        this.bound.putIfAbsent(name, requireNonNull(Registry.find(standIn)));
      }
    }
  }

  /** Returns a name that the graph calls, and then the other names that its operator has or had. */
  private List<String> namesOf(String called) {
    RegisteredOperator operator = registered.get(called);
    return Stream.concat(
            Stream.of(called),
            operator == null ? Stream.empty() : operator.definition().names().stream())
        .toList();
  }

  /** Returns the operator that runs for each name that the graph calls, unless that is missing. */
  public SortedMap<String, Operator> operators() {
    SortedMap<String, Operator> all = new TreeMap<>(registered);
    all.putAll(bound);
    return all;
  }

  public List<String> missing() {
    return graph.operators().keySet().stream()
        .filter(name -> !registered.containsKey(name) && !bound.containsKey(name))
        .toList();
  }

  /** Returns a sentence about each bound name that the graph never calls. */
  public List<String> idleBindings() {
    Set<String> called =
        graph.operators().keySet().stream()
            .flatMap(name -> namesOf(name).stream())
            .collect(Collectors.toCollection(TreeSet::new));
    return boundNames.stream()
        .filter(name -> !called.contains(name))
        .sorted()
        .map(name -> "nothing calls " + name + ", so binding it has no effect" + hint(name, called))
        .toList();
  }

  private static String hint(String name, Set<String> called) {
    List<String> nearest = Spelling.nearest(name, called);
    return nearest.isEmpty() ? "" : "; did you mean " + nearest.get(0) + "?";
  }

  /**
   * Returns the plan of a graph from which nothing is {@link #missing}.
   *
   * @throws IllegalArgumentException if a call does not fit its operator, or a value has no source
   */
  public Plan link() {
    Map<String, RegisteredOperator> operators = new HashMap<>();
    List<Node> nodes =
        graph.nodes().stream().map(node -> node.mapCalls(call -> link(call, operators))).toList();
    return new Plan(graph.withNodes(nodes), operators, Device.CPU);
  }

  private Node.Call link(Node.Call call, Map<String, RegisteredOperator> operators) {
    RegisteredOperator original = registered.get(call.operator());
    RegisteredOperator target =
        (RegisteredOperator) requireNonNull(bound.getOrDefault(call.operator(), original));
    operators.put(target.name(), target);
    Map<String, Operand> arguments =
        target == original ? call.arguments() : renamed(call, original, target);
    return new Node.Call(
        target.name(),
        withoutDefaults(arguments, target),
        call.results(),
        call.recordsGradients(),
        call.module());
  }

  /** A release whose operator lacks an argument can still run a call that does not mention it. */
  private Map<String, Operand> withoutDefaults(
      Map<String, Operand> arguments, RegisteredOperator operator) {
    Map<String, Operand> defaults = defaults(operator);
    Map<String, Operand> kept = new LinkedHashMap<>(arguments);
    kept.entrySet()
        .removeIf(argument -> argument.getValue().equals(defaults.get(argument.getKey())));
    return kept;
  }

  /** A stand-in takes each argument by its name if it has that, and otherwise by its position. */
  private Map<String, Operand> renamed(
      Node.Call call, @Nullable RegisteredOperator original, RegisteredOperator target) {
    Map<String, Operand> defaults = original == null ? Map.of() : defaults(original);
    List<String> given =
        original == null
            ? List.copyOf(call.arguments().keySet())
            : original.definition().binder().names();
    List<String> wanted = target.definition().binder().names();
    Map<String, Operand> arguments = new LinkedHashMap<>(call.arguments());
    defaults.forEach(arguments::putIfAbsent);
    Map<String, Operand> renamed = new LinkedHashMap<>();
    arguments.forEach(
        (name, operand) -> {
          int position = given.indexOf(name);
          if (wanted.contains(name)) {
            renamed.put(name, operand);
          } else if (position >= 0
              && position < wanted.size()
              && !given.contains(wanted.get(position))) {
            renamed.put(wanted.get(position), operand);
          } else if (!operand.equals(defaults.get(name))) {
            throw new IllegalArgumentException(
                "%s is bound to %s, which has no place for the argument '%s'"
                    .formatted(call.operator(), target.schema(), name));
          }
        });
    return renamed;
  }

  private Map<String, Operand> defaults(RegisteredOperator operator) {
    return knownDefaults.computeIfAbsent(operator, Linker::readDefaults);
  }

  private static Map<String, Operand> readDefaults(RegisteredOperator operator) {
    Map<String, Operand> defaults = new LinkedHashMap<>();
    List<Argument> arguments = operator.schema().arguments();
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i).defaultValue().isPresent()) {
        defaults.put(
            arguments.get(i).name(),
            Operand.of(operator.definition().binder().defaultOf(i), Tensor::toString));
      }
    }
    return defaults;
  }
}
