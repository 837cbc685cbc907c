package dev.opsmith.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.opsmith.processor.model.KnownOperator;
import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.LibraryName;
import dev.opsmith.processor.model.RuntimeClasses;
import dev.opsmith.syntax.JavaText;
import java.util.List;

/** Writes the classes by which later compilations learn who owns a namespace, and what is in it. */
public final class MetadataWriter {
  private MetadataWriter() {}

  public static JavaFile write(LibraryName name) {
    AnnotationSpec metadata =
        AnnotationSpec.builder(RuntimeClasses.LIBRARY_METADATA)
            .addMember("facade", "$L", JavaText.literal(name.facade().canonicalName()))
            .build();
    return SourceFiles.of(
        name.metadata(),
        TypeSpec.interfaceBuilder(name.metadata())
            .addJavadoc("Claims the namespace {@code $L}.\n", name.namespace())
            .addAnnotation(metadata));
  }

  public static JavaFile schemas(Library library, List<String> providers) {
    ClassName name = LibraryName.schemasOf(library.name().namespace());
    AnnotationSpec schemas =
        AnnotationSpec.builder(RuntimeClasses.LIBRARY_SCHEMAS)
            .addMember(
                "overloads",
                SourceFiles.literals(
                    library.operators().stream()
                        .map(each -> KnownOperator.of(each).encode())
                        .toList()))
            .addMember("extensions", SourceFiles.literals(providers))
            .build();
    return SourceFiles.of(
        name,
        TypeSpec.interfaceBuilder(name)
            .addJavadoc("Lists the namespace {@code $L}.\n", library.name().namespace())
            .addAnnotation(schemas));
  }
}
