package dev.opsmith.cli;

import dev.opsmith.SparseCpu;
import dev.opsmith.listing.Documentation;
import dev.opsmith.listing.KernelNeeds;
import dev.opsmith.listing.ListedBodies;
import dev.opsmith.listing.Listing;
import dev.opsmith.schema.Argument;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The table of the operator reference. Every text of a listing is escaped on its way in. */
final class ReferenceTable {
  private final Catalog catalog;
  private final SourceLinks links;
  private final KernelNeeds needs;
  private final List<String> backends;
  private final Map<String, String> dtypes = AcceptedDtypes.read();

  ReferenceTable(Catalog catalog, SourceLinks links) {
    this.catalog = catalog;
    this.links = links;
    this.needs = new KernelNeeds(catalog.overloads());
    this.backends = catalog.backends();
  }

  String html(List<Listing.Overload> overloads) {
    StringBuilder table = new StringBuilder("<thead><tr><th>Overload<th class=mark>Gradient");
    for (String each : backends) {
      table.append(
          "<th class=mark title=\"%s\">%s"
              .formatted(escape(each), escape(Catalog.simpleName(each))));
    }
    table.append("</thead><tbody>\n");
    overloads.forEach(each -> table.append(row(each)));
    return table.toString();
  }

  private String row(Listing.Overload overload) {
    List<String> words = new ArrayList<>(Catalog.flags(overload));
    overload.tags().own().forEach(tag -> words.add(tag.name().toLowerCase(Locale.ROOT)));
    String history = String.join("; ", Catalog.history(overload));
    return "<tr data-flags=\"%s\" id=\"%s\"><td><details><summary><code><b>%2$s</b>%s</code> <span>%s</span>%s</summary>%s</details>%s%s\n"
        .formatted(
            String.join(" ", words),
            escape(overload.name()),
            escape(overload.schema().toString().substring(overload.name().length())),
            escape(overload.summary()),
            history.isEmpty() ? "" : " <span><i>" + escape(history) + "</i></span>",
            details(overload),
            mark("Gradient", true, overload.differentiable() ? "yes" : ""),
            backends.stream()
                .map(backend -> cell(overload, backend))
                .collect(Collectors.joining()));
  }

  private String details(Listing.Overload overload) {
    Documentation documentation = overload.documentation();
    StringBuilder html = new StringBuilder();
    if (!documentation.description().replace("`", "").equals(overload.summary())) {
      html.append(paragraphs(documentation.description()));
    }
    html.append("<dl>");
    documentation
        .parameters()
        .forEach(
            (name, text) -> html.append(item(code(javaName(overload, name)), paragraphs(text))));
    html.append(item("Returns", paragraphs(documentation.returns())))
        .append(item("Shapes", code(overload.shapes().toString())))
        .append(item("Dtypes", escape(dtypesOf(overload))))
        .append(item("Tags", escape(Catalog.names(overload.tags().own()))))
        .append(item("Java", code(catalog.stub(overload))));
    for (Listing.Method kernel : overload.kernels()) {
      html.append(
          item(
              escape(sourceLabel(Catalog.role(overload, kernel))),
              link(kernel, escape(kernel.place()))));
    }
    for (Listing.Method formula : overload.derivatives()) {
      html.append(
          item("Gradient of " + escape(formula.subject()), link(formula, escape(formula.place()))));
    }
    return html.append("</dl>").toString();
  }

  /** The descriptions come from Javadoc, so they call a parameter by its name in Java. */
  private static String javaName(Listing.Overload overload, String argument) {
    int index =
        overload.schema().arguments().stream().map(Argument::name).toList().indexOf(argument);
    List<String> names =
        overload.kernels().isEmpty() ? List.of() : overload.kernels().get(0).parameters();
    return index >= 0 && index < names.size() ? names.get(index) : argument;
  }

  private static String sourceLabel(String role) {
    return switch (role) {
      case "body" -> "Source";
      case "portable" -> "Portable kernel";
      default -> role + " kernel";
    };
  }

  private String dtypesOf(Listing.Overload overload) {
    List<String> bodies =
        overload.pointwise().bodies().stream().map(ListedBodies.Entry::type).toList();
    return dtypes.getOrDefault(
        overload.name(), bodies.isEmpty() ? "" : "computed as " + String.join(" or ", bodies));
  }

  private String cell(Listing.Overload overload, String backend) {
    String label = Catalog.simpleName(backend);
    Optional<Listing.Method> own = overload.kernelFor(backend);
    if (own.isPresent()) {
      return mark(label, true, link(own.get(), "kernel"));
    } else if (overload.composite()) {
      return mark(label, false, link(overload.kernels().get(0), "composite"));
    }
    boolean isDerived =
        backend.equals(KernelNeeds.META)
            ? !overload.pointwise().bodies().isEmpty()
                || overload.shapes().determineResultsOf(overload.schema())
            : needs
                    .functionalOf(overload)
                    .flatMap(functional -> functional.kernelFor(backend))
                    .isPresent()
                && !backend.equals(SparseCpu.class.getName());
    return mark(label, false, isDerived ? "derived" : "");
  }

  /** A narrow screen has no column headings, so each cell carries its own. */
  private static String mark(String label, boolean isStressed, String html) {
    return html.isEmpty()
        ? "<td class=mark>"
        : "<td class=\"mark%s\" data-label=\"%s\">%s"
            .formatted(isStressed ? " yes" : "", escape(label), html);
  }

  private String link(Listing.Method method, String html) {
    return "<a%s title=\"%s\">%s</a>"
        .formatted(
            links.to(method).map(address -> " href=\"" + escape(address) + "\"").orElse(""),
            escape(method.name() + ", " + method.place()),
            html);
  }

  private static String item(String term, String html) {
    return html.isEmpty() ? "" : "<dt>" + term + "<dd>" + html;
  }

  private static String paragraphs(String text) {
    return text.isEmpty()
        ? ""
        : "<p>"
            + escape(text)
                .replaceAll("`([^`]+)`", "<code>$1</code>")
                .replace("\n\n", "<p>")
                .replace("\n", "<br>");
  }

  private static String code(String text) {
    return text.isEmpty() ? "" : "<code>" + escape(text) + "</code>";
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
