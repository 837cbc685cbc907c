package dev.opsmith.spi;

import dev.opsmith.Backend;
import dev.opsmith.Tensor;
import org.jspecify.annotations.Nullable;

/**
 * The kernels, formulas, interceptors and backends of one top-level class. The processor generates
 * it, and {@link java.util.ServiceLoader} finds it.
 */
public interface Extension {
  /** Returns the version of the contract between generated code and the run time. */
  int format();

  /** Declares each method, with the index by which it is invoked. */
  void declare(Declarations declarations);

  /** Runs a method on its own parameters, in their order, or makes a backend. */
  @Nullable Object invoke(int index, KernelArguments arguments);

  /**
   * Takes an extension's declarations. A method is named as {@code com.acme.Blas#mm}. Only Opsmith
   * implements it, and it may gain methods.
   */
  interface Declarations {
    /** Declares a backend. */
    void backend(int index, Class<? extends Backend> type);

    /** Declares a kernel that takes these of the schema's arguments. */
    void kernel(
        int index,
        String method,
        String operator,
        Class<? extends Backend> backend,
        String source,
        int line,
        String... parameters);

    /**
     * Declares a formula. After its parameters come the arguments that it ignores, each behind a
     * {@code -}; a parameter whose shape alone is wanted stands behind a {@code ~}. A formula for
     * several arguments is declared for each, and lists them all behind a {@code +}. The parameter
     * {@code wanted} is {@code ?}, and {@code result1} is {@code #1}. A {@code *} says that it
     * holds for complex tensors.
     */
    void derivative(int index, String method, String operator, String wrt, String... names);

    /** Declares an interceptor of these operators, or of all. */
    void interceptor(int index, String method, Class<? extends Tensor> owner, String... operators);

    /**
     * Declares a pattern that an operator replaces, which takes these of the schema's arguments in
     * these shapes.
     */
    default void pattern(
        int index, String method, String operator, String shapes, String... parameters) {}
  }
}
