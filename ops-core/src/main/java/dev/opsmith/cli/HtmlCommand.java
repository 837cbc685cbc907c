package dev.opsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opsmith.listing.Listing;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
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
    catalog.overloads().forEach(each -> table.append(row(each, backends)));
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

  private static String row(Listing.Overload overload, List<String> backends) {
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
    row.append(overload.differentiable() ? "<td class=\"mark yes\">yes" : "<td class=mark>");
    for (String backend : backends) {
      String served = Catalog.hasKernel(overload, backend) ? backend : Catalog.COMPOSITE;
      row.append(
          overload.kernels().stream()
              .filter(kernel -> kernel.subject().equals(served))
              .findFirst()
              .map(kernel -> cell(kernel, served.equals(backend)))
              .orElse("<td class=mark>"));
    }
    return row.append('\n').toString();
  }

  private static String cell(Listing.Method kernel, boolean isOwn) {
    String cell =
        isOwn
            ? "<td class=\"mark yes\" title=\"%s\">kernel"
            : "<td class=\"mark\" title=\"%s\">composite";
    return cell.formatted(escape(kernel.name() + ", " + kernel.place()));
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
