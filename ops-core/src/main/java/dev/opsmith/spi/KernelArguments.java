package dev.opsmith.spi;

import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dispatched call's arguments, in the Java types that its kernel chose. The dispatcher holds
 * every {@code int} as a long and every {@code float} as a double; narrowing one is checked.
 *
 * <p>Only Opsmith implements this interface, and it may gain methods.
 */
public interface KernelArguments {
  /** Returns whether an optional argument is absent. */
  boolean isNone(int index);

  /** Returns an argument whose Java type is the dispatcher's own. */
  <T> T get(int index, Class<T> type);

  /** Returns a {@code bool}. */
  boolean asBoolean(int index);

  /** Returns an {@code int}. */
  long asLong(int index);

  /** Returns an {@code int} that a Java {@code int} holds. */
  int asInt(int index);

  /** Returns a {@code float}. */
  double asDouble(int index);

  /** Returns a {@code float} within the range of a Java {@code float}. */
  float asFloat(int index);

  /** Returns an {@code int[]} that a Java {@code int[]} holds. */
  int[] asInts(int index);

  /** Returns a {@code float[]} within the range of a Java {@code float[]}. */
  float[] asFloats(int index);

  /** Returns a {@code Tensor[]}. */
  List<Tensor> asTensors(int index);

  /** Returns a {@code Tensor?[]}. */
  List<@Nullable Tensor> asOptionalTensors(int index);

  /** Returns a {@code Scalar[]}. */
  List<Scalar> asScalars(int index);

  /** Returns the constant that a {@code str} names, in either case. */
  <E extends Enum<E>> E asEnum(int index, Class<E> type);
}
