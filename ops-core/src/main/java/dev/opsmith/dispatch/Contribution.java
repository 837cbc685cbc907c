package dev.opsmith.dispatch;

import dev.opsmith.spi.Extension;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One method of an {@link Extension}.
 *
 * @param owner a kernel's or a backend's class, or an interceptor's; the extension's for a formula
 * @param wrt a formula's argument
 * @param names the parameters, or an interceptor's operators
 */
public record Contribution(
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
    INTERCEPTOR
  }

  public @Nullable Object invoke(
      String caller, List<String> parameters, @Nullable Object[] values) {
    return extension.invoke(index, new BoundArguments(caller, parameters, values));
  }

  /** The method and its jar. */
  String place() {
    return method + Discovery.whereIs(extension.getClass());
  }
}
