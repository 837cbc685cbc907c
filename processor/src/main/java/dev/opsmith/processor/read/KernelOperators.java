package dev.opsmith.processor.read;

import dev.opsmith.annotation.Composite;
import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.OpLibrary;
import dev.opsmith.annotation.Overload;
import dev.opsmith.annotation.Pointwise;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.declaration.StubNames;
import dev.opsmith.processor.model.ExtensionEntry;
import dev.opsmith.processor.model.KnownOperator;
import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.RuntimeClasses;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Leads from a kernel's method to its operator, and to the stub that is to be called instead. */
public final class KernelOperators {
  private final Compilation compilation;
  private final KnownOperators targets;
  private final Map<String, String> ownByMethod = new HashMap<>();
  private final Set<String> extended = new HashSet<>();

  /** Takes this compilation's library if it has one, and its kernels and formulas. */
  public KernelOperators(
      Compilation compilation,
      KnownOperators targets,
      @Nullable Library library,
      List<ExtensionEntry> contributions) {
    this.compilation = compilation;
    this.targets = targets;
    if (library != null) {
      library.operators().stream()
          .filter(each -> !each.isDerived())
          .forEach(each -> ownByMethod.put(each.kernel().link(), each.schema().name()));
    }
    // A fused kernel gives what the body gives, so passing it by changes no result.
    contributions.stream()
        .filter(each -> !each.isKernel(each.operator(), RuntimeClasses.CPU))
        .forEach(each -> extended.add(each.operator()));
  }

  /** A pointwise body works on numbers, so calling it passes nothing by. */
  static boolean isKernel(ExecutableElement method) {
    return isAccessor(method)
        || Annotations.has(method, dev.opsmith.annotation.Kernel.class)
        || (Annotations.has(method, Op.class) && !Annotations.has(method, Pointwise.class));
  }

  /** Returns whether this is the generated way from a facade to a package-private kernel. */
  private static boolean isAccessor(ExecutableElement method) {
    TypeElement owner = Compilation.ownerOf(method);
    return owner.getSimpleName().toString().endsWith(LibraryName.ACCESSOR_SUFFIX)
        && Annotations.find(owner, RuntimeClasses.GENERATED.canonicalName()) != null;
  }

  /** Such a kernel only checks and allocates, and other kernels are meant to call it for that. */
  private static boolean isMetaKernel(ExecutableElement method) {
    AnnotationMirror kernel =
        Annotations.find(method, dev.opsmith.annotation.Kernel.class.getName());
    AnnotationValue backend = kernel == null ? null : Annotations.value(kernel, "backend");
    return backend != null
        && backend.getValue().toString().equals(RuntimeClasses.META.canonicalName());
  }

  /** Returns nothing if a direct call of this method does all that a call of its stub would. */
  Optional<String> warningFor(ExecutableElement method) {
    if (!isKernel(method) || isMetaKernel(method)) {
      return Optional.empty();
    }
    String name = Compilation.ownerOf(method).getSimpleName() + "." + method.getSimpleName();
    if (isAccessor(method)) {
      String facade = name.substring(0, name.lastIndexOf(LibraryName.ACCESSOR_SUFFIX + "."));
      return Optional.of(
          ProblemKind.DIRECT_KERNEL_CALL.message(name, "an operator", "its stub in " + facade));
    }
    KnownOperator operator = operatorOf(method);
    if (Annotations.has(method, Composite.class)
        && (operator == null || !extended.contains(operator.name()))) {
      return Optional.empty();
    }
    return Optional.of(
        operator == null
            ? ProblemKind.DIRECT_KERNEL_CALL.message(
                name,
                "the operator " + Annotations.text(method, Op.class),
                "its stub in its library's facade")
            : ProblemKind.DIRECT_KERNEL_CALL.message(name, operator.name(), callOf(operator)));
  }

  private @Nullable KnownOperator operatorOf(ExecutableElement method) {
    String named =
        Objects.requireNonNullElse(
            Annotations.text(method, dev.opsmith.annotation.Kernel.class), "");
    String own = ownByMethod.getOrDefault(References.linkTo(method), named);
    if (!own.isEmpty()) {
      return targets.find(own);
    }
    String overload = Annotations.text(method, Overload.class);
    String name =
        "::" + Annotations.text(method, Op.class) + (overload == null ? "" : "." + overload);
    return likelyNamespaces(compilation.packageOf(method))
        .flatMap(namespace -> Stream.ofNullable(targets.find(namespace + name)))
        .findFirst()
        .orElse(null);
  }

  /** A class file does not say which library it is of, but as a rule a package around it does. */
  private Stream<String> likelyNamespaces(String packageName) {
    PackageElement pkg = compilation.findPackage(packageName);
    Stream<String> declared =
        pkg == null
            ? Stream.empty()
            : Stream.<Element>concat(Stream.of(pkg), pkg.getEnclosedElements().stream())
                .flatMap(each -> Stream.ofNullable(Annotations.text(each, OpLibrary.class)));
    int dot = packageName.lastIndexOf('.');
    return Stream.of(
            declared,
            Stream.of(packageName.substring(dot + 1)),
            dot < 0 ? Stream.<String>empty() : likelyNamespaces(packageName.substring(0, dot)))
        .flatMap(each -> each);
  }

  private String callOf(KnownOperator operator) {
    String facade = operator.facade().replaceFirst(".*\\.", "");
    if (!operator.stub().isEmpty()) {
      return facade + "." + operator.stub().replaceFirst("\\(.*", "");
    }
    return StubNames.internal(operator.schema())
        .filter(name -> targets.isOwn(operator.name()))
        .map(name -> facade + "." + StubNames.INTERNAL_CLASS + "." + name)
        .orElse("Operators.get(\"" + operator.name() + "\").call");
  }
}
