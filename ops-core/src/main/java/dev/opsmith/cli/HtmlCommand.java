package dev.opsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opsmith.listing.Listing;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
    backends.forEach(
        each ->
            table
                .append("<th class=mark title=\"")
                .append(escape(each))
                .append("\">")
                .append(escape(Catalog.simpleName(each))));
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
    StringBuilder row =
        new StringBuilder("<tr data-flags=\"" + String.join(" ", Catalog.flags(overload)) + "\">");
    row.append("<td><code><b>")
        .append(escape(overload.name()))
        .append("</b>")
        .append(escape(signature))
        .append("</code> <p>")
        .append(escape(overload.summary()))
        .append("</p>");
    row.append(overload.differentiable() ? "<td class=\"mark yes\">yes" : "<td class=mark>");
    for (String backend : backends) {
      String served = Catalog.hasKernel(overload, backend) ? backend : Catalog.COMPOSITE;
      row.append(
          overload.kernels().stream()
              .filter(kernel -> kernel.backend().equals(served))
              .findFirst()
              .map(
                  kernel ->
                      "<td class=\"mark"
                          + (served.equals(backend) ? " yes" : "")
                          + "\" title=\""
                          + escape(
                              kernel.method()
                                  + ", "
                                  + Catalog.place(kernel.source(), kernel.line()))
                          + "\">"
                          + (served.equals(backend) ? "kernel" : "composite"))
              .orElse("<td class=mark>"));
    }
    return row.append('\n').toString();
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
