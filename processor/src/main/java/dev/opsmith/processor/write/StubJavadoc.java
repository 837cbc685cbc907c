package dev.opsmith.processor.write;

import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.Stub;
import dev.opsmith.schema.Argument;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A stub's Javadoc: its kernel's, then its schema and a link to the kernel. */
final class StubJavadoc {
  /** Any other exception's name might not resolve without the kernel's imports. */
  private static final Set<String> KNOWN_EXCEPTIONS =
      Set.of(
          "ArithmeticException",
          "IllegalArgumentException",
          "IllegalStateException",
          "IndexOutOfBoundsException",
          "NullPointerException",
          "RuntimeException",
          "UnsupportedOperationException");

  /** A tag with this text shows nothing, and yet doclint takes it for neither missing nor empty. */
  private static final String NO_TEXT = "<!-- not described -->";

  private final Operator operator;
  private final Kernel kernel;
  private final List<String> names;
  private final StubLinks links;
  private final OverloadDocs docs;
  private final JavadocText carrier;
  private final List<String> parameterTexts;
  private final String opening;
  private final String closing;

  StubJavadoc(Operator operator, List<String> names, StubLinks links) {
    this.links = links;
    this.operator = operator;
    this.kernel = operator.kernel();
    this.names = names;
    this.docs = new OverloadDocs(operator);
    this.carrier = new JavadocText(links);
    KernelComment comment = docs.comment();
    StringBuilder opening =
        new StringBuilder(
            orElse(
                carrier.carryOver(comment.description()),
                "Calls {@code " + operator.schema().name() + "}."));
    opening.append(docs.formNote());
    if (!kernel.shapes().isEmpty()) {
      opening.append(
          "\n\n<p>Shapes: <code>" + JavadocText.escape(kernel.shapes().toString()) + "</code>");
    }
    StringBuilder closing = new StringBuilder();
    if (kernel.result().kind() != JavaKind.VOID) {
      closing.append("@return ").append(tagText(docs.result())).append('\n');
    }
    for (KernelComment.Tag tag : comment.tags()) {
      String text =
          tag.name().equals("see") ? carrier.see(tag.text()) : carrier.carryOver(tag.text());
      if (tag.isThrows() && KNOWN_EXCEPTIONS.contains(tag.subject()) && !text.isEmpty()) {
        closing.append("@throws " + tag.subject() + " " + text + "\n");
      } else if (tag.isThrows()) {
        opening.append("\n\n<p>Throws " + JavadocText.escape(tag.subject()) + " " + text);
      } else if (Set.of("since", "see").contains(tag.name())) {
        closing.append(text.isEmpty() ? "" : "@" + tag.name() + " " + text + "\n");
      } else if (!Set.of("param", "return", "deprecated").contains(tag.name()) && !text.isEmpty()) {
        opening.append("\n\n<p>").append(tag.name()).append(": ").append(text);
      }
    }
    if (kernel.isHidden()) {
      opening.append("\n\n<p>Its kernel is {@code " + kernel.reference() + "}.");
    } else {
      closing.append("@see " + kernel.link() + "\n");
    }
    this.opening =
        opening + "\n\n<pre>\n" + JavadocText.escape(operator.schema().toString()) + "\n</pre>\n";
    this.closing = closing.toString();
    this.parameterTexts =
        IntStream.range(0, names.size()).mapToObj(i -> tagText(docs.parameter(i))).toList();
  }

  /** The comment for a stub, which declares these of its parameters. */
  String of(Stub stub, List<Integer> declared) {
    StringBuilder text = new StringBuilder(opening);
    List<String> omitted = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Argument argument = operator.schema().arguments().get(i);
      if (!stub.parameters().contains(i)) {
        omitted.add(OverloadDocs.code(argument.name()));
      }
    }
    if (!omitted.isEmpty()) {
      text.append("\n<p>This form takes the default for " + String.join(", ", omitted) + ".\n");
    }
    text.append('\n');
    return text.append(parameterTags(declared))
        .append(closing)
        .append(deprecation(stub))
        .toString();
  }

  private String deprecation(Stub stub) {
    String reason =
        kernel.lifecycle().deprecation() == null
            ? ""
            : orElse(
                carrier.carryOver(docs.comment().first("deprecated")), "Its kernel is deprecated.");
    if (operator.formerStubs().contains(stub)) {
      Stub now =
          operator.stubs().stream()
              .filter(each -> each.parameters().equals(stub.parameters()))
              .findFirst()
              .orElse(operator.fullStub());
      reason =
          ("The operator was renamed. Call {@link " + links.to(now) + "} instead. " + reason)
              .strip();
    }
    return reason.isEmpty() ? "" : "@deprecated " + reason + "\n";
  }

  /**
   * The comment for a deprecated form, which takes these numbers in place of a stub's last list.
   */
  String ofMisleading(Stub stub, List<Integer> leading, List<String> numbers) {
    int list = stub.parameters().get(stub.parameters().size() - 1);
    List<Argument> meant = operator.schema().arguments().subList(list, list + numbers.size());
    String call =
        leading.stream()
            .map(i -> names.get(i) + ", ")
            .collect(Collectors.joining("", stub.name() + "(", ""));
    List<String> apart = new ArrayList<>();
    StringBuilder tags = new StringBuilder(parameterTags(leading));
    for (int i = 0; i < numbers.size(); i++) {
      String name = names.get(list + i);
      apart.add(meant.get(i).type().isList() ? "new long[] {" + name + "}" : name);
      tags.append("@param " + numbers.get(i) + " element " + i + " of the list\n");
    }
    return """
        Calls {@code %s} with all %s numbers as its list <code>%s</code>.

        %s@return %9$s
        @deprecated The numbers read like the arguments <code>%s</code>, but they all go into the first.
            To pass those arguments, write <code>%s%s)</code>.
            To pass one list, write <code>%6$snew long[] {%s})</code>.
        """
        .formatted(
            operator.schema().name(),
            numbers.size(),
            meant.get(0).name(),
            tags,
            meant.stream().map(Argument::name).collect(Collectors.joining(", ")),
            call,
            String.join(", ", apart),
            String.join(", ", numbers),
            tagText(docs.result()));
  }

  private String parameterTags(List<Integer> declared) {
    StringBuilder text = new StringBuilder();
    for (int i : declared) {
      text.append("@param " + names.get(i) + " " + parameterTexts.get(i) + "\n");
    }
    return text.toString();
  }

  private String tagText(String javadoc) {
    return orElse(carrier.carryOver(javadoc), NO_TEXT);
  }

  private static String orElse(String text, String fallback) {
    return text.isEmpty() ? fallback : text;
  }
}
