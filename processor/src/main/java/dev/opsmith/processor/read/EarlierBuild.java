package dev.opsmith.processor.read;

import dev.opsmith.annotation.Op;
import dev.opsmith.annotation.OpLibrary;
import dev.opsmith.annotation.Overload;
import dev.opsmith.declaration.OperatorDraft;
import dev.opsmith.listing.ListedBodies;
import dev.opsmith.listing.Listing;
import dev.opsmith.processor.model.Body;
import dev.opsmith.processor.model.Declaration;
import dev.opsmith.processor.model.JavaKind;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * The part of a library that this compilation does not have in source, as when an IDE compiles one
 * changed file.
 *
 * <p>A class file has lost its Javadoc, maybe its parameters' names, and on JDK 17 its
 * {@code @Nullable}s. So those come from the previous listing, and the class file only has to show
 * that it still declares the method.
 */
final class EarlierBuild {
  /** An operator of the previous listing, and its method in a class file. */
  record Survivor(Listing.Overload overload, ExecutableElement method) {
    Listing.Method entry() {
      return overload.kernels().get(0);
    }

    Kernel.Source source() {
      return new Kernel.Source(
          entry().source(), entry().line(), overload.javadoc(), overload.imports());
    }
  }

  private final Compilation compilation;
  private final List<Listing> listings;
  private final List<Survivor> survivors = new ArrayList<>();
  private final Set<String> filesInSource;
  private final Set<String> deleted;

  /**
   * Takes the files being compiled too, since a class may have been removed from one of them, and
   * the classes whose files are gone.
   */
  EarlierBuild(
      Compilation compilation,
      List<Listing> listings,
      Set<String> filesInSource,
      Set<String> deleted) {
    this.filesInSource = filesInSource;
    this.deleted = deleted;
    this.compilation = compilation;
    this.listings = listings;
    Map<String, Map<String, ExecutableElement>> methodsByOwner = new HashMap<>();
    for (Listing listing : listings) {
      for (Listing.Overload overload : listing.overloads()) {
        Listing.Method entry = overload.kernels().get(0);

        if (!isSuperseded(entry.owner(), entry.source())) {
          Schema schema = overload.schema();
          ExecutableElement method =
              methodsByOwner
                  .computeIfAbsent(entry.owner(), this::operatorsOf)
                  .get(schema.operatorName() + "." + schema.overloadName());
          if (method != null && method.getParameters().size() == entry.parameters().size()) {
            survivors.add(new Survivor(overload, method));
          }
        }
      }
    }
  }

  /** Whether the class file of a class from this source file no longer counts. */
  boolean isSuperseded(String type, String file) {
    return compilation.isCompiling(type) || filesInSource.contains(file) || deleted.contains(type);
  }

  List<Survivor> survivors() {
    return survivors;
  }

  /** Whether the previous build had this library, and all of its operators survive. */
  boolean isWhole(LibraryName name) {
    // The generated forms of a pointwise operator survive with the method that they come from.
    Set<String> owners =
        survivors.stream().map(survivor -> survivor.entry().owner()).collect(Collectors.toSet());
    return listings.stream()
        .anyMatch(
            listing ->
                LibraryName.of(listing).equals(name)
                    && listing.methods().stream()
                        .allMatch(entry -> owners.contains(entry.owner())));
  }

  /**
   * Whether an operator takes, returns or has its twins or its helper methods in a class that is
   * being compiled, or may get descriptions from a {@code package-info} that is.
   */
  boolean usesTypesInSource() {
    if (survivors.stream()
        .flatMap(
            each ->
                Stream.concat(
                    Stream.of(compilation.packageOf(each.method()) + LibraryName.PACKAGE_INFO),
                    each.overload().pointwise().uses().stream()))
        .anyMatch(compilation::isCompiling)) {
      return true;
    }
    return survivors.stream()
        .map(Survivor::method)
        .flatMap(
            method ->
                Stream.concat(
                    TypeReader.classesUsedBy(method).stream(),
                    Stream.ofNullable(PointwiseReader.vectorClass(method))))
        .anyMatch(type -> compilation.isCompiling(type.getQualifiedName().toString()));
  }

  /** The classes and packages, not in source, that still have the {@code @OpLibrary} they had. */
  List<Element> libraryDeclarations() {
    List<Element> found = new ArrayList<>();
    for (Listing listing : listings) {
      String name = listing.declaredOn();
      if (name.isEmpty() || compilation.isCompiling(name) || deleted.contains(name)) {
        continue;
      }
      Element element =
          name.endsWith(LibraryName.PACKAGE_INFO)
              ? compilation.findPackage(name.replace(LibraryName.PACKAGE_INFO, ""))
              : compilation.findType(name);
      if (element != null && Annotations.has(element, OpLibrary.class)) {
        found.add(element);
      }
    }
    return found;
  }

  /** The survivor's declaration, or null if its method no longer has the listed types. */
  @Nullable Declaration read(
      Survivor survivor, Kernels kernels, MethodRules rules, DeclarationReader reader) {
    ExecutableElement method = survivor.method();
    OperatorDraft draft = OperatorDraft.of(survivor.overload().schema());
    // The facade may have moved away from it.
    rules.checkCallable(method, method);
    ListedBodies listed = survivor.overload().pointwise();
    Body body = kernels.bodyOf(method, rules, listed.bodies().isEmpty() ? null : listed);
    List<Kernel.Parameter> parameters = new ArrayList<>();
    for (int i = 0; i < draft.parameters().size(); i++) {
      JavaType type =
          Kernels.isElement(body, i)
              ? JavaType.TENSOR
              : typeOf(method.getParameters().get(i).asType(), draft.parameters().get(i).type());
      if (type == null) {
        return null;
      }
      parameters.add(new Kernel.Parameter(survivor.entry().parameters().get(i), type));
    }
    JavaType result = TypeReader.read(method.getReturnType(), Nullness.NONE);
    TypeElement record = TypeReader.elementOf(method.getReturnType());
    if (result != null && record != null && result.kind() == JavaKind.RECORD) {
      // The record may be the very file that changed.
      draft =
          new OperatorDraft(
              draft.operator(),
              draft.overload(),
              draft.parameters(),
              reader.components(record, record));
    } else if (draft.results().size() == 1) {
      result =
          body instanceof Body.Pointwise
              ? JavaType.TENSOR
              : typeOf(method.getReturnType(), draft.results().get(0).type());
    }
    return result == null
        ? null
        : new Declaration(
            draft,
            kernels.of(method, rules, draft, body, parameters, result, survivor.source()),
            false);
  }

  private static @Nullable JavaType typeOf(TypeMirror mirror, Type listed) {
    JavaType type =
        TypeReader.read(mirror, new Nullness(listed.isOptional(), listed.isElementOptional()));
    if (type == null || type.kind() == JavaKind.RECORD || type.kind() == JavaKind.VOID) {
      return null;
    }
    return type.schemaType(listed.length().orElse(0)).equals(listed) ? type : null;
  }

  private Map<String, ExecutableElement> operatorsOf(String owner) {
    Map<String, ExecutableElement> methods = new HashMap<>();
    TypeElement type = compilation.findType(owner);
    for (ExecutableElement method :
        ElementFilter.methodsIn(type == null ? List.of() : type.getEnclosedElements())) {
      String operator = Annotations.text(method, Op.class);
      if (operator != null) {
        methods.put(
            operator
                + "."
                + Objects.requireNonNullElse(Annotations.text(method, Overload.class), ""),
            method);
      }
    }
    return methods;
  }
}
