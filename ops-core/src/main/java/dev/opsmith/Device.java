package dev.opsmith;

import org.jspecify.annotations.Nullable;

/**
 * The place where a tensor's elements are stored. Two devices are equal if they have the same name.
 */
public final class Device {
  /** The Java heap. */
  public static final Device CPU = new Device("cpu");

  /**
   * The device of the {@link Meta} backend, whose tensors have a shape, strides and a dtype, but no
   * elements.
   */
  public static final Device META = new Device("meta");

  private final String name;

  private Device(String name) {
    this.name = name;
  }

  /**
   * Returns the device of this name.
   *
   * @throws IllegalArgumentException if the name is blank
   */
  public static Device of(String name) {
    if (name.isBlank()) {
      throw new IllegalArgumentException("a device needs a name, such as \"cpu\"");
    }
    return name.equals(CPU.name) ? CPU : name.equals(META.name) ? META : new Device(name);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Device that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  /** Returns the device's name. */
  @Override
  public String toString() {
    return name;
  }
}
