package dev.opsmith.binding;

import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.declaration.OperatorTags;
import dev.opsmith.declaration.OperatorVariants;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Schema;
import dev.opsmith.schema.Type;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where in a call the arguments are that the dispatcher has to look at, worked out once. */
public final class ArgumentPositions {
  private final int[] tensors;
  private final int[] written;

  /** The boolean argument on which some of the writes depend, or -1. */
  private final int writeSwitch;

  private final int[] alwaysWritten;
  private final int[] selectors;
  private final boolean[] isIndex;

  public ArgumentPositions(Schema schema, OperatorTags tags) {
    List<Argument> arguments = schema.arguments();
    Predicate<Argument> isTensor = argument -> argument.type().kind() == Type.Kind.TENSOR;
    this.tensors = positions(arguments, isTensor);
    this.written = positions(arguments, isTensor.and(tags::isWritten));
    this.alwaysWritten =
        positions(
            arguments,
            isTensor.and(tags::isWritten).and(each -> tags.conditionForWriting(each).isEmpty()));
    this.writeSwitch =
        IntStream.of(
                positions(
                    arguments, each -> tags.of(each.name()).contains(ArgumentTag.ENABLES_WRITES)))
            .findFirst()
            .orElse(-1);
    this.selectors = positions(arguments, isTensor.negate().and(OperatorVariants::choosesBackend));
    this.isIndex = new boolean[arguments.size()];
    int[] indices =
        positions(arguments, argument -> tags.of(argument.name()).contains(ArgumentTag.INDEX));
    for (int i : indices) {
      // An operator on nothing but a mask works on it as data.
      isIndex[i] = indices.length < tensors.length;
    }
  }

  /** Returns the positions of tensors, and of lists of them. */
  public int[] tensors() {
    return tensors;
  }

  /** Returns the positions of the tensors that the operator writes to. */
  public int[] written() {
    return written;
  }

  /** Returns the positions of those that a call with these arguments writes to. */
  public int[] writtenBy(@Nullable Object[] arguments) {
    return writeSwitch >= 0 && Boolean.FALSE.equals(arguments[writeSwitch])
        ? alwaysWritten
        : written;
  }

  /** Returns the positions of the device and the layout, which choose a backend. */
  public int[] selectors() {
    return selectors;
  }

  /** Returns whether a tensor only says where to look, and has no say in the result's class. */
  public boolean isIndex(int position) {
    return isIndex[position];
  }

  private static int[] positions(List<Argument> arguments, Predicate<Argument> test) {
    return IntStream.range(0, arguments.size()).filter(i -> test.test(arguments.get(i))).toArray();
  }
}
