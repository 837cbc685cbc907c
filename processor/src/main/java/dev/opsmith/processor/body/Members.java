package dev.opsmith.processor.body;

import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;

/** What the reader of one method needs to know about the rest of the program. */
interface Members {
  NameResolver names();

  UniformObjects objects();

  /** Returns the value of a static field. */
  Value read(VariableElement field);

  /** Chooses among the methods of one name, and returns the result of the call. */
  Value call(String name, List<ExecutableElement> candidates, List<Value> arguments);
}
