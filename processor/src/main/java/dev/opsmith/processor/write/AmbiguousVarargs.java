package dev.opsmith.processor.write;

import dev.opsmith.processor.model.Operator;
import dev.opsmith.processor.model.Stub;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Type;
import java.util.List;

/**
 * The stubs in which varargs mislead. In PyTorch, {@code max_pool2d(x, 3, 2)} has a kernel of 3 and
 * a stride of 2. With varargs both numbers go into the kernel's size.
 */
final class AmbiguousVarargs {
  private AmbiguousVarargs() {}

  /**
   * For a stub that ends in a list, how many of the arguments after it a reader could take further
   * numbers for. There are none unless one number may stand for the whole list.
   */
  static int lookalikes(Operator operator, Stub stub) {
    List<Argument> arguments = operator.schema().arguments();
    int last = stub.parameters().get(stub.parameters().size() - 1);
    if (arguments.get(last).type().length().isEmpty()) {
      return 0;
    }
    return (int)
        arguments.stream().skip(last + 1L).takeWhile(AmbiguousVarargs::takesNumber).count();
  }

  private static boolean takesNumber(Argument argument) {
    Type type = argument.type();
    return !argument.isKeywordOnly()
        && StubWriter.NUMBERS.contains(type.kind())
        && (!type.isList() || type.length().isPresent());
  }
}
