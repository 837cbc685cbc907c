package dev.opsmith.processor.check;

import dev.opsmith.declaration.Finding;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.declaration.QualifiedName;
import dev.opsmith.processor.model.Declaration;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.Problem;
import dev.opsmith.syntax.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A name belongs to one overload, counting old names, and the other libraries in sight. */
final class SharedNames {
  private static final String BUILT_IN = "aten";

  private final LibraryName library;
  private final Function<String, Optional<String>> otherLibraries;
  private final Map<String, String> places = new HashMap<>();
  private final List<Problem> problems = new ArrayList<>();

  private SharedNames(LibraryName library, Function<String, Optional<String>> otherLibraries) {
    this.library = library;
    this.otherLibraries = otherLibraries;
  }

  /** Takes a function that says where another library has a name, if one has. */
  static List<Problem> check(
      LibraryName library,
      List<Declaration> declarations,
      Function<String, Optional<String>> otherLibraries) {
    SharedNames names = new SharedNames(library, otherLibraries);
    declarations.forEach(names::claimName);
    for (Declaration declaration : declarations) {
      declaration
          .kernel()
          .lifecycle()
          .formerNames()
          .forEach(name -> names.claimFormerName(declaration, name));
    }
    return names.problems;
  }

  /** {@link DuplicateOverloads} compares these among themselves, and has better advice for that. */
  private void claimName(Declaration declaration) {
    String name = nameOf(declaration);
    String here = declaration.kernel().place();
    places.putIfAbsent(name, here);
    otherLibraries
        .apply(name)
        .ifPresent(
            first ->
                add(
                    declaration,
                    ProblemKind.DUPLICATE_OVERLOAD,
                    Finding.Part.OVERLOAD_NAME,
                    name,
                    here,
                    first,
                    "That holds across the parts of a namespace. Give this one another @Overload."));
  }

  private void claimFormerName(Declaration declaration, String name) {
    String fault = fault(declaration, name);
    if (fault != null) {
      add(declaration, ProblemKind.INVALID_FORMER_NAME, Finding.Part.FORMER_NAME, name, fault);
      return;
    }
    String here = "an old name of " + nameOf(declaration) + ", " + declaration.kernel().place();
    Optional.ofNullable(places.putIfAbsent(name, here))
        .or(() -> otherLibraries.apply(name))
        .ifPresent(
            first ->
                add(
                    declaration,
                    ProblemKind.DUPLICATE_OVERLOAD,
                    Finding.Part.FORMER_NAME,
                    name,
                    here,
                    first,
                    "An old name counts too, because saved programs still hold it."));
  }

  private @Nullable String fault(Declaration declaration, String name) {
    if (QualifiedName.parse(name).isEmpty()) {
      return "write a qualified name, such as " + library.namespace() + "::shift.Scalar";
    } else if (name.equals(nameOf(declaration))) {
      return "that is its name now";
    }
    return Names.namespaceOf(name).equals(BUILT_IN) && !library.isBuiltIn()
        ? "the names in aten are PyTorch's, and a later release may declare any of them"
        : null;
  }

  private String nameOf(Declaration declaration) {
    return library.namespace() + "::" + declaration.draft().name();
  }

  private void add(
      Declaration declaration, ProblemKind kind, Finding.Part part, Object... details) {
    problems.add(new Problem(declaration, Finding.of(kind, part, 0, details)));
  }
}
