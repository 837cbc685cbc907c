package dev.opsmith.dispatch;

import dev.opsmith.Operator;
import dev.opsmith.schema.Schema;
import dev.opsmith.spi.KernelArguments;
import dev.opsmith.spi.Library;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One overload of a loaded library. Every way in binds its arguments and meets in the dispatcher.
 */
public final class RegisteredOperator implements Operator {
  private final Library library;
  private final int index;
  private final Schema schema;
  private final String name;
  private final Binder binder;
  private final Roles roles;

  RegisteredOperator(Library library, int index) {
    this.library = library;
    this.index = index;
    this.schema = Schema.parse(library.schema(index));
    this.name = schema.name();
    this.binder = new Binder(schema);
    this.roles = new Roles(schema);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable Object call(@Nullable Object... positional) {
    // For call(null), Java passes no array rather than an array of one null.
    Object[] given = positional == null ? new Object[1] : positional;
    return Dispatcher.dispatch(this, binder.bindPositional(given));
  }

  @Override
  public @Nullable Object callNamed(Map<String, ? extends @Nullable Object> arguments) {
    return Dispatcher.dispatch(this, binder.bindNamed(arguments));
  }

  /** A stub's call, which has the keyword-only arguments too. */
  public @Nullable Object callWithAll(@Nullable Object[] arguments) {
    return Dispatcher.dispatch(this, binder.bindAll(arguments));
  }

  Roles roles() {
    return roles;
  }

  @Nullable Object invokeCpuKernel(@Nullable Object[] arguments) {
    return library.invoke(index, new KernelArguments(schema, arguments));
  }

  @Override
  public String toString() {
    return schema.toString();
  }
}
