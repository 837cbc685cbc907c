package dev.opsmith.program.compile;

import static java.util.Objects.requireNonNull;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.binding.Binder;
import dev.opsmith.derived.CallShapes;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.dispatch.Registry;
import dev.opsmith.library.ExtensionMethod;
import dev.opsmith.library.Extensions;
import dev.opsmith.notation.DeclaredShapes;
import dev.opsmith.notation.ShapePattern;
import dev.opsmith.schema.Argument;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@code @ReplacedBy} method, with the operator that replaces it. */
record Pattern(ExtensionMethod method, RegisteredOperator operator, DeclaredShapes limits) {
  private static final int MOST_VARIANTS = 32;
  private static final int MOST_SAMPLES = 128;
  private static final int MOST_REMEMBERED = 256;

  /** The sketches, or why there are none. It holds nothing of a user's class loader. */
  private record Sketches(List<Sketch> all, String refusal) {}

  private static final Map<ExtensionMethod, Map<TensorType, Sketches>> KNOWN =
      Collections.synchronizedMap(new WeakHashMap<>());

  /**
   * Returns those that this thread can see, in an order that does not depend on the class path's.
   */
  static List<Pattern> all() {
    List<Pattern> patterns = new ArrayList<>();
    for (ExtensionMethod method : Extensions.patterns()) {
      RegisteredOperator operator = Registry.find(method.operator());
      if (operator != null) {
        patterns.add(new Pattern(method, operator, DeclaredShapes.decode(method.wrt())));
      }
    }
    patterns.sort(Comparator.comparing(pattern -> pattern.method().method()));
    return patterns;
  }

  boolean isBuiltIn() {
    return method.method().startsWith("dev.opsmith.extra.");
  }

  /**
   * Returns the operator's arguments for some of the pattern's, with the defaults of those that it
   * leaves off.
   */
  List<@Nullable Object> operatorArguments(List<@Nullable Object> own) {
    Binder binder = operator.definition().binder();
    List<@Nullable Object> all = new ArrayList<>();
    for (String name : binder.names()) {
      int position = method.names().indexOf(name);
      all.add(position >= 0 ? own.get(position) : binder.defaultOf(all.size()));
    }
    return all;
  }

  /** Returns whether the operator's arguments have the shapes that it and the pattern declare. */
  boolean takes(List<@Nullable Object> arguments) {
    @Nullable Object[] onMeta =
        CallArguments.map(arguments, value -> value.type.allocate(Device.META)).toArray();
    try {
      CallShapes.check(operator.definition(), limits, onMeta);
      CallShapes.check(operator.definition(), onMeta);
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  Argument parameter(int index) {
    return operator.schema().arguments().get(positionOf(index));
  }

  /**
   * Returns sketches for a graph whose values have these types. The samples are small tensors of
   * its floating-point dtypes. A pattern that refuses all of those gets the graph's own types.
   */
  List<Sketch> sketchesFor(Set<TensorType> types, MetaTracer tracer) {
    Set<String> dtypes =
        types.stream().map(type -> type.dtype().toString()).collect(Collectors.toSet());
    if (method.names().stream().anyMatch(name -> needsOtherDtype(name, dtypes))) {
      return List.of();
    }
    List<TensorType> cubes =
        types.stream()
            .map(TensorType::dtype)
            .filter(DType::isFloatingPoint)
            .distinct()
            .flatMap(dtype -> Stream.of(2, 3, 4).map(dims -> Samples.cube(dtype, dims)))
            .toList();
    Map<List<?>, Sketch> distinct = new LinkedHashMap<>();
    String refusal = "";
    for (Collection<TensorType> likes :
        List.of(cubes, isBuiltIn() ? List.<TensorType>of() : types)) {
      for (TensorType like : distinct.isEmpty() ? likes : List.<TensorType>of()) {
        Sketches sketches = sketchesLike(like, tracer);
        sketches.all().forEach(sketch -> distinct.putIfAbsent(sketch.outline(), sketch));
        refusal = refusal.isEmpty() ? sketches.refusal() : refusal;
      }
    }
    RunObserver observer = RunObserver.current();
    if (distinct.isEmpty()
        && observer != null
        && !cubes.isEmpty()
        && !isBuiltIn()
        && !refusal.isEmpty()) {
      observer.note(
          "The pattern "
              + method.method()
              + " accepts none of the tensors that were tried; a @Shape on its parameters says which to try. Its first reason was: "
              + refusal);
    }
    return List.copyOf(distinct.values());
  }

  private Sketches sketchesLike(TensorType like, MetaTracer tracer) {
    Map<TensorType, Sketches> known =
        KNOWN.computeIfAbsent(method, key -> new ConcurrentHashMap<>());
    Sketches sketches = known.get(like);
    if (sketches == null) {
      sketches = draw(like, tracer);
      if (known.size() >= MOST_REMEMBERED) {
        known.clear();
      }
      known.put(like, sketches);
    }
    return sketches;
  }

  private Sketches draw(TensorType like, MetaTracer tracer) {
    List<Sketch> sketches = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    List<List<List<@Nullable Object>>> variants =
        IntStream.range(0, method.names().size())
            .mapToObj(
                i ->
                    Samples.variants(
                        operator.definition(), positionOf(i), shapeOf(method.names().get(i)), like))
            .toList();
    Choices.first(
        variants,
        MOST_VARIANTS,
        variant -> {
          List<List<?>> options =
              variant.stream().<List<?>>map(each -> (List<?>) requireNonNull(each)).toList();
          for (List<List<?>> stage : Samples.stages(options, like)) {
            if (Choices.first(
                    stage, MOST_SAMPLES, samples -> add(samples, tracer, sketches, refusals))
                != null) {
              break;
            }
          }
          return false;
        });
    return new Sketches(sketches, refusals.isEmpty() ? "" : refusals.get(0));
  }

  /**
   * Adds the sketch for some samples, or why there is none. Returns whether the pattern has
   * accepted them.
   */
  private boolean add(
      List<@Nullable Object> samples,
      MetaTracer tracer,
      List<Sketch> sketches,
      List<String> refusals) {
    TypedGraph graph = tracer.pattern(method, samples);
    if (graph == null) {
      refusals.add(tracer.lastRefusal());
      return false;
    }
    Terms terms = new Terms(tracer);
    Term root =
        terms.of(graph, CallArguments.valuesIn(samples).stream().map(terms::leaf).toList()).get(0);
    if (root.base().kind == Term.Kind.LEAF) {
      refusals.add("its result is not computed by pure calls");
    } else {
      sketches.add(new Sketch(root, CallArguments.map(samples, terms::leaf)));
    }
    return true;
  }

  private boolean needsOtherDtype(String parameter, Set<String> dtypes) {
    ShapePattern shape = shapeOf(parameter);
    return shape != null
        && !parameter(method.names().indexOf(parameter)).type().isOptional()
        && Stream.of(DType.values())
            .map(DType::toString)
            .anyMatch(dtype -> dtype.equals(shape.dtype()) && !dtypes.contains(dtype));
  }

  private @Nullable ShapePattern shapeOf(String parameter) {
    return limits
        .arguments()
        .getOrDefault(parameter, operator.definition().shapes().arguments().get(parameter));
  }

  private int positionOf(int index) {
    return operator.definition().binder().position(method.names().get(index));
  }
}
