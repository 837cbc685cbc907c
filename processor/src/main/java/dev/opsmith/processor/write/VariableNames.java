package dev.opsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.Extension;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.Operator;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Names variables and members so that they hide no class or package that generated code mentions.
 */
final class VariableNames {
  private static final Set<String> ALWAYS_MENTIONED =
      Set.of(
          "dev",
          "java",
          "Guard",
          "List",
          "MethodKind",
          "Vectors",
          "jdk",
          "DoubleVector",
          "FloatVector",
          "LongVector",
          "IntVector",
          "Scalar",
          "DType",
          "Layout",
          "MemoryFormat",
          "Device",
          "Long",
          "Integer",
          "Double",
          "Float",
          "Boolean");

  private final Set<String> taken = new HashSet<>(ALWAYS_MENTIONED);

  VariableNames(LibraryName library, Collection<Kernel> kernels) {
    reserve(library.facade());
    reserve(library.registry());
    reserve(library.loops());
    for (Kernel kernel : kernels) {
      reserve(kernel.owner());
      reserve(library.accessorIn(kernel.owner().packageName()));
      if (kernel.body() instanceof Body.Pointwise body && body.loop().vector() != null) {
        reserve(body.loop().vector());
      }
      kernel.parameters().forEach(parameter -> reserve(parameter.type().name()));
    }
  }

  VariableNames(Extension extension) {
    for (Extension.Member member : extension.members()) {
      reserve(member.owner());
      reserve(member.type());
      member.parameters().forEach(type -> reserve(type.name()));
    }
  }

  /** For code that mentions all of a library's kernels. */
  static VariableNames of(Library library) {
    return new VariableNames(
        library.name(), library.operators().stream().map(Operator::kernel).toList());
  }

  /** The names for the parameters of a kernel's stubs. */
  static List<String> of(LibraryName library, Kernel kernel) {
    VariableNames variables = new VariableNames(library, List.of(kernel));
    return kernel.parameters().stream().map(parameter -> variables.name(parameter.name())).toList();
  }

  String name(String wanted) {
    String name = wanted;
    while (!taken.add(name)) {
      name += "_";
    }
    return name;
  }

  private void reserve(TypeName type) {
    if (type instanceof ClassName name) {
      taken.add(name.simpleNames().get(0));
      taken.add(name.canonicalName().split("\\.", 2)[0]);
    }
  }
}
