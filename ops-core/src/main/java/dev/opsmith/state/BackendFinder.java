package dev.opsmith.state;

import dev.opsmith.Backend;
import dev.opsmith.Device;

/** All that a storage needs of the layers above it. */
public interface BackendFinder {
  /** It is loaded when a storage first has to do with another backend than the CPU. */
  BackendFinder INSTANCE = Services.load(BackendFinder.class);

  /** Notes a backend that has made a storage, so that its device is found from any thread. */
  void remember(Backend backend);

  /** Returns the backend that has a device's strided tensors. */
  Backend find(Device device);
}
