package dev.opsmith.dispatch;

import dev.opsmith.library.LoadedLibrary;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.library.PerClass;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;

/** The operators of one library. A schema is not read until its operator is used. */
public final class OperatorTable {
  private static final PerClass<OperatorTable> TABLES = new PerClass<>();

  /** It is no lambda, since the first of those would slow the first call down. */
  @SuppressWarnings("UnnecessaryAnonymousClass")
  private static final Function<OperatorDefinition, RegisteredOperator> FINDER =
      new Function<>() {
        @Override
        public RegisteredOperator apply(OperatorDefinition definition) {
          return of(definition.library()).get(definition.index());
        }
      };

  private final LoadedLibrary library;
  private final AtomicReferenceArray<RegisteredOperator> operators;

  private OperatorTable(LoadedLibrary library) {
    this.library = library;
    this.operators = new AtomicReferenceArray<>(library.size());
  }

  /** Returns the one table of a library, whether a stub or the registry asks first. */
  public static OperatorTable of(LoadedLibrary library) {
    OperatorTable table = TABLES.get(library.registryClass());
    return table != null
        ? table
        : TABLES.putIfAbsent(library.registryClass(), new OperatorTable(library));
  }

  public RegisteredOperator get(int index) {
    RegisteredOperator known = operators.get(index);
    if (known != null) {
      return known;
    }
    operators.compareAndSet(
        index, null, new RegisteredOperator(new OperatorDefinition(library, index), FINDER));
    return operators.get(index);
  }
}
