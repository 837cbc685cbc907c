package dev.opsmith.processor.model;

import dev.opsmith.schema.Schema;
import java.util.List;

/**
 * An overload as a kernel, a formula or an interceptor sees it, be it of this library or another.
 *
 * @param result the stubs' erased return type
 * @param stub the full stub's signature; empty if there is none
 * @param facade that of the library which declares it
 */
public record KnownOperator(
    Schema schema,
    boolean composite,
    String result,
    String stub,
    String facade,
    List<String> formerNames) {
  public static KnownOperator of(Operator operator, LibraryName library) {
    return new KnownOperator(
        operator.schema(),
        operator.isComposite(),
        operator.result(),
        operator.stubs().isEmpty() ? "" : operator.fullStub().signature(),
        library.facade().canonicalName(),
        operator.kernel().lifecycle().formerNames());
  }

  public static KnownOperator decode(String text, String facade, List<String> formerNames) {
    String[] parts = text.split("\t", 4);
    return new KnownOperator(
        Schema.parse(parts[3]),
        Boolean.parseBoolean(parts[0]),
        parts[1],
        parts[2],
        facade,
        formerNames);
  }

  /** The name, without the cost of reading the schema. */
  public static String nameIn(String text) {
    String schema = text.split("\t", 4)[3];
    return schema.substring(0, schema.indexOf('('));
  }

  public String name() {
    return schema.name();
  }

  public String encode() {
    return String.join("\t", Boolean.toString(composite), result, stub, schema.toString());
  }
}
