package dev.opsmith.program.compile;

import dev.opsmith.Meta;
import dev.opsmith.Scalar;
import dev.opsmith.annotation.Tag;
import dev.opsmith.binding.Conversions;
import dev.opsmith.dispatch.RegisteredOperator;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.program.graph.Sequence;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces patterns by their operators. A sketch only suggests the arguments. The pattern is then
 * traced with those, and is replaced only if that gives the very term that the program has.
 */
final class PatternReplacement {
  private static final int MOST_TRIALS = 200;

  private record Candidate(Pattern pattern, Sketch sketch, int size) {}

  /** Has the operator's arguments, and the type that the pattern gives for them. */
  private record Match(
      Pattern pattern, Value result, List<@Nullable Object> arguments, TensorType type) {}

  private final TypedGraph graph;
  private final MetaTracer tracer;
  private final Rewriter rewriter;
  private final GraphTerms terms;
  private final Set<Integer> taken = new HashSet<>();

  /** By the position of the last step. */
  private final Map<Integer, Match> matches = new HashMap<>();

  private PatternReplacement(TypedGraph graph, MetaTracer tracer) {
    this.graph = graph;
    this.tracer = tracer;
    this.rewriter = new Rewriter(graph, tracer);
    this.terms = new GraphTerms(graph, rewriter.uses, tracer);
  }

  /** Where patterns overlap, the larger one wins. */
  static TypedGraph apply(TypedGraph graph, List<Pattern> patterns, MetaTracer tracer) {
    Set<TensorType> types = new LinkedHashSet<>();
    graph.steps().forEach(step -> step.inputs().forEach(input -> types.add(input.type.rowMajor())));
    PatternReplacement pass = new PatternReplacement(graph, tracer);
    patterns.stream()
        .flatMap(
            pattern ->
                pattern.sketchesFor(types, tracer).stream()
                    .map(sketch -> new Candidate(pattern, sketch, sketch.terms().size())))
        .sorted(Comparator.comparing(candidate -> -candidate.size()))
        .forEachOrdered(pass::find);
    return pass.matches.isEmpty() ? graph : pass.rewrite();
  }

  private void find(Candidate candidate) {
    Sequence.checkInterrupt();
    for (int at = 0; at < graph.steps().size(); at++) {
      for (Value result : graph.steps().get(at).results()) {
        if (!taken.contains(at)) {
          Alignment.any(
              candidate.sketch(),
              terms.whenMade(result),
              alignment -> confirm(candidate, alignment, result));
        }
      }
    }
  }

  private boolean confirm(Candidate candidate, Alignment alignment, Value result) {
    Pattern pattern = candidate.pattern();
    List<@Nullable Object> samples = candidate.sketch().arguments();
    int at = rewriter.uses.maker(result);
    Set<Term> bases = new HashSet<>();
    for (Object sample : samples) {
      Term found = sample instanceof Term parameter ? alignment.found(parameter) : null;
      if (found != null) {
        bases.add(found.base());
      }
    }
    Region region =
        new Region(
            graph, rewriter.uses, result, value -> bases.contains(terms.readAt(value, at).base()));
    if (!region.isSealed()
        || region.steps.stream()
            .anyMatch(
                step ->
                    taken.contains(step)
                        || (graph.steps().get(step) instanceof Step.Call call
                            && call.operator() == pattern.operator()))) {
      return false;
    }
    List<List<?>> options = new ArrayList<>();
    for (Object sample : samples) {
      options.add(
          sample instanceof Term parameter
              ? tensorsFor(parameter, alignment, region, at)
              : constantsFor(pattern.parameter(options.size()), sample, alignment, region));
    }
    if (Choices.first(options, MOST_TRIALS, arguments -> tryArguments(pattern, arguments, result))
        == null) {
      return false;
    }
    taken.addAll(region.steps);
    return true;
  }

  /**
   * The likeliest is the very term that the program has in the parameter's place, unless the
   * pattern takes a view there.
   */
  private List<Value> tensorsFor(Term parameter, Alignment alignment, Region region, int at) {
    Term found = alignment.found(parameter);
    if (found == null) {
      return List.of();
    }
    Set<List<?>> seen = new HashSet<>();
    return region.sources.stream()
        .filter(
            value ->
                terms.readAt(value, at).base() == found.base()
                    && seen.add(List.of(terms.readAt(value, at), value.type.rowMajor())))
        .sorted(
            Comparator.comparing(
                value -> (terms.readAt(value, at) == found) != alignment.isDirect(parameter)))
        .toList();
  }

