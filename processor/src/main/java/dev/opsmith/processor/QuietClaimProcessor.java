package dev.opsmith.processor;

import com.google.auto.service.AutoService;
import dev.opsmith.declaration.ProblemKind;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/**
 * Claims Opsmith's annotations, and those in its generated code, or {@code -Xlint:processing} would
 * warn of them. {@link OperatorProcessor} cannot: it sees all annotations, and would take them from
 * other processors.
 *
 * <p>A compiler stops calling processors once everything is claimed. So this one must come second,
 * which it does because the service file is sorted by name. For the same reason it claims nothing
 * that a later processor asks for, unless an option says so.
 */
@AutoService(Processor.class)
public final class QuietClaimProcessor extends AbstractProcessor {
  private static final String OPTION = "opsmith.claim";

  private Predicate<TypeElement> mayClaim = annotation -> false;

  /** Creates the processor, for a compiler. */
  public QuietClaimProcessor() {}

  @Override
  public synchronized void init(ProcessingEnvironment environment) {
    super.init(environment);
    // An option that is given without a value maps to null.
    String choice =
        Objects.requireNonNullElse(environment.getOptions().getOrDefault(OPTION, "auto"), "true");
    switch (choice) {
      case "true" -> mayClaim = annotation -> true;
      case "false" -> mayClaim = annotation -> false;
      case "auto" -> {
        LaterProcessors later = LaterProcessors.after(getClass());
        mayClaim = annotation -> !later.askFor(annotation.getQualifiedName().toString());
      }
      default ->
          environment
              .getMessager()
              .printMessage(
                  Diagnostic.Kind.ERROR,
                  ProblemKind.BAD_OPTION.message(OPTION, choice, "true, false or auto"));
    }
  }

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of(
        "dev.opsmith.annotation.*",
        "dev.opsmith.declaration.*",
        "dev.opsmith.spi.*",
        "org.jspecify.annotations.*",
        "java.lang.FunctionalInterface");
  }

  @Override
  public Set<String> getSupportedOptions() {
    return Set.of(OPTION);
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // Claiming is all that this processor is for.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    return annotations.stream().allMatch(mayClaim);
  }
}
