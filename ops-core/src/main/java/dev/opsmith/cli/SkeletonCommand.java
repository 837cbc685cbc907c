package dev.opsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opsmith.cli.skeleton.BackendSkeleton;
import dev.opsmith.cli.skeleton.Skeleton;
import dev.opsmith.declaration.Finding;
import dev.opsmith.declaration.NameRules;
import dev.opsmith.declaration.StubNames;
import dev.opsmith.listing.Listing;
import dev.opsmith.syntax.Names;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "skeleton",
    sortOptions = false,
    description = {
      "Turns one namespace's schemas into annotated methods that await a body.",
      "A schema that cannot be expressed is named, with the reason; the rest are written, and the exit status is 1."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SkeletonCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "SCHEMAS",
      arity = "0..1",
      description = "A file with one schema a line.")
  @Nullable Path schemas;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description =
          "Write @Kernel methods for this backend: for SCHEMAS, or else for all that it lacks.")
  @Nullable String backend;

  @Mixin Libraries libraries;

  @Option(
      names = "--package",
      required = true,
      paramLabel = "P",
      description = "The Java package to write.")
  String packageName;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The source root to write into.")
  Path out;

  @Option(
      names = "--namespace",
      paramLabel = "NAME",
      description = "The library's namespace, if not the one in the file.")
  @Nullable String namespace;

  @Option(names = "--force", description = "Replace files that exist and differ.")
  boolean force;

  @Override
  public Integer call() throws BadInputException {
    checkPackage();
    if (backend != null) {
      return writeKernels(backend);
    }
    if (schemas == null) {
      throw new BadInputException("give a file of SCHEMAS, or --backend");
    }
    return writeLibrary(schemas);
  }

  private int writeKernels(String name) throws BadInputException {
    Catalog catalog = libraries.catalog();
    String type = catalog.backend(name, spec.commandLine().getErr());
    List<Listing.Overload> wanted = schemas == null ? catalog.missing(type) : new ArrayList<>();
    for (SchemaFile.Line line :
        schemas == null ? List.<SchemaFile.Line>of() : SchemaFile.read(schemas)) {
      wanted.add(catalog.overload(line.schema().name()));
    }
    Path folder = out.resolve(packageName.replace('.', '/'));
    write(folder, BackendSkeleton.files(packageName, type, wanted));
    spec.commandLine().getOut().println("Wrote " + wanted.size() + " kernels to " + folder);
    return 0;
  }

  private int writeLibrary(Path schemas) throws BadInputException {
    List<SchemaFile.Line> lines = SchemaFile.read(schemas);
    String library = namespaceOf(schemas, lines);
    Skeleton skeleton = new Skeleton(packageName, library);
    List<String> refusals = new ArrayList<>();
    for (SchemaFile.Line line : lines) {
      skeleton
          .add(line.schema())
          .ifPresent(
              reason ->
                  refusals.add(
                      "%s:%s: cannot express %s: %s"
                          .formatted(schemas, line.number(), line.schema().name(), reason)));
    }
    Path folder = out.resolve(packageName.replace('.', '/'));
    write(folder, skeleton.files());

    PrintWriter err = spec.commandLine().getErr();
    refusals.forEach(err::println);
    if (library.equals("aten")) {
      err.println(
          "The namespace aten belongs to opsmith-core, so this compiles only there; see --namespace.");
    }
    spec.commandLine()
        .getOut()
        .println(
            "Wrote %s of %s schemas to %s"
                .formatted(lines.size() - refusals.size(), lines.size(), folder));
    return refusals.isEmpty() ? 0 : Main.FINDING;
  }

  private void checkPackage() throws BadInputException {
    for (String segment : packageName.split("\\.", -1)) {
      if (!Names.isWellFormed(segment.replace('$', '_')) || StubNames.isJavaKeyword(segment)) {
        throw new BadInputException("--package " + packageName + " is not a Java package name");
      }
    }
  }

  private String namespaceOf(Path schemas, List<SchemaFile.Line> lines) throws BadInputException {
    if (lines.isEmpty()) {
      throw new BadInputException(schemas + " has no schemas");
    }
    String first = lines.get(0).schema().namespace();
    for (SchemaFile.Line line : lines) {
      if (!line.schema().namespace().equals(first)) {
        throw new BadInputException(
            "%s:%s: the namespace is \"%s\" here and \"%s\" before; a library has one, so give each a file of its own"
                .formatted(schemas, line.number(), line.schema().namespace(), first));
      }
    }
    String name = namespace != null ? namespace : first;
    Optional<Finding> fault = NameRules.checkNamespace(name);
    if (fault.isPresent()) {
      throw new BadInputException(
          name.isEmpty()
              ? schemas + " names no namespace; give one with --namespace"
              : fault.get().message());
    }
    return name;
  }

  /** Looks at every file before it writes any: someone may have given the methods bodies. */
  private void write(Path folder, Map<String, String> files) throws BadInputException {
    try {
      for (Map.Entry<String, String> file : files.entrySet()) {
        Path path = folder.resolve(file.getKey());
        if (!force
            && Files.exists(path)
            && !Arrays.equals(Files.readAllBytes(path), file.getValue().getBytes(UTF_8))) {
          throw new BadInputException(
              path + " exists and differs, so nothing was written; use another --out, or --force");
        }
      }
      Files.createDirectories(folder);
      for (Map.Entry<String, String> file : files.entrySet()) {
        Files.writeString(folder.resolve(file.getKey()), file.getValue());
      }
    } catch (IOException e) {
      throw new BadInputException("write to", folder, e);
    }
  }
}
