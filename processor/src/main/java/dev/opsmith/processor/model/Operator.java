package dev.opsmith.processor.model;

import dev.opsmith.schema.Schema;
import java.util.List;
import java.util.stream.Stream;

/**
 * An overload that passed the checks.
 *
 * @param stubs the full stub last; none for an overload that is only called by name
 * @param formerStubs the deprecated ones under the names that the operator had
 * @param internalStubs those for its own library, if it has no others
 */
public record Operator(
    Schema schema,
    Kernel kernel,
    List<Stub> stubs,
    List<Stub> formerStubs,
    List<Stub> internalStubs) {
  /** Returns the stubs under old names, and then the others. */
  public List<Stub> allStubs() {
    return Stream.concat(formerStubs.stream(), stubs.stream()).toList();
  }

  public Stub fullStub() {
    return stubs.get(stubs.size() - 1);
  }

  public boolean isComposite() {
    return kernel.body() instanceof Body.Composite || isDerived();
  }

  public boolean isDerived() {
    return kernel.body() instanceof Body.Derived;
  }

  public boolean hasVectorTwin() {
    return kernel.body() instanceof Body.Pointwise body && !body.loop().vectorTypes().isEmpty();
  }

  /** The stubs' erased return type. */
  public String result() {
    return JavaType.erase(kernel.result().declared()).toString();
  }

  public Operator with(Kernel other) {
    return new Operator(schema, other, stubs, formerStubs, internalStubs);
  }
}
