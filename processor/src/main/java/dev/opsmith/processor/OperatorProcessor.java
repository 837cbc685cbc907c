package dev.opsmith.processor;

import com.google.auto.service.AutoService;
import dev.opsmith.declaration.ProblemKind;
import dev.opsmith.processor.model.Section;
import dev.opsmith.processor.output.ServiceFiles;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/**
 * Turns a compilation's {@code @Op} methods into a library.
 *
 * <p>It asks to see every compilation, because the one that removes a library's last operator has
 * no annotation left to call it by.
 */
@AutoService(Processor.class)
public final class OperatorProcessor extends AbstractProcessor {
  private List<LibraryBuild> builds = List.of();
  private boolean failed;

  /** Creates the processor, for a compiler. */
  public OperatorProcessor() {}

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("*");
  }

  @Override
  public Set<String> getSupportedOptions() {
    return Set.of(
        Baseline.OPTION,
        Baseline.ACCEPTED_OPTION,
        DumpFile.OPTION,
        DumpFile.UPDATE_OPTION,
        Section.OPTION);
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    try {
      if (builds.isEmpty()) {
        ServiceFiles serviceFiles = new ServiceFiles();
        builds =
            Section.of(processingEnv.getOptions()).stream()
                .map(section -> new LibraryBuild(processingEnv, section, serviceFiles))
                .toList();
      }
      if (!failed) {
        builds.forEach(build -> build.round(annotations, round));
        if (round.processingOver()) {
          builds.get(0).writeServiceFiles();
        }
      }
    } catch (RuntimeException e) {
      // An exception would end the compilation before it had shown the user's own errors.
      failed = true;
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      processingEnv
          .getMessager()
          .printMessage(Diagnostic.Kind.ERROR, ProblemKind.INTERNAL_ERROR.message(trace));
    }
    return false;
  }
}
