package dev.opsmith.library;

import dev.opsmith.binding.BoundArguments;
import dev.opsmith.spi.Extension;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One method of an {@link Extension}.
 *
 * @param owner a kernel's or a backend's class, or an interceptor's; the extension's for a formula
 * @param wrt a formula's argument, or a pattern's shapes
 * @param names the parameters, or an interceptor's operators
 */
public record ExtensionMethod(
    Extension extension,
    int index,
    Kind kind,
    String method,
    String operator,
    Class<?> owner,
    String wrt,
    String source,
    int line,
    List<String> names) {

  public enum Kind {
    BACKEND,
    KERNEL,
    DERIVATIVE,
    INTERCEPTOR,
    PATTERN
  }

  public @Nullable Object invoke(
      String caller, List<String> parameters, @Nullable Object[] values) {
    return extension.invoke(index, new BoundArguments(caller, parameters, values));
  }

  /** Does the same for a kernel or a formula, whose refusals get the operator's name. */
  public @Nullable Object invokeFor(
      String operatorName, List<String> parameters, @Nullable Object[] values) {
    try {
      return invoke(operatorName, parameters, values);
    } catch (IllegalArgumentException e) {
      throw GeneratedFormat.leaving(extension.format(), operatorName, e);
    }
  }

  /** The method and its jar. */
  String place() {
    return method + CodeSources.whereIs(extension.getClass());
  }
}
