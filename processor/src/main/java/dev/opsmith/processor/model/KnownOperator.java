package dev.opsmith.processor.model;

import dev.opsmith.schema.Schema;

/**
 * An overload as a kernel, a formula or an interceptor sees it, be it of this library or another.
 *
 * @param result the stubs' erased return type
 * @param stub the full stub's signature; empty if there is none
 */
public record KnownOperator(Schema schema, boolean composite, String result, String stub) {
  public static KnownOperator of(Operator operator) {
    return new KnownOperator(
        operator.schema(),
        operator.isComposite(),
        operator.result(),
        operator.stubs().isEmpty() ? "" : operator.fullStub().signature());
  }

  public static KnownOperator decode(String text) {
    String[] parts = text.split("\t", 4);
    return new KnownOperator(
        Schema.parse(parts[3]), Boolean.parseBoolean(parts[0]), parts[1], parts[2]);
  }

  /** The name, without the cost of reading the schema. */
  public static String nameIn(String text) {
    String schema = text.split("\t", 4)[3];
    return schema.substring(0, schema.indexOf('('));
  }

  public String encode() {
    return String.join("\t", Boolean.toString(composite), result, stub, schema.toString());
  }
}
