package dev.opsmith.processor;

import com.google.auto.service.AutoService;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/**
 * Claims Opsmith's annotations, and those in its generated code, or {@code -Xlint:processing} would
 * warn of them. {@link OperatorProcessor} cannot: it sees all annotations, and would take them from
 * other processors.
 *
 * <p>It must come second, since a compiler stops calling processors once everything is claimed. The
 * service file is sorted by name.
 */
@AutoService(Processor.class)
public final class QuietClaimProcessor extends AbstractProcessor {
  /** Creates the processor, for a compiler. */
  public QuietClaimProcessor() {}

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of(
        "dev.opsmith.annotation.*",
        "dev.opsmith.spi.*",
        "org.jspecify.annotations.*",
        "java.lang.FunctionalInterface");
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // Claiming is all that this processor is for.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    return true;
  }
}
