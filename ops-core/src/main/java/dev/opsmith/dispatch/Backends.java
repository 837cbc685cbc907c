package dev.opsmith.dispatch;

import dev.opsmith.Backend;
import dev.opsmith.Cpu;
import dev.opsmith.Device;
import dev.opsmith.Layout;
import dev.opsmith.SparseCpu;
import dev.opsmith.Tensor;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Finds the backend of a device, and of a call. */
public final class Backends {
  public static final Backend CPU = new Cpu();

  /** One instance of each class, made when a device is first looked for. */
  private static final ClassSlots<Backend> INSTANCES = new ClassSlots<>();

  private Backends() {}

  /** Notes a backend that has made a storage, so that its device is found from any thread. */
  public static void remember(Backend backend) {
    AtomicReference<Backend> instance = INSTANCES.get(backend.getClass());
    if (instance.get() == null && instance.compareAndSet(null, backend)) {
      Discovery.rememberBackend(backend.getClass());
    }
  }

  public static Backend of(String caller, Device device, Layout layout) {
    if (device.equals(Device.CPU) && layout == Layout.STRIDED) {
      return CPU;
    }
    Set<String> known = new TreeSet<>(List.of(Device.CPU.toString()));
    Backend found = null;
    for (Backend backend : all(known)) {
      known.add(backend.device().toString());
      if (backend.device().equals(device) && backend.layout() == layout) {
        if (found != null) {
          throw new IllegalStateException(
              "two backends claim the device "
                  + device
                  + ":\n  "
                  + Discovery.describe(found.getClass())
                  + "\n  "
                  + Discovery.describe(backend.getClass()));
        }
        found = backend;
      }
    }
    if (found == null) {
      throw new UnsupportedOperationException(
          caller
              + " has no kernel for device "
              + device
              + " and layout "
              + layout
              + ": no backend has them. The devices are "
              + known
              + ". A backend is found if the processor saw it, and it has a constructor without parameters.");
    }
    return found;
  }

  /** The tensors' backend; a number has none. Without tensors, the device and the layout choose. */
  static Backend choose(RegisteredOperator operator, @Nullable Object[] arguments) {
    Backend chosen = null;
    for (Tensor tensor : operator.tensorsIn(arguments)) {
      Backend own = tensor.storage().backend();
      if (!tensor.isNumber() || !(own instanceof Cpu)) {
        chosen = chosen == null ? own : merge(operator, chosen, own);
      }
    }
    if (chosen != null) {
      return chosen;
    }
    Device device = Device.CPU;
    Layout layout = Layout.STRIDED;
    for (int i : operator.roles().selectors()) {
      device = arguments[i] instanceof Device given ? given : device;
      layout = arguments[i] instanceof Layout given ? given : layout;
    }
    return of(operator.name(), device, layout);
  }

  static String name(Class<?> backend) {
    return Objects.requireNonNullElse(backend.getCanonicalName(), backend.getName());
  }

  private static Backend merge(RegisteredOperator operator, Backend first, Backend second) {
    if (first.getClass() == second.getClass()
        || (first instanceof SparseCpu && second instanceof Cpu)) {
      return first;
    }
    if (first instanceof Cpu && second instanceof SparseCpu) {
      return second;
    }
    throw new IllegalArgumentException(
        operator.name()
            + ": got tensors of two backends, "
            + first.getClass().getSimpleName()
            + " on "
            + first.device()
            + " and "
            + second.getClass().getSimpleName()
            + " on "
            + second.device()
            + "; move one with to(device)");
  }

  /** A backend that cannot start, as for want of its native library, must not hide the others. */
  private static Set<Backend> all(Set<String> failures) {
    Set<Backend> all = new LinkedHashSet<>();
    Class<?>[] used = Discovery.backendsInUse();
    for (Contribution declared : Extensions.find(Contribution.Kind.BACKEND, "", used)) {
      try {
        if (INSTANCES.get(declared.owner()).get() == null) {
          remember((Backend) Objects.requireNonNull(declared.invoke("", List.of(), new Object[0])));
        }
        all.add(INSTANCES.get(declared.owner()).get());
      } catch (RuntimeException | LinkageError e) {
        failures.add(declared.method() + " (failed: " + e + ")");
      }
    }
    for (Class<?> type : used) {
      all.add(INSTANCES.get(type).get());
    }
    return all;
  }
}
