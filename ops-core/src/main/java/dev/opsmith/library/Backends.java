package dev.opsmith.library;

import dev.opsmith.Backend;
import dev.opsmith.Cpu;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.Meta;
import dev.opsmith.state.BackendFinder;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.WeakHashMap;

/** Finds the backend of a device. */
public final class Backends implements BackendFinder {
  public static final Backend CPU = new Cpu();

  public static final Backend META = new Meta();

  /** One instance of each class, made when a device is first looked for. */
  private static final PerClass<Backend> INSTANCES = new PerClass<>();

  /** The classes of the backends that have made a storage. */
  private static final Set<Class<?>> IN_USE =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  /** For the service loader. */
  public Backends() {}

  @Override
  public Backend find(Device device) {
    return of("allocate", device, Layout.STRIDED);
  }

  @Override
  public void remember(Backend backend) {
    if (INSTANCES.get(backend.getClass()) == null) {
      add(backend);
    }
  }

  private static Backend add(Backend backend) {
    Backend first = INSTANCES.putIfAbsent(backend.getClass(), backend);
    IN_USE.add(backend.getClass());
    return first;
  }

  public static Backend of(String caller, Device device, Layout layout) {
    if (device.equals(Device.CPU) && layout == Layout.STRIDED) {
      return CPU;
    } else if (device.equals(Device.META) && layout == Layout.STRIDED) {
      return META;
    }
    Set<String> known = new TreeSet<>(List.of(Device.CPU.toString()));
    Backend found = null;
    for (Backend backend : all(known)) {
      known.add(backend.device().toString());
      if (backend.device().equals(device) && backend.layout() == layout) {
        if (found != null) {
          throw new IllegalStateException(
              "two backends claim the device %s:\n  %s\n  %s"
                  .formatted(
                      device,
                      CodeSources.describe(found.getClass()),
                      CodeSources.describe(backend.getClass())));
        }
        found = backend;
      }
    }
    if (found == null) {
      throw new UnsupportedOperationException(
          "%s has no kernel for device %s and layout %s: no backend has them. The devices are %s. A backend is found if the processor saw it, and it has a constructor without parameters."
              .formatted(caller, device, layout, known));
    }
    return found;
  }

  /** A backend that cannot start, as for want of its native library, must not hide the others. */
  private static Set<Backend> all(Set<String> failures) {
    Set<Backend> all = new LinkedHashSet<>();
    Class<?>[] used = IN_USE.toArray(new Class<?>[0]);
    for (ExtensionMethod declared :
        Extensions.find(ExtensionMethod.Kind.BACKEND, Extensions.NO_OPERATOR, used)) {
      try {
        Backend known = INSTANCES.get(declared.owner());
        all.add(
            known != null
                ? known
                : add(
                    (Backend)
                        Objects.requireNonNull(declared.invoke("", List.of(), new Object[0]))));
      } catch (RuntimeException | LinkageError e) {
        failures.add(declared.method() + " (failed: " + e + ")");
      }
    }
    for (Class<?> type : used) {
      all.add(Objects.requireNonNull(INSTANCES.get(type)));
    }
    return all;
  }
}
