package dev.opsmith.toolchain;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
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
          "\n@since ",
          "\n@see ",
          "\n@see List ",
          "{@link #f0}",
          "{@value Long#SIZE}",
          "\"");

  private static final List<String> MARKDOWN =
      List.of(
          "*",
          "**",
          "`",
          "*/",
          "\\",
          "[",
          "]",
          "[List]",
          "[a](b c)",
          "![a](b.png)",
          "{@",
          "}",
          "\n\n",
          "\n# ",
          "\n### ",
          "\n- ",
          "\n3. ",
          "\n> ",
          "\n```\n",
          "\n    ",
          "\n---\n",
          "\n|a|\n|-:|\n",
          "\n@param n ");

  private static final Document.OutputSettings AS_WRITTEN =
      new Document.OutputSettings().prettyPrint(false);

  @TempDir Path folder;

  private static String withUnicodeEscapes(String text) {
    return text.chars()
        .mapToObj(c -> c < 128 ? Character.toString(c) : "\\u%04x".formatted(c))
        .collect(Collectors.joining());
  }

  private String facade(Compiler compiler, List<String> comments) throws IOException {
    return compile(compiler, comments.stream().map(each -> "/** " + each + " */").toList())
        .get("doc/DocOps.java");
  }

  /** Markdown comments came with JDK 23. */
  private Map<String, String> compileMarkdown(List<String> comments) throws IOException {
    Compiler compiler = Runtime.version().feature() >= 23 ? Compiler.JAVAC : Compiler.OTHER_JAVAC;
    assumeTrue(compiler.isInstalled());
    return compile(
        compiler, comments.stream().map(each -> each.replaceAll("(?m)^", "/// ") + "\n").toList());
  }

  private Map<String, String> compile(Compiler compiler, List<String> comments) throws IOException {
    StringBuilder kernels = new StringBuilder();
    for (int i = 0; i < comments.size(); i++) {
      kernels.append(
          "%s @Op(\"f%d\") static long f%2$d(long n) { return 0; }\n"
              .formatted(comments.get(i), i));
    }
    Project project = new Project(folder);
    project.add("doc.Kernels", "final class Kernels {\n" + kernels + "}");
    project.options.addAll(List.of("-Xdoclint:none", "-Xdoclint:all/protected"));

    assertThat(project.compile(compiler, project.files()).succeeded()).isEmpty();
    return project.output();
  }

  @Test
  void validMarkupIsKept() throws IOException {
    String facade = facade(Compiler.JAVAC, VALID);

    for (String comment : VALID) {
      // End tags may be added, and entities replaced by their characters.
      String shown = Jsoup.parseBodyFragment(comment).outputSettings(AS_WRITTEN).body().html();
      assertThat(facade.replace("</p>", ""))
          .contains(withUnicodeEscapes(shown).replace("</p>", ""));
    }
  }

  @Test
  void whatDoclintRefusesIsMendedAndWhatIsNoMarkupIsText() throws IOException {
    String facade =
        facade(
            Compiler.JAVAC,
            List.of(
                "A.<table><tr><td>B</table>",
                "A <li> B.",
                "C <img src='c' id='d'/>.",
                "A List<T> if a < b &&region, {@code a<b}.",
                "<a href=\"{@docRoot}/a.html\">A</a>."));

    assertThat(facade)
        .contains("A.<table><caption>&#xa0;</caption><tbody><tr><td>B</td></tr></tbody></table>");
    assertThat(facade).contains("A  B.");
    assertThat(facade).contains("A List&lt;T&gt; if a &lt; b &amp;&amp;region, {@code a<b}.");
    assertThat(facade).contains("<a href=\"{@docRoot}/a.html\">A</a>.");
    assertThat(facade).contains("C <img src=\"c\" alt=\"\">.");
  }

  @Test
  void nothingInAStubsCommentRunsAScript() throws IOException {
    String facade =
        facade(
            Compiler.JAVAC,
            List.of(
                "A <a href=\"javascript:run()\">link</a>.",
                "A <a href=' JaVaScRiPt:run()'>link</a>.",
                "A <a href=\"java&#115;cript:run()\">link</a>.",
                "A <a href=\"javascript&#58;run()\">link</a>.",
                "A <a href=\"data:text/html,run()\">link</a>.",
                "A <img src=\"javascript:run()\" onerror=\"run()\">.",
                "A <span style=\"background: url(javascript:run())\">span</span>.",
                "A.\n@see <a href=\"vbscript:run()\">link</a>",
                "A <a href=\"https://example.org/a:b\">link</a>."));

    assertThat(facade).doesNotContain("run()");
    assertThat(facade).contains("A <a href=\"https://example.org/a:b\">link</a>.");
  }

  @Test
  void markdownBecomesTheSameJavadoc() throws IOException {
    Map<String, String> output =
        compileMarkdown(
            List.of(
                """
                Scales `a < b` by **two** &alpha;. See [List], [this][List#size()] and {@code x_y_z}.

                # Rules

                - a[i] * 2
                - [a page](https://example.org), [a script](javascript:run())

                | In | Out |
                |----|-----|
                | 1  | 2   |

                ```java
                @Op("f") /* one */
                ```

                @param n the *count*
                @return a `long`"""));

    String facade = output.get("doc/DocOps.java").replaceAll("\n +\\* ?", "");
    for (String expected :
        List.of(
            "Scales <code>a &lt; b</code> by <strong>two</strong> \\u03b1.",
            "See {@link java.util.List}, {@linkplain java.util.List#size() this} and {@code x_y_z}.",
            "<h4>Rules</h4><ul><li>a[i] * 2</li>",
            "<a href=\"https://example.org\">a page</a>",
            "<td>1</td><td>2</td>",
            "<pre><code class=\"language-java\">&#64;Op(\"f\") /* one *&#47;",
            "@param n the <em>count</em>",
            "@return a <code>long</code>")) {
      assertThat(facade).contains(expected);
    }
    assertThat(facade).doesNotContain("run()");
    assertThat(output.get("META-INF/opsmith/doc/operators.json"))
        .contains("\"summary\": \"Scales a < b by two α.\"");
  }

  @Test
  void noMarkdownUpsetsDoclint() throws IOException {
    Random random = new Random(1);
    List<String> pieces = new ArrayList<>(TEXTS);
    pieces.addAll(MARKDOWN);
    List<String> comments =
        Stream.generate(
                () ->
                    Stream.generate(() -> pick(random, pieces))
                        .limit(8)
                        .collect(Collectors.joining()))
            .limit(1000)
            .toList();

    assertThat(compileMarkdown(comments).get("doc/DocOps.java")).contains("<blockquote>");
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
