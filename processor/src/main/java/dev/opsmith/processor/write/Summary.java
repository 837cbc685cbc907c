package dev.opsmith.processor.write;

import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.Reference;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The first sentence of a comment as plain text, for the listing. */
final class Summary {
  /** A full stop, a new paragraph or other block, or a block tag. */
  private static final Pattern END =
      Pattern.compile(
          "(?<=\\.)\\s|\\R\\s*\\R|(?<!\\A)<(?:p|pre|ul|ol|table|h[1-6])>|^\\s*@\\p{Alpha}",
          Pattern.MULTILINE);

  private static final Pattern INLINE_TAG =
      Pattern.compile("\\{@(?:code|literal|link|linkplain)\\s+#?([^{}]*)}");

  private Summary() {}

  static String of(Kernel kernel) {
    String javadoc = kernel.source().javadoc();
    for (Map.Entry<String, Reference> each : kernel.references().entrySet()) {
      if (each.getValue() instanceof Reference.ToElement constant) {
        javadoc = javadoc.replace("{@value " + each.getKey() + "}", Html.escape(constant.value()));
      }
    }

    return Html.text(
        INLINE_TAG
            .matcher(END.split(javadoc, 2)[0])
            .replaceAll(tag -> Matcher.quoteReplacement(Html.escape(tag.group(1)))));
  }
}
