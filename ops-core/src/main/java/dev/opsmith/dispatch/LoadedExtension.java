package dev.opsmith.dispatch;

import dev.opsmith.Backend;
import dev.opsmith.Tensor;
import dev.opsmith.spi.Extension;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** The declarations of one extension class. */
final class LoadedExtension implements Extension.Declarations {
  private static final ClassSlots<LoadedExtension> LOADED = new ClassSlots<>();

  private final Extension extension;
  private final List<Contribution> contributions = new ArrayList<>();

  private LoadedExtension(Extension extension) {
    this.extension = extension;
  }

  static List<Contribution> contributionsOf(Extension extension) {
    AtomicReference<LoadedExtension> loaded = LOADED.get(extension.getClass());
    if (loaded.get() == null) {
      LoadedLibrary.checkFormat(extension.getClass(), extension.format());
      LoadedExtension own = new LoadedExtension(extension);
      extension.declare(own);
      loaded.compareAndSet(null, own);
    }
    return Objects.requireNonNull(loaded.get()).contributions;
  }

  @Override
  public void backend(int index, Class<? extends Backend> type) {
    contributions.add(
        new Contribution(
            extension,
            index,
            Contribution.Kind.BACKEND,
            type.getName(),
            "",
            type,
            "",
            "",
            0,
            List.of()));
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
    contributions.add(
        new Contribution(
            extension,
            index,
            Contribution.Kind.KERNEL,
            method,
            operator,
            backend,
            "",
            source,
            line,
            List.of(parameters)));
  }

  @Override
  public void derivative(int index, String method, String operator, String wrt, String... names) {
    contributions.add(
        new Contribution(
            extension,
            index,
            Contribution.Kind.DERIVATIVE,
            method,
            operator,
            extension.getClass(),
            wrt,
            "",
            0,
            List.of(names)));
  }

  @Override
  public void interceptor(
      int index, String method, Class<? extends Tensor> owner, String... operators) {
    contributions.add(
        new Contribution(
            extension,
            index,
            Contribution.Kind.INTERCEPTOR,
            method,
            "",
            owner,
            "",
            "",
            0,
            List.of(operators)));
  }
}
