package dev.opsmith.dispatch;

import dev.opsmith.library.LoadedLibrary;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.library.PerClass;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** The operators of one library. A schema is not read until its operator is used. */
public final class OperatorTable {
  private static final PerClass<OperatorTable> TABLES = new PerClass<>();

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
        index, null, new RegisteredOperator(new OperatorDefinition(library, index)));
    return operators.get(index);
  }
}
