package dev.opsmith.processor.read;

import com.palantir.javapoet.ClassName;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.Section;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * What is being compiled from source, in all rounds so far. It is kept by name, because an element
 * is only good for its own round, and sorted, so that the order of the files does not matter.
 */
public final class Compilation {
  private final ProcessingEnvironment environment;
  private final SortedSet<String> types = new TreeSet<>();
  private final SortedSet<String> packages = new TreeSet<>();
  private String moduleName = "";
  private boolean hasModuleInfo;

  public Compilation(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  public void add(Set<? extends Element> roots, Section section) {
    for (Element root : roots) {
      if (root instanceof TypeElement type && section.contains(packageOf(type))) {
        types.add(type.getQualifiedName().toString());
      } else if (root instanceof PackageElement pkg && section.contains(packageOf(pkg))) {
        packages.add(pkg.getQualifiedName().toString());
      }
      hasModuleInfo |= root instanceof ModuleElement;
      ModuleElement module = elements().getModuleOf(root);
      if (module != null && !module.isUnnamed()) {
        moduleName = module.getQualifiedName().toString();
      }
    }
  }

  /**
   * Whether the class of this canonical name, or one around it, is compiled from source. A {@code
   * package-info} counts as a class.
   */
  public boolean isCompiling(String type) {
    if (type.endsWith(LibraryName.PACKAGE_INFO)) {
      return packages.contains(type.replace(LibraryName.PACKAGE_INFO, ""));
    }
    int dot = type.lastIndexOf('.');
    return types.contains(type) || (dot > 0 && isCompiling(type.substring(0, dot)));
  }

  public boolean isModular() {
    return !moduleName.isEmpty();
  }

  /** Whether the compiler can find a class of this name, in source or not. */
  public boolean sees(String type) {
    return findType(type) != null;
  }

  public boolean hasModuleInfo() {
    return hasModuleInfo;
  }

  ProcessingEnvironment environment() {
    return environment;
  }

  Elements elements() {
    return environment.getElementUtils();
  }

  /** The named module that is being compiled. */
  @Nullable ModuleElement module() {
    return moduleName.isEmpty() ? null : elements().getModuleElement(moduleName);
  }

  /** The classes in source, nested ones included. */
  List<TypeElement> types() {
    List<TypeElement> all = new ArrayList<>();
    topLevelTypes().forEach(type -> addWithNested(type, all));
    return all;
  }

  List<TypeElement> topLevelTypes() {
    return types.stream().flatMap(name -> Stream.ofNullable(findType(name))).toList();
  }

  List<PackageElement> packages() {
    return packages.stream().flatMap(name -> Stream.ofNullable(findPackage(name))).toList();
  }

  /** A class as this compilation sees it, from source or not. */
  @Nullable TypeElement findType(String name) {
    ModuleElement module = module();
    return module == null
        ? elements().getTypeElement(name)
        : elements().getTypeElement(module, name);
  }

  /** An annotation on a class of any module, exported or not. */
  Optional<AnnotationMirror> annotationOn(String type, ClassName annotation) {
    return elements().getAllTypeElements(type).stream()
        .flatMap(each -> Stream.ofNullable(Annotations.find(each, annotation.canonicalName())))
        .findFirst();
  }

  /** Returns the bytes of a file. A package in a module is written as {@code module/package}. */
  Optional<byte[]> resource(StandardLocation location, String pkg, String file) {
    try (InputStream in =
        environment.getFiler().getResource(location, pkg, file).openInputStream()) {
      return Optional.of(in.readAllBytes());
    } catch (IOException | RuntimeException notThere) {
      // javac throws a NullPointerException for a module that is not at this location.
      return Optional.empty();
    }
  }

  @Nullable PackageElement findPackage(String name) {
    ModuleElement module = module();
    return module == null
        ? elements().getPackageElement(name)
        : elements().getPackageElement(module, name);
  }

  String packageOf(Element element) {
    return elements().getPackageOf(element).getQualifiedName().toString();
  }

  /** Returns whether code in any package can name a class or a member. */
  static boolean isPublic(Element element) {
    return element instanceof PackageElement pkg
        ? !pkg.isUnnamed()
        : element.getModifiers().contains(Modifier.PUBLIC)
            && isPublic(Objects.requireNonNull(element.getEnclosingElement()));
  }

  static TypeElement ownerOf(ExecutableElement method) {
    return (TypeElement) Objects.requireNonNull(method.getEnclosingElement());
  }

  static void addWithNested(TypeElement type, List<TypeElement> all) {
    all.add(type);
    for (TypeElement nested : ElementFilter.typesIn(type.getEnclosedElements())) {
      addWithNested(nested, all);
    }
  }
}
