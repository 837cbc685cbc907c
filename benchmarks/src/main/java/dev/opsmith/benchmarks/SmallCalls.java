package dev.opsmith.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.runner.RunnerException;

/** The suites in which the work is next to nothing, and the way to it is all. */
final class SmallCalls {
  private static final String DJL = "dev.opsmith.benchmarks.djl.DjlBenchmark";

  private SmallCalls() {}

  static void dispatch() throws IOException, InterruptedException, RunnerException {
    double[] cpp = Commands.peer("cpp", Commands.resource("dispatch.cpp"));
    Table.header("Call", "Opsmith", "Allocated", "Peer", "Over the peer", "Goal");
    double direct = Jmh.run(Jmh.options(DispatchBenchmark.class, "direct")).nanos();
    row("what a stub adds", measure("stub"), direct, "C++", cpp[1] - cpp[0], 15);
    row("the same with an out argument", measure("stubWithOut"), direct, "C++", cpp[1] - cpp[0], 0);
    row("what a call by name adds", measure("byName"), direct, "C++, boxed", cpp[2] - cpp[0], 2);
    Jmh.Result add = LargeCalls.measure(Operation.ADD_ONE, 1, 1);
    row(Operation.ADD_ONE.title, add, 0, "C++", cpp[3], 10);
    if (SmallCalls.class.getResource("/" + DJL.replace('.', '/') + ".class") != null) {
      row(Operation.ADD_ONE.title, add, 0, "DJL", Jmh.run(Jmh.options(DJL, "add")).nanos(), 30);
    }
  }

  static void hooks() throws IOException, InterruptedException, RunnerException {
    Table.header("add, 1 element", "Opsmith", "Over plain", "Times plain", "PyTorch", "Over plain");
    double[] plain = null;
    for (HookBenchmark.Hook hook : HookBenchmark.Hook.values()) {
      double peer = Commands.peer("hook", hook)[0];
      double ours =
          Jmh.run(Jmh.options(HookBenchmark.class, "add").param("hook", hook.name())).nanos();
      plain = plain == null ? new double[] {ours, peer} : plain;
      Table.row(
          hook.name().toLowerCase(Locale.ROOT).replace('_', ' '),
          Table.time(ours),
          Table.time(ours - plain[0]),
          Table.ratio(ours / plain[0]),
          Table.time(peer),
          Table.time(peer - plain[1]));
    }
  }

  static void startup() throws IOException, InterruptedException {
    double[] peer = Commands.peer("launch");
    Table.header("Start and draw once", "Time", "Memory", "Over PyTorch", "Share of its memory");
    Table.row("PyTorch", Table.time(peer[0]), megabytes(peer[1]), "", "");
    for (String module : List.of("java.base", "jdk.incubator.vector")) {
      double[] ours =
          Commands.peer(
              "launch",
              Commands.JAVA,
              "--add-modules=" + module,
              "-cp",
              System.getProperty("java.class.path"),
              FirstDraw.class.getName());
      Table.row(
          module.equals("java.base") ? "Opsmith" : "with the vector module",
          Table.time(ours[0]),
          megabytes(ours[1]),
          Table.ratio(peer[0] / ours[0]),
          Table.number(ours[1] / peer[1]));
    }
  }

  private static Jmh.Result measure(String method) throws RunnerException {
    return Jmh.run(Jmh.options(DispatchBenchmark.class, method));
  }

  private static void row(
      String title, Jmh.Result ours, double base, String peer, double peerNanos, double goal) {
    double nanos = ours.nanos() - base;
    Table.row(
        title,
        Table.time(nanos),
        Math.round(ours.bytes()) + " B",
        peer + ": " + Table.time(peerNanos),
        Table.ratio(peerNanos / nanos),
        Table.goal(goal));
  }

  private static String megabytes(double bytes) {
    return Table.number(bytes / 1e6) + " MB";
  }
}
