package dev.opsmith.processor.read;

import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.output.ClassFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;

/**
 * Which of a record's components are nullable. Before JDK 22, javac hides the type annotations of a
 * class that it loaded from a class file, so they are read from the file itself.
 */
final class RecordNullness {
  private final Compilation compilation;
  private final Sources sources;
  private final Reporter reporter;
  private final Map<TypeElement, Optional<ClassFile>> files = new HashMap<>();

  RecordNullness(Compilation compilation, Sources sources, Reporter reporter) {
    this.compilation = compilation;
    this.sources = sources;
    this.reporter = reporter;
  }

  /** One for each component. It reports at {@code site} if there is no telling. */
  List<Nullness> of(TypeElement record, Element site) {
    List<ClassFile.TypeAnnotation> hidden = List.of();
    if (hidesTypeAnnotations(record)) {
      Optional<ClassFile> file = files.computeIfAbsent(record, this::find);
      if (file.isEmpty()) {
        reporter.report(site, ProblemKind.UNREADABLE_RECORD, record.getQualifiedName());
      }
      hidden = file.map(ClassFile::typeAnnotations).orElse(List.of());
    }
    List<Nullness> all = new ArrayList<>();
    for (RecordComponentElement component : record.getRecordComponents()) {
      Nullness nullness = Nullness.of(component, component.asType());
      // An annotation that is for methods and fields, and not for types, goes to the accessor.
      if (component.getAccessor() != null) {
        nullness = nullness.or(Nullness.of(component.getAccessor(), component.asType()));
      }
      for (ClassFile.TypeAnnotation annotation : hidden) {
        if (component.getSimpleName().contentEquals(annotation.field())
            && annotation.descriptor().matches("L(.*[/$])?Nullable;")) {
          nullness = nullness.or(at(annotation.path()));
        }
      }
      all.add(nullness);
    }
    return all;
  }

  private static Nullness at(String path) {
    return new Nullness(path.isEmpty() || path.equals("["), path.equals("0;"));
  }

  private boolean hidesTypeAnnotations(TypeElement record) {
    return record.getClass().getName().startsWith("com.sun.tools.javac.")
        && Runtime.version().feature() < 22
        && !sources.isInSource(record);
  }

  private Optional<ClassFile> find(TypeElement record) {
    String pkg = compilation.packageOf(record);
    String binaryName = compilation.elements().getBinaryName(record).toString();
    String file = binaryName.substring(binaryName.lastIndexOf('.') + 1) + ".class";
    ModuleElement module = compilation.elements().getModuleOf(record);
    if (module == null || module.isUnnamed()) {
      return read(StandardLocation.CLASS_PATH, pkg, file);
    }
    String inModule = module.getQualifiedName() + "/" + pkg;
    return read(StandardLocation.PATCH_MODULE_PATH, inModule, file)
        .or(() -> read(StandardLocation.CLASS_OUTPUT, pkg, file))
        .or(() -> read(StandardLocation.MODULE_PATH, inModule, file));
  }

  private Optional<ClassFile> read(StandardLocation location, String pkg, String file) {
    return compilation.resource(location, pkg, file).flatMap(ClassFile::read);
  }
}
