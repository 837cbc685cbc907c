package dev.opsmith.processor;

import com.google.auto.service.AutoService;
import dev.opsmith.declaration.ProblemKind;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Turns a compilation's {@code @Op} methods into a library.
 *
 * <p>It asks to see every compilation, because the one that removes a library's last operator has
 * no annotation left to call it by.
 */
@AutoService(Processor.class)
public final class OperatorProcessor extends AbstractProcessor {
  private @Nullable LibraryBuild build;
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
        Baseline.OPTION, Baseline.ACCEPTED_OPTION, DumpFile.OPTION, DumpFile.UPDATE_OPTION);
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    try {
      if (build == null) {
        build = new LibraryBuild(processingEnv);
      }
      if (!failed) {
        build.round(annotations, round);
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
