package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.annotation.Derivative;
import dev.opsmith.annotation.Intercept;
import dev.opsmith.annotation.ReplacedBy;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Extension;
import dev.opsmith.processor.model.ExtensionEntry;
import dev.opsmith.processor.model.RuntimeClasses;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Reads the kernels, formulas, patterns, interceptors and backends of classes in source. */
public final class ExtensionReader {
  private static final List<Class<? extends Annotation>> ANNOTATIONS =
      List.of(
          dev.opsmith.annotation.Kernel.class, Derivative.class, Intercept.class, ReplacedBy.class);

  private final Compilation compilation;
  private final Reporter reporter;
  private final Sources sources;
  private final KnownOperators targets;
  private final List<ExtensionEntry> known;
  private final Predicate<String> isOwnProvider;
  private final Map<String, List<ExtensionEntry>> upstream = new HashMap<>();

  /**
   * Takes this compilation's contributions so far, which it adds to, and a test for the providers
   * that earlier builds of it left, which are no other library's.
   */
  public ExtensionReader(
      Compilation compilation,
      Reporter reporter,
      KnownOperators targets,
      List<ExtensionEntry> known,
      Predicate<String> isOwnProvider) {
    this.compilation = compilation;
    this.reporter = reporter;
    this.sources = Sources.of(compilation);
    this.targets = targets;
    this.known = known;
    this.isOwnProvider = isOwnProvider;
  }

  /** The top-level classes in source that contribute anything. */
  public static List<ClassName> contributors(Compilation compilation) {
    return compilation.types().stream()
        .filter(
            type ->
                isOwnBackend(type)
                    || ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                        .anyMatch(ExtensionReader::contributes))
        .map(type -> ClassName.get(type).topLevelClassName())
        .distinct()
        .toList();
  }

  /** What a provider that has been compiled contributes; nothing if it cannot be found. */
  public static List<ExtensionEntry> contributionsOf(Compilation compilation, String provider) {
    return compilation.annotationOn(provider, RuntimeClasses.CONTRIBUTIONS).stream()
        .flatMap(mirror -> Annotations.texts(mirror, "value").stream())
        .map(ExtensionEntry::decode)
        .toList();
  }

  static boolean contributes(ExecutableElement method) {
    return ANNOTATIONS.stream().anyMatch(annotation -> Annotations.has(method, annotation));
  }

  public Extension read(ClassName topLevel) {
    List<Extension.Member> members = new ArrayList<>();
    List<TypeElement> types = new ArrayList<>();
    Compilation.addWithNested(
        Objects.requireNonNull(compilation.findType(topLevel.canonicalName())), types);
    Set<TypeElement> backends =
        new LinkedHashSet<>(types.stream().filter(ExtensionReader::isOwnBackend).toList());
    for (TypeElement type : types) {
      ClassInterceptors interceptors = new ClassInterceptors(type, targets);
      for (ExecutableElement element : ElementFilter.methodsIn(type.getEnclosedElements())) {
        for (Class<? extends Annotation> annotation :
            ANNOTATIONS.stream().filter(each -> Annotations.has(element, each)).toList()) {
          ExtensionMethod method =
              new ExtensionMethod(compilation, sources, reporter, element, annotation);
          Stream<Extension.Member> found =
              annotation == Intercept.class
                  ? interceptors.read(method).stream()
                  : annotation == Derivative.class
                      ? DerivativeFormulas.read(method, targets).stream()
                      : annotation == ReplacedBy.class
                          ? Patterns.read(method, targets).stream()
                          : BackendKernels.read(method, targets).stream();
          found.filter(each -> isFirst(each, method)).forEach(members::add);
        }
      }
    }
    // A backend that was compiled without the processor is registered with its kernels.
    members.stream()
        .filter(
            each ->
                each.contribution().kind() == ExtensionEntry.Kind.KERNEL
                    && !each.type().equals(RuntimeClasses.CPU))
        .flatMap(each -> Stream.ofNullable(compilation.findType(each.type().canonicalName())))
        .forEach(backends::add);
    backends.stream()
        .filter(each -> canConstruct(each, topLevel.packageName()))
        .forEach(each -> members.add(backend(each)));
    return new Extension(ExtensionEntry.providerOf(topLevel), List.copyOf(members));
  }

