package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Kernels' comments in the facade, which doclint judges even where it skips the kernels. */
final class JavadocIT {
  private static final List<String> VALID =
      List.of(
          "Scales by &alpha; &sum; &#955; &#x3bb;.",
          "A <span class=\"x\">b</span> <u>c</u> <small>d</small> <kbd>e</kbd>.",
          "See <img src=\"a.png\" alt=\"a plot\"> or <a href=\"doc-files/a.html?b=1&amp;c=2\">this</a>.",
          "A.<p>B.</p><div><ol start=\"2\"><li>C<ul><li>D</li></ul></li></ol></div><hr>",
          "A.<h4>B</h4><h5>C</h5><dl><dt>D<dd>E</dl><blockquote><pre>F</pre></blockquote>",
          "A.<table><caption>B</caption><thead><tr><th scope=\"col\">C</thead><tbody><tr><td>D</tbody></table>");
  private static final List<String> ELEMENTS =
      List.of(
          ("a b blockquote br caption code dd div dl dt h3 h4 h6 hr img li ol p pre span sub table"
                  + " tbody td tfoot th thead tr tt ul")
              .split(" ", -1));
  private static final List<String> ATTRIBUTES =
      List.of(
          "",
          "",
          "",
          "",
          "",
          "",
          "/",
          " id=\"a\"",
          " class='a b'",
          " href=\"a b\"",
          " href=#a",
          " href=\"a@b#c\"",
          " alt=\"a & b\" alt=\"c\"",
          " border=2",
          " href",
          " style=\"\"");
  private static final List<String> TEXTS =
      List.of(
          "a",
          "B. ",
          " ",
          "\n",
          "&alpha;",
          "&nosuch;",
          "&#1;",
          "&#xD800;",
          "&",
          "<",
          "<!-- c -->",
          "{@code x}",
          "{@code a\\b}",
          "{@link List <b>a</b>}",
          "{@snippet : x}",
          "{@literal <}",
          "<ul><li>a</ul>",
          "<table><tr><td>a</table>",
          "\n@return ",
          "\n@since ");

  @TempDir Path folder;

  private String facade(Compiler compiler, List<String> comments) throws IOException {
    StringBuilder kernels = new StringBuilder();
    for (int i = 0; i < comments.size(); i++) {
      kernels.append(
          "/** %s */ @Op(\"f%d\") static long f%2$d() { return 0; }\n"
              .formatted(comments.get(i), i));
    }
    Project project = new Project(folder);
    project.add("doc.Kernels", "final class Kernels {\n" + kernels + "}");
    project.options.addAll(List.of("-Xdoclint:none", "-Xdoclint:all/protected"));

    assertThat(project.compile(compiler, project.files()).succeeded()).isEmpty();
    return project.output().get("doc/DocOps.java");
  }

  @Test
  void validMarkupIsKept() throws IOException {
    String facade = facade(Compiler.JAVAC, VALID);

    VALID.forEach(comment -> assertThat(facade).contains(comment));
  }

  @Test
  void whatDoclintRefusesIsMendedOrShownAsText() throws IOException {
    String facade =
        facade(
            Compiler.JAVAC,
            List.of("A.<table><tr><td>B</table>", "A <li> B.", "C <img src='c' id='d'/>."));

    assertThat(facade).contains("A.<table><caption>&nbsp;</caption><tr><td>B</table>");
    assertThat(facade).contains("A &lt;li&gt; B.");
    assertThat(facade).contains("C <img src=\"c\" alt=\"\">.");
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "OTHER_JAVAC"})
  void noCommentUpsetsDoclint(Compiler compiler) throws IOException {
    assumeTrue(compiler.isInstalled());
    Random random = new Random(1);

    String facade =
        facade(compiler, random.ints(3000, 1, 4).mapToObj(depth -> html(random, depth)).toList());

    assertThat(facade).contains("<blockquote>");
  }

  /** Elements in any order, most of them closed. */
  private static String html(Random random, int depth) {
    StringBuilder html = new StringBuilder();
    for (int count = random.nextInt(3); count > 0; count--) {
      if (depth == 0 || random.nextInt(3) == 0) {
        html.append(pick(random, TEXTS));
      } else {
        String name = pick(random, ELEMENTS);
        html.append("<" + name + pick(random, ATTRIBUTES) + ">" + html(random, depth - 1));
        html.append(random.nextInt(5) == 0 ? "" : "</" + name + ">");
      }
    }
    return html.toString();
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
