package dev.opsmith.processor.model;

import dev.opsmith.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An earlier build's {@code operators.json}. */
public record Listing(LibraryName name, List<Entry> entries) {
  /** The version of the format that is written, and the newest that is read. */
  public static final int FORMAT = 1;

  /**
   * One overload and its CPU kernel.
   *
   * @param parameters the names of the kernel's parameters in Java
   */
  public record Entry(
      Schema schema,
      String owner,
      String method,
      List<String> parameters,
      Kernel.Source source,
      List<String> stubs,
      boolean composite,
      String result) {}

  /** For each stub's signature, the qualified name of the overload that has it. */
  public Map<String, String> overloadsByStub() {
    Map<String, String> overloads = new HashMap<>();
    for (Entry entry : entries) {
      entry.stubs().forEach(stub -> overloads.put(stub, entry.schema().name()));
    }
    return overloads;
  }
}