  /**
   * A dimension or a size that only views use is not in the terms, so the usual ones are tried too.
   */
  private List<?> constantsFor(
      Argument parameter, @Nullable Object sample, Alignment alignment, Region region) {
    Type type = parameter.type();
    if (sample == null) {
      return Collections.singletonList(null);
    }
    List<@Nullable Object> found = alignment.constantsFor(parameter.name(), sample, terms.terms);
    found.add(sample);
    if (sample instanceof Long) {
      LongStream.concat(region.sizes(), LongStream.rangeClosed(-1, 3)).forEach(found::add);
    } else if (sample instanceof Boolean truth) {
      found.add(!truth);
    }
    Map<@Nullable Object, Object> distinct = new LinkedHashMap<>();
    for (Object each : found) {
      boolean isWhole =
          sample instanceof Long
              || (sample instanceof Scalar scalar && !scalar.dtype().isFloatingPoint());
      Object converted =
          each == null
              ? null
              : Conversions.convert(
                  type, isWhole && each instanceof Double real ? (Object) Math.round(real) : each);
      if (converted != null) {
        distinct.putIfAbsent(CallArguments.key(converted), converted);
      }
    }
    return List.copyOf(distinct.values());
  }

  private boolean tryArguments(Pattern pattern, List<@Nullable Object> given, Value result) {
    int at = rewriter.uses.maker(result);
    List<@Nullable Object> arguments = pattern.operatorArguments(given);
    TypedGraph traced = pattern.takes(arguments) ? tracer.pattern(pattern.method(), given) : null;
    if (traced == null) {
      return false;
    }
    TensorType type = traced.outputs().get(0).type;
    List<Term> inputs =
        CallArguments.valuesIn(given).stream().map(value -> terms.readAt(value, at)).toList();
    if (type.dtype() != result.type.dtype()
        || type.count() != result.type.count()
        || callOf(pattern.operator(), arguments, type) == null
        || terms.terms.of(traced, inputs).get(0) != terms.whenMade(result)) {
      return false;
    }
    Value reshaped = withShape(result, type, CallArguments.valuesIn(given));
    matches.put(rewriter.uses.maker(reshaped), new Match(pattern, reshaped, arguments, type));
    taken.add(rewriter.uses.maker(reshaped));
    return true;
  }

  /**
   * A decomposed layer ends by reshaping its result. Replacing that step too spares reshaping
   * twice, which may take a copy.
   */
  private Value withShape(Value result, TensorType type, List<Value> parameters) {
    Uses uses = rewriter.uses;
    if (result.type.hasElementsLike(type)
        || uses.mustOwnStorage(result)
        || uses.readers(result).size() != 1
        || parameters.stream().anyMatch(uses::isWritten)) {
      return result;
    }
    List<Value> next = graph.steps().get(uses.readers(result).get(0)).results();
    return next.size() == 1
            && next.get(0).type.hasElementsLike(type)
            && terms.whenMade(next.get(0)) == terms.whenMade(result)
        ? next.get(0)
        : result;
  }

  /**
   * Returns null if the operator refuses the arguments. One without a Meta rule is taken to give
   * the pattern's type.
   */
  private @Nullable TypedGraph callOf(
      RegisteredOperator operator, List<@Nullable Object> arguments, TensorType type) {
    OperatorDefinition definition = operator.definition();
    if (Trust.mayType(definition)
        && (definition.isComposite()
            || definition.isPointwise()
            || definition.kernelFor(Meta.class) != null)) {
      MetaTracer.Trace trace = tracer.call(operator, arguments);
      if (trace != null || tracer.wasRefused()) {
        return trace != null && trace.graph().outputs().get(0).type.hasElementsLike(type)
            ? trace.graph()
            : null;
      }
    }

    List<Value> results = List.of(Value.of(type.rowMajor()));
    return new TypedGraph(
        CallArguments.valuesIn(arguments),
        List.of(
            new Step.Call(
                operator, arguments, results, definition.tags().has(Tag.PURE), Step.Origin.NONE)),
        results);
  }

  /**
   * The steps inside a match stay, with nothing to read their results, for {@link DeadSteps} to
   * remove.
   */
  private TypedGraph rewrite() {
    for (int at = 0; at < graph.steps().size(); at++) {
      Step step = graph.steps().get(at);
      Match match = matches.get(at);
      rewriter.keep(step);
      if (match != null) {
        replace(match, new Step.Origin(step.origin().node(), match.pattern().method().method()));
      }
    }
    return rewriter.finish();
  }

  private void replace(Match match, Step.Origin origin) {
    List<@Nullable Object> arguments = rewriter.current(match.arguments());
    TypedGraph call = callOf(match.pattern().operator(), arguments, match.type());
    if (call == null) {
      return;
    }
    GraphBuilder builder = rewriter.builder;
    int start = builder.steps.size();
    Value result = builder.outputsOf(call, CallArguments.valuesIn(arguments), origin).get(0);
    if (!result.type.hasElementsLike(match.result().type)) {
      result =
          builder
              .outputsOf(
                  tracer.reshape(result, match.result().type.shape()), List.of(result), origin)
              .get(0);
    }
    rewriter.replace(match.result(), result, start, origin);
  }
}
