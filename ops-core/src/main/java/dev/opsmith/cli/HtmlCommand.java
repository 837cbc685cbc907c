package dev.opsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opsmith.SparseCpu;
import dev.opsmith.listing.KernelNeeds;
import dev.opsmith.listing.Listing;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "html",
    description = "Writes one searchable page with a table of operators by backends.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class HtmlCommand implements Callable<Integer> {
  @Option(names = "--out", required = true, paramLabel = "FILE", description = "The page to write.")
  Path out;

  @Option(
      names = "--namespace",
      paramLabel = "NAME",
      description = "Show only this namespace. May be repeated.")
  List<String> namespaces = new ArrayList<>();

  @Mixin Libraries libraries;

  @Override
  public Integer call() throws BadInputException {
    Catalog catalog = libraries.catalog();
    List<String> backends = catalog.backends();
    StringBuilder table = new StringBuilder("<thead><tr><th>Overload<th class=mark>Gradient");
    for (String each : backends) {
      table.append(
          "<th class=mark title=\"%s\">%s"
              .formatted(escape(each), escape(Catalog.simpleName(each))));
    }
    table.append("</thead><tbody>\n");
    KernelNeeds needs = new KernelNeeds(catalog.overloads());
    chosen(catalog).forEach(each -> table.append(row(each, backends, needs)));
    try (InputStream template =
        Objects.requireNonNull(HtmlCommand.class.getResourceAsStream("page.html"))) {
      Path folder = out.toAbsolutePath().getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.write(
          out,
          new String(template.readAllBytes(), UTF_8)
              .replace("<!--TABLE-->", table)
              .getBytes(UTF_8));
    } catch (IOException e) {
      throw new BadInputException("write", out, e);
    }
    return 0;
  }

  private List<Listing.Overload> chosen(Catalog catalog) throws BadInputException {
    Set<String> known =
        new TreeSet<>(catalog.overloads().stream().map(each -> each.schema().namespace()).toList());
    for (String namespace : namespaces) {
      if (!known.contains(namespace)) {
        throw new BadInputException(
            "there is no namespace %s; choose from %s, or add its --library"
                .formatted(namespace, String.join(", ", known)));
      }
    }
    return catalog.overloads().stream()
        .filter(each -> namespaces.isEmpty() || namespaces.contains(each.schema().namespace()))
        .toList();
  }

  private static String row(Listing.Overload overload, List<String> backends, KernelNeeds needs) {
    String signature = overload.schema().toString().substring(overload.name().length());
    List<String> words = new ArrayList<>(Catalog.flags(overload));
    overload.tags().own().forEach(tag -> words.add(tag.name().toLowerCase(Locale.ROOT)));
    StringBuilder row =
        new StringBuilder(
            "<tr data-flags=\"%s\"><td><code><b>%s</b>%s</code> <p>%s</p>"
                .formatted(
                    String.join(" ", words),
                    escape(overload.name()),
                    escape(signature),
                    escape(overload.summary())));
    row.append(
        overload.shapes().isEmpty()
            ? ""
            : "<p><code>" + escape(overload.shapes().toString()) + "</code></p>");
    List<String> history = Catalog.history(overload);
    row.append(history.isEmpty() ? "" : "<p><i>" + escape(String.join("; ", history)) + "</i></p>");
    row.append(overload.differentiable() ? "<td class=\"mark yes\">yes" : "<td class=mark>");
    for (String backend : backends) {
      row.append(cell(overload, backend, needs));
    }
    return row.append('\n').toString();
  }

  private static String cell(Listing.Overload overload, String backend, KernelNeeds needs) {
    Optional<Listing.Method> own = overload.kernelFor(backend);
    if (own.isPresent()) {
      return "<td class=\"mark yes\" title=\"%s\">kernel".formatted(place(own.get()));
    } else if (overload.composite()) {
      return "<td class=\"mark\" title=\"%s\">composite"
          .formatted(place(overload.kernels().get(0)));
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
    return isDerived ? "<td class=mark>derived" : "<td class=mark>";
  }

  private static String place(Listing.Method kernel) {
    return escape(kernel.name() + ", " + kernel.place());
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
