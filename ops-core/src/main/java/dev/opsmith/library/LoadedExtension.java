package dev.opsmith.library;

import dev.opsmith.Backend;
import dev.opsmith.Tensor;
import dev.opsmith.library.ExtensionMethod.Kind;
import dev.opsmith.spi.Extension;
import java.util.ArrayList;
import java.util.List;

/** The declarations of one extension class. */
final class LoadedExtension implements Extension.Declarations {
  private static final PerClass<LoadedExtension> LOADED = new PerClass<>();

  private final Extension extension;
  private final List<ExtensionMethod> contributions = new ArrayList<>();

  private LoadedExtension(Extension extension) {
    this.extension = extension;
  }

  static List<ExtensionMethod> contributionsOf(Extension extension) {
    GeneratedFormat.check(extension.getClass(), extension.format());
    LoadedExtension own = new LoadedExtension(extension);
    extension.declare(own);
    return LOADED.putIfAbsent(extension.getClass(), own).contributions;
  }

  @Override
  public void backend(int index, Class<? extends Backend> type) {
    add(index, Kind.BACKEND, type.getName(), "", type, "", "", 0);
  }

  @Override
  public void kernel(
      int index,
      String method,
      String operator,
      Class<? extends Backend> backend,
      String source,
      int line,
      String... parameters) {
    add(index, Kind.KERNEL, method, operator, backend, "", source, line, parameters);
  }

  @Override
  public void derivative(int index, String method, String operator, String wrt, String... names) {
    add(index, Kind.DERIVATIVE, method, operator, extension.getClass(), wrt, "", 0, names);
  }

  @Override
  public void interceptor(
      int index, String method, Class<? extends Tensor> owner, String... operators) {
    add(index, Kind.INTERCEPTOR, method, "", owner, "", "", 0, operators);
  }

  @Override
  public void pattern(
      int index, String method, String operator, String shapes, String... parameters) {
    add(index, Kind.PATTERN, method, operator, extension.getClass(), shapes, "", 0, parameters);
  }

  private void add(
      int index,
      Kind kind,
      String method,
      String operator,
      Class<?> owner,
      String wrt,
      String source,
      int line,
      String... names) {
    contributions.add(
        new ExtensionMethod(
            extension, index, kind, method, operator, owner, wrt, source, line, List.of(names)));
  }
}
