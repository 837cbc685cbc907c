package dev.opsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.opsmith.declaration.StubNames;
import dev.opsmith.processor.model.Library;
import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.RuntimeClasses;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Writes the facade: a static, typed stub for each overload. */
public final class FacadeWriter {
  /**
   * A class holds 65,535 constants, and a stub needs fewer than 16. A larger facade inherits the
   * rest of its stubs, which callers do not notice.
   */
  private static final int STUBS_PER_CLASS = 3500;

  private FacadeWriter() {}

  public static List<JavaFile> write(Library library) {
    MemberNames members = new MemberNames(library);
    List<List<MethodSpec>> parts = new ArrayList<>(List.of(new ArrayList<>()));
    for (int i = 0; i < library.operators().size(); i++) {
      if (parts.get(parts.size() - 1).size() >= STUBS_PER_CLASS) {
        parts.add(new ArrayList<>());
      }
      parts
          .get(parts.size() - 1)
          .addAll(new StubWriter(members, library.operators().get(i)).stubs(i));
    }
    List<JavaFile> files = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      TypeSpec.Builder type = i == 0 ? facade(library) : continuation(library, i);
      if (i == 0) {
        internalClass(library, members).ifPresent(type::addType);
      }
      if (i + 1 < parts.size()) {
        type.superclass(partName(library, i + 1));
      }
      type.addModifiers(Modifier.PUBLIC)
          .addAnnotation(RuntimeClasses.NULL_MARKED)
          .addAnnotations(SourceFiles.suppress(SourceFiles.classLints(library)))
          .addMethods(parts.get(i));
      files.add(SourceFiles.of(library.name().facade(), type));
    }
    return files;
  }

  private static TypeSpec.Builder facade(Library library) {
    return TypeSpec.classBuilder(library.name().facade())
        .addJavadoc(
            "The operators of $Lthe namespace {@code $L}.\n",
            library.name().part().isEmpty()
                ? ""
                : "the part {@code " + library.name().part() + "} of ",
            library.name().namespace())
        .addModifiers(Modifier.FINAL)
        .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
  }

  private static Optional<TypeSpec> internalClass(Library library, MemberNames members) {
    List<MethodSpec> stubs = new ArrayList<>();
    for (int i = 0; i < library.operators().size(); i++) {
      Operator operator = library.operators().get(i);
      if (!operator.internalStubs().isEmpty()) {
        stubs.addAll(StubWriter.internalStubs(members, operator, i));
      }
    }
    TypeSpec.Builder type =
        TypeSpec.classBuilder(VariableNames.of(library).name(StubNames.INTERNAL_CLASS))
            .addJavadoc(
                "The operators whose names begin with an underscore, for the library's own code.\n")
            .addAnnotation(RuntimeClasses.GENERATED)
            .addModifiers(Modifier.STATIC, Modifier.FINAL)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build())
            .addMethods(stubs);
    return stubs.isEmpty()
        ? Optional.empty()
        : Optional.of(SourceFiles.publicButHidden(type, List.of()).build());
  }

  private static TypeSpec.Builder continuation(Library library, int part) {
    return TypeSpec.classBuilder(partName(library, part))
        .addJavadoc(
            "More stubs of {@link $T}. Call them through that class.\n", library.name().facade())
        .addModifiers(Modifier.ABSTRACT)
        .addMethod(MethodSpec.constructorBuilder().addJavadoc("For the facade.\n").build());
  }

  private static ClassName partName(Library library, int part) {
    ClassName facade = library.name().facade();
    return facade.peerClass(facade.simpleName() + "$Part" + part);
  }
}
