package dev.opsmith.program.compile;

import java.util.ArrayList;
import java.util.List;

/** Lists the steps that a run makes. */
public final class Steps extends RunObserver {
  private final List<String> work = new ArrayList<>();

  private Steps() {}

  /** Leaves out the namespace of ATen. */
  public static List<String> of(Runnable run) {
    Steps steps = new Steps();
    try (var scope = steps.install()) {
      run.run();
    }
    return steps.work;
  }

  @Override
  protected void ran(String module, String what, String types, String remark, long nanos) {
    work.add(what.replace("aten::", "") + (remark.equals("as written") ? " as written" : ""));
  }

  @Override
  protected void note(String sentence) {}
}
