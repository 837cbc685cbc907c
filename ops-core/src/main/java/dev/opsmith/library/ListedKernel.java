package dev.opsmith.library;

import dev.opsmith.KernelInfo;
import java.util.Objects;

/** A kernel as the run time lists it. */
record ListedKernel(String backend, String method, String source, int line) implements KernelInfo {
  static ListedKernel of(ExtensionMethod kernel) {
    Class<?> backend = kernel.owner();
    return new ListedKernel(
        Objects.requireNonNullElse(backend.getCanonicalName(), backend.getName()),
        kernel.method(),
        kernel.source(),
        kernel.line());
  }
}
