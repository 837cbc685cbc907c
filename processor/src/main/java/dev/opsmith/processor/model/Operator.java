package dev.opsmith.processor.model;

import dev.opsmith.schema.Schema;
import java.util.List;

/**
 * An overload that passed the checks.
 *
 * @param stubs the full stub last; none for an overload that is only called by name
 */
public record Operator(Schema schema, Kernel kernel, List<Stub> stubs) {
  public Stub fullStub() {
    return stubs.get(stubs.size() - 1);
  }

  public boolean isComposite() {
    return kernel.body() instanceof Body.Composite;
  }

  public boolean hasVectorTwin() {
    return kernel.body() instanceof Body.Pointwise body && !body.loop().vectorTypes().isEmpty();
  }

  /** The stubs' erased return type. */
  public String result() {
    return JavaType.erase(kernel.result().declared()).toString();
  }
}
