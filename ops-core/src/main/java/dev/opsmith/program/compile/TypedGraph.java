package dev.opsmith.program.compile;

import java.util.List;

/** Steps without control flow, in which the type of every value is known. */
record TypedGraph(List<Value> inputs, List<Step> steps, List<Value> outputs) {
  TypedGraph withSteps(List<Step> others) {
    return new TypedGraph(inputs, others, outputs);
  }

  boolean isPure() {
    return steps.stream().allMatch(Step::isPure);
  }
}
