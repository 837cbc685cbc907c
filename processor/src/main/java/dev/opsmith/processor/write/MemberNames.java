package dev.opsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.syntax.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The generated fields and nested classes that one file declares and another uses. None hides a
 * class of the user's, which in the unnamed package could not be qualified.
 */
final class MemberNames {
  private final Library library;
  private final String route;
  private final Map<String, ClassName> loops = new HashMap<>();
  private final Map<String, String> accessors = new HashMap<>();

  MemberNames(Library library) {
    this.library = library;
    VariableNames variables = VariableNames.of(library);
    this.route = variables.name("ROUTE");
    Set<String> files = new HashSet<>();
    for (Operator operator : library.operators()) {
      if (operator.kernel().body() instanceof Body.Pointwise body
          && !loops.containsKey(body.loop().name())) {
        String wanted = Names.pascalCase(body.loop().name().replace('.', '_') + "_loop");
        String name = variables.name(wanted);
        // The file system may ignore case.
        while (!files.add(name.toLowerCase(Locale.ROOT))) {
          name = variables.name(wanted);
        }
        loops.put(body.loop().name(), classFor(operator.kernel()).nestedClass(name));
      }
      if (operator.kernel().isHidden()) {
        accessors.computeIfAbsent(
            operator.kernel().link(), link -> variables.name(operator.kernel().method()));
      }
    }
  }

  LibraryName library() {
    return library.name();
  }

  boolean isFused(Operator operator) {
    return library.isFused(operator);
  }

  /** The registry's field that leads into the dispatcher. */
  String route() {
    return route;
  }

  /** Returns the top-level class for the code that is generated around a kernel. */
  ClassName classFor(Kernel kernel) {
    return kernel.isHidden()
        ? library.name().accessorIn(kernel.owner().packageName())
        : library.name().loops();
  }

  /** Returns the name of the method that calls a hidden kernel for the facade. */
  String accessor(Kernel kernel) {
    return Objects.requireNonNull(accessors.get(kernel.link()));
  }

  StubLinks links(Kernel kernel) {
    return new StubLinks(library, kernel.references());
  }

  ClassName loop(Body.Loop loop) {
    return Objects.requireNonNull(loops.get(loop.name()));
  }

  /** The static method that runs a kernel on whole tensors: the user's, or a generated one. */
  CodeBlock entryPoint(Kernel kernel) {
    return kernel.body() instanceof Body.Pointwise body
        ? CodeBlock.of("$T.$L", loop(body.loop()), methodName(body.form()))
        : kernel.isHidden()
            ? CodeBlock.of("$T.$L", classFor(kernel), accessor(kernel))
            : CodeBlock.of("$T.$L", kernel.owner(), kernel.method());
  }

  static String methodName(Body.Form form) {
    return switch (form) {
      case FUNCTIONAL -> "functional";
      case OUT -> "out";
      case IN_PLACE -> "inPlace";
    };
  }
}
