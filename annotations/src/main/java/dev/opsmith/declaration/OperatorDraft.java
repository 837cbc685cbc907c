package dev.opsmith.declaration;

import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import dev.opsmith.syntax.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What an annotated method says, in schema terms and not yet checked. The processor reads drafts
 * from methods and the skeleton tool writes methods from drafts, so both judge them by one set of
 * rules.
 *
 * @param overload empty for the unnamed overload
 */
public record OperatorDraft(
    String operator, String overload, List<Parameter> parameters, List<Result> results) {

  /** An annotation on a parameter that takes no value. */
  public enum Mark {
    KEYWORD_ONLY,
    OUT,
    MUTABLE,
    ALIASED
  }

  /** A parameter. Its type has no alias annotation: that follows from the marks. */
  public record Parameter(String name, Type type, @Nullable String defaultValue, Set<Mark> marks) {
    public boolean has(Mark mark) {
      return marks.contains(mark);
    }

    @Override
    public String toString() {
      return type + " " + name + (defaultValue == null ? "" : "=" + defaultValue);
    }
  }

  /** A returned value; its name may be empty. */
  public record Result(String name, Type type) {}

  /** The draft that gives this schema, if any does: {@link #toSchema} tells. */
  public static OperatorDraft of(Schema schema) {
    return SchemaToDraft.draft(schema);
  }

  /** The name without a namespace, such as {@code add.out}. */
  public String name() {
    return overload.isEmpty() ? operator : operator + "." + overload;
  }

  /** Every mistake that can be seen in this declaration alone. */
  public List<Finding> check() {
    List<Finding> findings = new ArrayList<>(NameRules.check(this));
    findings.addAll(DefaultRules.check(this));
    findings.addAll(MutationRules.check(this));
    return findings;
  }

  /** The schema of a draft in which {@link #check} finds no error. */
  public Schema toSchema(String namespace) {
    return new SchemaDerivation(this).schema(namespace);
  }

  public boolean isOut(int index) {
    return isNamedOut(index)
        || (parameters.get(index).has(Mark.MUTABLE) && followsKeywordMark(index));
  }

  public boolean hasOut() {
    return !outs().isEmpty();
  }

  /** The parameters that are not out arguments. */
  public List<Parameter> inputs() {
    return IntStream.range(0, parameters.size())
        .filter(i -> !isOut(i))
        .mapToObj(parameters::get)
        .toList();
  }

  /** All that a call says, short of the overload's name. No two overloads may share it. */
  public String callShape() {
    StringBuilder shape = new StringBuilder(operator);
    for (int i = 0; i < parameters.size(); i++) {
      shape
          .append(isOut(i) ? ", out " : ", ")
          .append(parameters.get(i).type())
          .append(' ')
          .append(parameters.get(i).name());
    }
    return shape.toString();
  }

  /** Whether a parameter is called an out argument, by its annotation or its name. */
  boolean isNamedOut(int index) {
    Parameter parameter = parameters.get(index);
    return parameter.has(Mark.OUT)
        || (parameter.name().equals("out") && Names.isOutOverload(overload));
  }

  boolean isKeywordOnly(int index) {
    return followsKeywordMark(index) || isOut(index);
  }

  /** Whether this is the parameter that an in-place name makes mutable. */
  boolean isInPlaceTarget(int index) {
    return index == 0 && Names.isInPlace(operator);
  }

  /** The positions of the out arguments. */
  List<Integer> outs() {
    return IntStream.range(0, parameters.size()).filter(this::isOut).boxed().toList();
  }

  private boolean followsKeywordMark(int index) {
    for (int i = 0; i <= index; i++) {
      if (parameters.get(i).has(Mark.KEYWORD_ONLY)) {
        return true;
      }
    }
    return false;
  }
}
