package dev.opsmith.program.compile;

import dev.opsmith.Device;
import dev.opsmith.program.graph.BoundCall;
import dev.opsmith.program.graph.Node;
import dev.opsmith.program.graph.Sequence;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the entries of a sequence into a typed graph, up to the first one that has to run as it is
 * written.
 */
final class Typing {
  private final MetaTracer tracer;
  private final GraphBuilder builder = new GraphBuilder();

  /** For each slot: a {@link Value}, a number that is known, or null. */
  private final @Nullable Object[] symbols;

  Typing(MetaTracer tracer, @Nullable Object[] symbols) {
    this.tracer = tracer;
    this.symbols = symbols;
  }

  /** Returns false if an entry can be typed for no arguments at all. */
  static boolean isWorthTrying(Sequence.Entry entry) {
    BoundCall call = entry.call();
    return call == null
        ? entry.node() instanceof Node.Let
        : Trust.mayType(call.operator().definition());
  }

  List<Step> steps() {
    return builder.steps;
  }

  /** Fills the symbols of what an entry makes, or returns false and adds nothing. */
  boolean add(Sequence.Entry entry) {
    Sequence.checkInterrupt();
    if (!isWorthTrying(entry)
        || IntStream.of(entry.read()).anyMatch(slot -> symbols[slot] == null)) {
      return false;
    }
    BoundCall call = entry.call();
    int start = builder.steps.size();
    try {
      if (call == null) {
        entry.work().run(symbols, Sequence.Runner.AS_WRITTEN);
        return true;
      }
      Step.Origin origin = new Step.Origin((Node.Call) entry.node(), "");
      return add(call, origin) || addOnACopy(call, origin);
    } catch (IllegalArgumentException e) {
      // The entry throws this again when it runs, after all that comes before it.
      builder.steps.subList(start, builder.steps.size()).clear();
      return false;
    }
  }

  private boolean add(BoundCall call, Step.Origin origin) {
    List<@Nullable Object> arguments = Arrays.asList(call.arguments(symbols));
    MetaTracer.Trace trace =
        arguments.contains(Device.META) ? null : tracer.call(call.operator(), arguments);
    if (trace == null) {
      return false;
    }
    List<@Nullable Object> returns =
        CallArguments.map(
            trace.returns(),
            builder.insert(trace.graph(), CallArguments.valuesIn(arguments), origin));
    if (trace.isRecord()) {
      call.storeAll(returns, symbols);
    } else {
      call.storeOnly(returns.get(0), symbols);
    }
    return true;
  }

  /** A graph takes a view wherever its maker's strides allowed one, and ours may differ. */
  private boolean addOnACopy(BoundCall call, Step.Origin origin) {
    int slot = call.slotThatMayNeedACopy();
    if (slot < 0
        || !(symbols[slot] instanceof Value source)
        || source.type.hasStrides(source.type.rowMajor().strides())) {
      return false;
    }
    symbols[slot] = builder.copy(source, source.type.rowMajor(), origin);
    if (add(call, origin)) {
      return true;
    }
    symbols[slot] = source;
    builder.steps.remove(builder.steps.size() - 1);
    return false;
  }
}
