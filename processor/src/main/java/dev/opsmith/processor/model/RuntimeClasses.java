package dev.opsmith.processor.model;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;

/** The run time's classes. It is built by the processor, which can therefore only name them. */
public final class RuntimeClasses {
  public static final ClassName TENSOR = type("Tensor");
  public static final ClassName TENSOR_METHODS = type("TensorMethods");
  public static final ClassName SCALAR = type("Scalar");
  public static final ClassName DEVICE = type("Device");
  public static final ClassName CPU = type("Cpu");
  public static final ClassName META = type("Meta");

  public static final ClassName SPARSE_CPU = type("SparseCpu");
  public static final ClassName CALL = type("Call");
  public static final ClassName HANDLE = ClassName.get("dev.opsmith.state", "Handle");
  public static final ClassName BACKEND = type("Backend");

  public static final ClassName POINTWISE_LOOP =
      ClassName.get("dev.opsmith.kernel", "PointwiseLoop");
  public static final ClassName RUN = POINTWISE_LOOP.peerClass("Run");
  public static final ClassName VECTORS = POINTWISE_LOOP.peerClass("Vectors");

  public static final ClassName GENERATED = spi("Generated");
  public static final ClassName GUARD = spi("Guard");
  public static final ClassName KERNEL_ARGUMENTS = spi("KernelArguments");
  public static final ClassName LIBRARY = spi("Library");
  public static final ClassName LIBRARY_METADATA = spi("LibraryMetadata");
  public static final ClassName LIBRARY_SCHEMAS = spi("LibrarySchemas");
  public static final ClassName METHOD_KIND = spi("MethodKind");
  public static final ClassName COMPONENTS = spi("Components");
  public static final ClassName EXTENSION = spi("Extension");
  public static final ClassName CONTRIBUTIONS = spi("Contributions");
  public static final ClassName ROUTE = spi("Route");

  public static final ClassName NULLABLE = ClassName.get("org.jspecify.annotations", "Nullable");
  public static final ClassName NULL_MARKED = NULLABLE.peerClass("NullMarked");

  public static final TypeName NULLABLE_OBJECT =
      ClassName.OBJECT.annotated(AnnotationSpec.builder(NULLABLE).build());

  private RuntimeClasses() {}

  static ClassName type(String name) {
    return ClassName.get("dev.opsmith", name);
  }

  private static ClassName spi(String name) {
    return ClassName.get("dev.opsmith.spi", name);
  }
}
