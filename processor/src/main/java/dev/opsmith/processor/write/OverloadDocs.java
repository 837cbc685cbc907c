package dev.opsmith.processor.write;

import dev.opsmith.listing.Documentation;
import dev.opsmith.notation.ShapePattern;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Return;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What there is to say of an overload's parameters and result, as Javadoc. Where its author says
 * nothing, a text has only what follows from the declaration, and may be empty.
 */
final class OverloadDocs {
  private static final Map<String, String> PYTHON_WORDS =
      Map.of("None", "null", "True", "true", "False", "false");

  private final Kernel kernel;
  private final Schema schema;
  private final KernelComment comment;

  OverloadDocs(Operator operator) {
    this.kernel = operator.kernel();
    this.schema = operator.schema();
    this.comment = KernelComment.parse(kernel.source().javadoc());
  }

  KernelComment comment() {
    return comment;
  }

  /**
   * Returns what a generated out or in-place form adds to its kernel's description; otherwise
   * nothing.
   */
  String formNote() {
    String dtype =
        " keeps its dtype, whatever the description says of a new result. An integer tensor therefore cannot take a floating-point result.";
    return switch (kernel.body().form()) {
      case FUNCTIONAL -> "";
      case OUT ->
          schema.returns().size() > 1
              ? "\n\n<p>This form writes the results to its last arguments, and returns those. Each"
                  + dtype
              : "\n\n<p>This form writes the result to {@code out}, and returns that. The tensor"
                  + dtype;
      case IN_PLACE ->
          "\n\n<p>This form writes the result to its first argument, and returns that. The tensor"
              + dtype;
    };
  }

  String parameter(int index) {
    Argument argument = schema.arguments().get(index);
    String name = kernel.parameters().get(index).name();
    if (argument.isOut() && !name.equals("out")) {
      // Such a name is that of a result, so a shared text for it is about some other operator's
      // input.
      String own = kernel.body().form() == Body.Form.OUT ? "" : comment.parameter(name);
      return firstOf(own, "the tensor that receives the result " + code(name));
    }
    return firstOf(
        comment.parameter(name), kernel.sharedDocs().getOrDefault(name, ""), declared(argument));
  }

  String result() {
    String written =
        schema.returns().stream()
            .map(Return::type)
            .filter(Type::isMutable)
            .flatMap(
                type ->
                    schema.arguments().stream()
                        .filter(each -> each.type().alias().equals(type.alias())))
            .map(each -> code(kernel.parameters().get(schema.arguments().indexOf(each)).name()))
            .collect(Collectors.joining(" and "));
    String given = comment.first("return");
    if (kernel.body().form() == Body.Form.FUNCTIONAL || written.isEmpty()) {
      return firstOf(given, written, declaredResult());
    }
    return given.isEmpty() || kernel.body().form() == Body.Form.IN_PLACE
        ? written
        : written + ", filled with what the functional form returns: " + given;
  }

  /** Returns all of it as plain text, for the listing. */
  Documentation plain() {
    Map<String, String> parameters = new LinkedHashMap<>();
    for (int i = 0; i < schema.arguments().size(); i++) {
      parameters.put(schema.arguments().get(i).name(), PlainText.of(parameter(i), kernel));
    }
    parameters.values().removeIf(String::isEmpty);
    return new Documentation(
        PlainText.of(comment.description() + formNote(), kernel),
        parameters,
        PlainText.of(result(), kernel));
  }

  private String declared(Argument argument) {
    ShapePattern shape = kernel.shapes().arguments().get(argument.name());
    return Stream.of(
            argument.isOut()
                ? "receives the result"
                : argument.type().isMutable() ? "is modified in place" : "",
            shape == null ? "" : "has the shape " + code(shape.toString()),
            argument
                .defaultValue()
                .map(value -> "is " + code(PYTHON_WORDS.getOrDefault(value, value)) + " by default")
                .orElse(""))
        .filter(fact -> !fact.isEmpty())
        .collect(Collectors.joining(", and "));
  }

  private String declaredResult() {
    if (kernel.body() instanceof Body.Pointwise) {
      List<Argument> tensors =
          schema.arguments().stream()
              .filter(each -> each.type().kind() == Type.Kind.TENSOR)
              .toList();
      return tensors.size() == 1
          ? "a tensor of the same shape as "
              + code(kernel.parameters().get(schema.arguments().indexOf(tensors.get(0))).name())
          : "a tensor of the shape that the tensor arguments broadcast to";
    }
    return kernel.shapes().results().stream()
        .map(shape -> "a tensor of shape " + code(shape.toString()))
        .collect(Collectors.joining(", and "));
  }

  /** In a code tag, Error Prone would take dim2 for a misspelling of the parameter dim1. */
  static String code(String text) {
    return "<code>"
        + JavadocText.escape(text).replace("{", "&#123;").replace("}", "&#125;")
        + "</code>";
  }

  private static String firstOf(String... texts) {
    return Stream.of(texts).filter(text -> !text.isEmpty()).findFirst().orElse("");
  }
}
