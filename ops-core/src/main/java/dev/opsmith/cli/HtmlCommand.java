package dev.opsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opsmith.listing.Listing;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "html", description = "Writes the operator reference as one searchable page.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class HtmlCommand implements Callable<Integer> {
  @Option(names = "--out", required = true, paramLabel = "FILE", description = "The page to write.")
  Path out;

  @Option(
      names = "--namespace",
      paramLabel = "NAME",
      description = "Show only this namespace. May be repeated.")
  List<String> namespaces = new ArrayList<>();

  @Option(
      names = "--sources",
      paramLabel = "DIR_OR_URL",
      description =
          "A root of Java sources to link the kernels to, such as src/main/java or its address in a repository browser. May be repeated. By default, those of the projects that built the libraries.")
  List<String> sources = new ArrayList<>();

  @Mixin Libraries libraries;

  @Override
  public Integer call() throws BadInputException {
    Catalog catalog = libraries.catalog();
    String table =
        new ReferenceTable(catalog, SourceLinks.of(sources, libraries.paths, out))
            .html(chosen(catalog));
    try (InputStream template =
        Objects.requireNonNull(HtmlCommand.class.getResourceAsStream("page.html"))) {
      Path folder = out.toAbsolutePath().getParent();
      for (Path library : libraries.paths) {
        if (Files.isRegularFile(out) && Files.isSameFile(library, out)) {
          throw new BadInputException(
              "the page would overwrite " + library + "; choose another --out");
        }
      }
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
}