  private boolean isFirst(Extension.Member member, ExtensionMethod method) {
    ExtensionEntry own = member.contribution();
    if (own.kind() == ExtensionEntry.Kind.INTERCEPTOR
        || own.kind() == ExtensionEntry.Kind.PATTERN) {
      return true;
    }
    Optional<ExtensionEntry> earlier =
        Stream.concat(known.stream(), upstream(member))
            .filter(
                each ->
                    each.kind() == own.kind()
                        && each.operator().equals(own.operator())
                        && each.subject().equals(own.subject()))
            .findFirst();
    if (earlier.isEmpty()) {
      known.add(own);
    } else if (own.kind() == ExtensionEntry.Kind.KERNEL) {
      method.report(
          "value",
          ProblemKind.DUPLICATE_KERNEL,
          own.operator(),
          member.type().simpleName(),
          earlier.get().place());
    } else {
      method.report(
          "wrt",
          ProblemKind.DUPLICATE_DERIVATIVE,
          own.subject(),
          own.operator(),
          earlier.get().place());
    }
    return earlier.isEmpty();
  }

  /** What the operator's library and the backend's have. Nothing else can be found by name. */
  private Stream<ExtensionEntry> upstream(Extension.Member member) {
    Set<String> providers =
        new TreeSet<>(targets.providersBeside(member.contribution().operator()));
    String ofBackend = ExtensionEntry.providerOf(member.type()).canonicalName();
    if (member.contribution().kind() == ExtensionEntry.Kind.KERNEL
        && !isOwnProvider.test(ofBackend)) {
      compilation
          .annotationOn(ofBackend, RuntimeClasses.CONTRIBUTIONS)
          .ifPresent(mirror -> providers.addAll(Annotations.texts(mirror, "beside")));
    }
    return providers.stream()
        .filter(isOwnProvider.negate())
        .flatMap(
            provider ->
                upstream
                    .computeIfAbsent(provider, key -> contributionsOf(compilation, key))
                    .stream())
        .map(each -> each.renamed(targets::currentName));
  }

  private Extension.Member backend(TypeElement type) {
    ClassName name = ClassName.get(type);
    String file = sources.fileOf(type);
    Set<String> lints =
        new TreeSet<>(file.equals(Sources.usualFile(name)) ? Set.of() : Set.of("auxiliaryclass"));
    Annotations.addDeprecations(compilation.elements(), type, lints);
    return new Extension.Member(
        new ExtensionEntry(
            ExtensionEntry.Kind.BACKEND, "", name.canonicalName(), "", file, 0, false),
        name,
        "",
        name,
        List.of(),
        List.of(),
        false,
        lints);
  }

  /** Any other backend becomes known when it first makes a storage. */
  private boolean canConstruct(TypeElement type, String fromPackage) {
    boolean isLocal = compilation.packageOf(type).equals(fromPackage);
    Predicate<Element> isReachable =
        part ->
            isLocal
                ? !part.getModifiers().contains(Modifier.PRIVATE)
                : part.getModifiers().contains(Modifier.PUBLIC);
    for (Element part = type;
        part instanceof TypeElement around;
        part = part.getEnclosingElement()) {
      if (!isReachable.test(part)
          || (around.getNestingKind().isNested()
              && !part.getModifiers().contains(Modifier.STATIC))) {
        return false;
      }
    }
    return type.getTypeParameters().isEmpty()
        && ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
            .anyMatch(
                each ->
                    each.getParameters().isEmpty()
                        && each.getThrownTypes().isEmpty()
                        && isReachable.test(each));
  }

  /** The core's own need no provider in its public package. */
  private static boolean isOwnBackend(TypeElement type) {
    return BackendKernels.isBackend(type)
        && !Set.of(RuntimeClasses.CPU, RuntimeClasses.SPARSE_CPU).contains(ClassName.get(type));
  }
}
