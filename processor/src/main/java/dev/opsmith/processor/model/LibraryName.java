package dev.opsmith.processor.model;

import com.palantir.javapoet.ClassName;
import dev.opsmith.listing.Listing;
import dev.opsmith.listing.ListingFiles;

/**
 * A library's namespace and the names of its generated classes.
 *
 * @param part empty for the owner of the namespace
 * @param declaredOn the class that has the {@code @OpLibrary}, or {@code <package>.package-info},
 *     or nothing if the names follow from the package
 */
public record LibraryName(String namespace, String part, ClassName facade, String declaredOn) {
  public static final String PACKAGE_INFO = ".package-info";
  public static final String ACCESSOR_SUFFIX = "_Kernels";

  public static LibraryName of(Listing listing) {
    return new LibraryName(
        listing.namespace(), listing.part(), topLevelClass(listing.facade()), listing.declaredOn());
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

  /** Returns the class through which the facade calls the package-private kernels of a package. */
  public ClassName accessorIn(String packageName) {
    return ClassName.get(packageName, facade.simpleName() + ACCESSOR_SUFFIX);
  }

  /** Returns the class that is generated first, so that the compiler runs another round. */
  public ClassName marker() {
    return facade.peerClass(facade.simpleName() + "_Marker");
  }

  /** Returns the namespace, or {@code acme.image} for a part. No two libraries may share this. */
  public String id() {
    return Listing.idOf(namespace, part);
  }

  public ClassName metadata() {
    return metadataOf(id());
  }

  /**
   * Returns the class that claims a library's id. Modules cannot share a package, so each has its
   * own.
   */
  public static ClassName metadataOf(String id) {
    return ClassName.get("opsmith.namespaces.ns_" + id.replace(".", ".part_"), "Metadata");
  }

  /** Returns the class that tells later compilations a library's schemas. */
  public static ClassName schemasOf(String id) {
    return metadataOf(id).peerClass("Schemas");
  }

  public String resourceFolder() {
    return ListingFiles.FOLDER + id();
  }

  /** Whether this is the library whose operators are also methods of Tensor. */
  public boolean isBuiltIn() {
    return namespace.equals("aten")
        && facade.packageName().equals(RuntimeClasses.TENSOR.packageName());
  }
}
