package dev.opsmith.processor;

import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.Processor;

/**
 * What the processors after a given one ask for. A compiler does not tell a processor of the
 * others, so they are looked up on the processor path as the compiler looks them up.
 *
 * @param patterns their supported annotation types, without any module's name
 */
record LaterProcessors(Set<String> patterns) {
  static LaterProcessors after(Class<? extends Processor> own) {
    try {
      return new LaterProcessors(
          ServiceLoader.load(Processor.class, own.getClassLoader()).stream()
              .dropWhile(provider -> provider.type() != own)
              .skip(1)
              .flatMap(provider -> provider.get().getSupportedAnnotationTypes().stream())
              .map(pattern -> pattern.substring(pattern.indexOf('/') + 1))
              .collect(Collectors.toUnmodifiableSet()));
    } catch (ServiceConfigurationError | LinkageError | RuntimeException cannotTell) {
      // Some processors can only answer once they are initialized, which is the compiler's job.
      return new LaterProcessors(Set.of("*"));
    }
  }

  boolean askFor(String annotation) {
    return patterns.stream()
        .anyMatch(
            pattern ->
                pattern.endsWith("*")
                    ? annotation.startsWith(pattern.substring(0, pattern.length() - 1))
                    : annotation.equals(pattern));
  }
}
