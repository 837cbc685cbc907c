package dev.opsmith.state;

import java.util.ServiceLoader;

/** Finds the class of a higher layer that implements one of this layer's interfaces. */
final class Services {
  private Services() {}

  static <T> T load(Class<T> service) {
    return ServiceLoader.load(service, service.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "META-INF/services/"
                        + service.getName()
                        + " is missing. When merging jars, keep Opsmith's service files."));
  }
}
