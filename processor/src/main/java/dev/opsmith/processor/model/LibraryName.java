package dev.opsmith.processor.model;

import com.palantir.javapoet.ClassName;
import dev.opsmith.listing.Listing;

/**
 * A library's namespace and the names of its generated classes.
 *
 * @param declaredOn the class that has the {@code @OpLibrary}, or {@code <package>.package-info},
 *     or nothing if the names follow from the package
 */
public record LibraryName(String namespace, ClassName facade, String declaredOn) {
  public static final String PACKAGE_INFO = ".package-info";

  public static LibraryName of(Listing listing) {
    return new LibraryName(
        listing.namespace(), topLevelClass(listing.facade()), listing.declaredOn());
  }

  public static ClassName topLevelClass(String name) {
    int dot = name.lastIndexOf('.');
    return ClassName.get(name.substring(0, Math.max(dot, 0)), name.substring(dot + 1));
  }

  public ClassName registry() {
    return facade.peerClass(facade.simpleName() + "Library");
  }

  /** The class with the kernels of the pointwise operators. */
  public ClassName loops() {
    return facade.peerClass(facade.simpleName() + "Pointwise");
  }

  /** Two modules cannot share a package, so each namespace has its own. */
  public ClassName metadata() {
    return ClassName.get("opsmith.namespaces.ns_" + namespace, "Metadata");
  }

  /**
   * The class that tells later compilations the schemas, which are known a round after the name.
   */
  public static ClassName schemasOf(String namespace) {
    return ClassName.get("opsmith.namespaces.ns_" + namespace, "Schemas");
  }

  public String resourceFolder() {
    return "META-INF/opsmith/" + namespace;
  }

  /** Whether this is the library whose operators are also methods of Tensor. */
  public boolean isBuiltIn() {
    return namespace.equals("aten")
        && facade.packageName().equals(RuntimeClasses.TENSOR.packageName());
  }
}
