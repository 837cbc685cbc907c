package dev.opsmith;

/** Strided tensors on the Java heap: the backend of every {@code @Op} method. */
public final class Cpu implements Backend {
  /** Creates the backend. It has no state. */
  public Cpu() {}

  @Override
  public Device device() {
    return Device.CPU;
  }
}
