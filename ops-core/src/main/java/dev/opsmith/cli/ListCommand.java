package dev.opsmith.cli;

import dev.opsmith.annotation.Tag;
import dev.opsmith.listing.Listing.Overload;
import dev.opsmith.listing.ListingJson;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "list", sortOptions = false, description = "Lists the overloads, one a line.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ListCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "PATTERN",
      arity = "0..1",
      description =
          "A part of the name; or with * and ?, all of it, with or without its namespace.")
  String pattern = "";

  @Option(
      names = "--composite",
      negatable = true,
      description = "Only those that no backend need write.")
  @Nullable Boolean composite;

  @Option(names = "--sparse", negatable = true, description = "Only those with a sparse kernel.")
  @Nullable Boolean sparse;

  @Option(names = "--differentiable", negatable = true, description = "Only those with a gradient.")
  @Nullable Boolean differentiable;

  @Option(
      names = "--tag",
      paramLabel = "TAG",
      description = "Only those with this tag: ${COMPLETION-CANDIDATES}.")
  List<Tag> tags = new ArrayList<>();

  @Option(names = "--json", description = "Print an array of the listing's entries.")
  boolean json;

  @Mixin Libraries libraries;

  @Override
  public Integer call() throws BadInputException {
    Predicate<String> matches = matcher(pattern).or(matcher(PythonNames.translate(pattern)));
    List<Overload> found =
        libraries.catalog().overloads().stream()
            .filter(
                each ->
                    matches.test(each.name())
                        && suits(composite, each.composite())
                        && suits(sparse, each.sparse())
                        && suits(differentiable, each.differentiable())
                        && each.tags().own().containsAll(tags))
            .toList();
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(ListingJson.write(found));
    } else {
      // The flags are a comment, so the output is a file of schemas too.
      found.forEach(each -> out.println(each.schema() + comment(each)));
    }
    return 0;
  }

  private static String comment(Overload overload) {
    String text =
        Stream.of(overload.shapes().toString(), String.join(", ", Catalog.flags(overload)))
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("; "));
    return text.isEmpty() ? "" : "  # " + text;
  }

  private static Predicate<String> matcher(String pattern) {
    if (!pattern.contains("*") && !pattern.contains("?")) {
      return name -> name.contains(pattern);
    }
    String glob =
        Pattern.quote(pattern.replaceAll("\\*+", "*"))
            .replace("*", "\\E.*\\Q")
            .replace("?", "\\E.\\Q");
    return Pattern.compile("(.*::)?" + glob).asMatchPredicate();
  }

  private static boolean suits(@Nullable Boolean wanted, boolean actual) {
    return wanted == null || wanted == actual;
  }
}
