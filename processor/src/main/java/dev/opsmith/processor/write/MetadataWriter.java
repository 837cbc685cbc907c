package dev.opsmith.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.opsmith.processor.model.Core;
import dev.opsmith.processor.model.LibraryName;

/** Writes the class by which later compilations learn that a namespace has an owner. */
public final class MetadataWriter {
  private MetadataWriter() {}

  public static JavaFile write(LibraryName name) {
    AnnotationSpec metadata =
        AnnotationSpec.builder(Core.LIBRARY_METADATA)
            .addMember("facade", "$L", SourceFiles.literal(name.facade().canonicalName()))
            .build();
    return SourceFiles.of(
        name.metadata(),
        TypeSpec.interfaceBuilder(name.metadata())
            .addJavadoc("Claims the namespace {@code $L}.\n", name.namespace())
            .addAnnotation(metadata));
  }
}
