package dev.opsmith.declaration;

import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Compatibility;
import dev.opsmith.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a library promises its callers and its backends. The tool's {@code diff} and the processor's
 * baseline both compare two of these.
 *
 * @param facade empty if only the schemas are known
 */
public record Release(String facade, List<Overload> overloads) {
  /**
   * One overload.
   *
   * @param stubs each one's name and erased parameter types
   * @param result the stubs' erased return type
   */
  public record Overload(Schema schema, boolean composite, List<String> stubs, String result) {}

  /** A difference between two releases, and its reason. */
  public record Change(Effect effect, String overload, String reason) {}

  /** Whom a change concerns. */
  public enum Effect {
    BREAKS_CALLS_BY_NAME,
    BREAKS_JAVA_CALLERS,
    BREAKS_BACKENDS,
    BACKENDS_ADD,
    BACKENDS_MAY_DROP;

    public boolean isBreak() {
      return compareTo(BACKENDS_ADD) < 0;
    }
  }

  public List<Change> changesIn(Release later) {
    boolean knowsJava = !facade.isEmpty() && !later.facade.isEmpty();
    Map<String, Overload> unmatched = new LinkedHashMap<>();
    later.overloads.forEach(each -> unmatched.put(each.schema().name(), each));
    List<Change> changes = new ArrayList<>();
    if (knowsJava && !facade.equals(later.facade)) {
      changes.add(
          new Change(Effect.BREAKS_JAVA_CALLERS, facade, "the facade is now " + later.facade));
    }
    for (Overload old : overloads) {
      String name = old.schema().name();
      Overload now = unmatched.remove(name);
      for (String reason :
          now == null ? List.of("it is gone") : Compatibility.breaks(old.schema(), now.schema())) {
        changes.add(new Change(Effect.BREAKS_CALLS_BY_NAME, name, reason));
      }
      if (knowsJava) {
        compareStubs(old, now, changes);
        compareKernels(old, now, changes);
      }
    }
    for (Overload added : unmatched.values()) {
      if (knowsJava && needsKernel(added)) {
        changes.add(
            new Change(Effect.BACKENDS_ADD, added.schema().name(), "it is new, and no composite"));
      }
    }
    return changes;
  }

  private static void compareStubs(Overload old, @Nullable Overload now, List<Change> changes) {
    String name = old.schema().name();
    for (String stub : old.stubs()) {
      if (now == null || !now.stubs().contains(stub)) {
        changes.add(
            new Change(Effect.BREAKS_JAVA_CALLERS, name, "it no longer has the stub " + stub));
      }
    }
    if (now != null && !old.stubs().isEmpty() && !old.result().equals(now.result())) {
      changes.add(
          new Change(
              Effect.BREAKS_JAVA_CALLERS,
              name,
              "its stubs returned " + old.result() + " and return " + now.result()));
    }
  }

  private static void compareKernels(Overload old, @Nullable Overload now, List<Change> changes) {
    String name = old.schema().name();
    if (now == null || !needsKernel(now)) {
      if (needsKernel(old)) {
        changes.add(
            new Change(
                Effect.BACKENDS_MAY_DROP,
                name,
                now == null ? "it is gone" : "it is now a composite"));
      }
    } else if (old.composite()) {
      changes.add(
          new Change(
              Effect.BREAKS_BACKENDS,
              name,
              "it is no longer a composite, so every backend must add a kernel"));
    } else {
      List<String> known = old.schema().arguments().stream().map(Argument::name).toList();
      now.schema().arguments().stream()
          .filter(each -> !known.contains(each.name()) && each.defaultValue().isPresent())
          .forEach(
              each ->
                  changes.add(
                      new Change(
                          Effect.BACKENDS_ADD,
                          name,
                          "a kernel without the new '"
                              + each.name()
                              + "' serves only its default")));
    }
  }

  private static boolean needsKernel(Overload overload) {
    return !overload.composite()
        && overload.schema().arguments().stream().anyMatch(Forms::choosesBackend);
  }
}
