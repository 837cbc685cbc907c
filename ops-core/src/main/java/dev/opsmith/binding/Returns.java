package dev.opsmith.binding;

import dev.opsmith.Tensor;
import dev.opsmith.spi.Components;
import dev.opsmith.spi.Library;
import dev.opsmith.state.Tensors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds and replaces the tensors in one operator's results, be they in a list or in a record. */
public final class Returns {
  private interface Mapping {
    @Nullable Object apply(@Nullable Object value);
  }

  private final String operator;
  private final Library library;
  private final int index;

  public Returns(String operator, Library library, int index) {
    this.operator = operator;
    this.library = library;
    this.index = index;
  }

  public @Nullable Object map(@Nullable Object result, UnaryOperator<Tensor> replace) {
    return mapReturns(result, value -> Tensors.map(value, replace));
  }

  /**
   * Returns what a call returns, given a tensor for each of the results whose shapes are declared.
   */
  public Object of(Tensor[] results) {
    return library.resultType(index) == Tensor.class
        ? results[0]
        : library.newRecord(index, results);
  }

  public List<Tensor> tensors(@Nullable Object result) {
    return Tensors.in(places(result));
  }

  /** The returns that are tensors or lists of them; if there is only one return, that. */
  public List<@Nullable Object> each(@Nullable Object result) {
    List<@Nullable Object> returns = new ArrayList<>();
    mapReturns(
        result,
        value -> {
          returns.add(value);
          return value;
        });
    return returns;
  }

  /** A result's tensors, with a null for each that it might have had. */
  public List<@Nullable Tensor> places(@Nullable Object result) {
    List<@Nullable Tensor> places = new ArrayList<>();
    mapReturns(
        result,
        value -> {
          for (Object element :
              value instanceof List<?> list ? list : Collections.singletonList(value)) {
            if (element instanceof Tensor || (element == null && result != null)) {
              places.add((Tensor) element);
            }
          }
          return value;
        });
    return places;
  }

  private @Nullable Object mapReturns(@Nullable Object result, Mapping replace) {
    if (!(result instanceof Record)) {
      return replace.apply(result);
    }
    return library.mapRecord(
        index,
        result,
        new Components() {
          @Override
          public <T> T map(T component) {
            T mapped = mapOptional(component);
            if (mapped == null) {
              throw new IllegalArgumentException(
                  operator + ": a result that is not optional is null, in " + result);
            }
            return mapped;
          }

          @Override
          @SuppressWarnings("unchecked") // A tensor is replaced by a tensor, and a list by a list.
          public <T> @Nullable T mapOptional(@Nullable T component) {
            return (T) replace.apply(component);
          }
        });
  }
}
