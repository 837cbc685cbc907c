package dev.opsmith.dispatch;

import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.call.OperatorCall;
import dev.opsmith.library.OperatorDefinition;
import dev.opsmith.state.TensorAccess;
import dev.opsmith.state.TensorState;
import dev.opsmith.state.Tensors;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs a CPU kernel for another backend. Each storage is copied once, so that arguments which
 * overlap there overlap here, and a view of a copy becomes a view of its original.
 */
final class CpuFallback {
  /** The stretch of a storage that the call's tensors span, and its copy. */
  private static final class Mirror {
    long from = Long.MAX_VALUE;
    long to;
    @Nullable Storage copy;
  }

  private final IdentityHashMap<Storage, Mirror> mirrors = new IdentityHashMap<>();
  private final IdentityHashMap<Tensor, Tensor> copies = new IdentityHashMap<>();
  private final Device device;

  private CpuFallback(Device device) {
    this.device = device;
  }

  static @Nullable Object run(OperatorCall call, Device device) {
    OperatorDefinition operator = call.definition();
    CpuFallback fallback = new CpuFallback(device);
    call.tensors().forEach(tensor -> fallback.cover(tensor, operator.returnsView()));
    @Nullable Object[] onCpu = call.mapTensors(fallback::copy);
    for (int i : operator.positions().selectors()) {
      onCpu[i] = device.equals(onCpu[i]) ? Device.CPU : onCpu[i];
    }
    Object result = operator.invokeDeclared(onCpu);
    call.targets().forEach(fallback::writeBack);
    return operator.returns().map(result, fallback::bringBack);
  }

  /** A view may reach any part of its storage. */
  private void cover(Tensor tensor, boolean whole) {
    Mirror mirror = mirrors.computeIfAbsent(tensor.storage(), storage -> new Mirror());
    if (whole || tensor.numel() > 0) {
      mirror.from = Math.min(mirror.from, whole ? 0 : tensor.storageOffset());
      mirror.to =
          Math.max(
              mirror.to,
              whole
                  ? tensor.storage().size()
                  : tensor.storageOffset() + TensorAccess.state(tensor).span());
    }
  }

  private Tensor copy(Tensor tensor) {
    Mirror mirror = Objects.requireNonNull(mirrors.get(tensor.storage()));
    if (mirror.copy == null) {
      mirror.from = Math.min(mirror.from, mirror.to);
      mirror.copy = tensor.storage().copyTo(Device.CPU, mirror.from, mirror.to - mirror.from);
    }
    Tensor copy =
        Tensors.of(
            TensorAccess.state(tensor)
                .over(mirror.copy, Math.max(0, tensor.storageOffset() - mirror.from)));
    return copies.computeIfAbsent(tensor, first -> copy);
  }

  private void writeBack(Tensor target) {
    Tensor copy = Objects.requireNonNull(copies.get(target));
    if (!Arrays.equals(copy.shape(), target.shape())) {
      TensorAccess.state(target).resize(copy.shape());
    }
    if (target.numel() > 0) {
      target
          .storage()
          .copyFromCpu(target.storageOffset(), TensorAccess.state(copy).copyTo(Device.CPU).storage);
    }
  }

  private Tensor bringBack(Tensor result) {
    for (Map.Entry<Tensor, Tensor> pair : copies.entrySet()) {
      if (pair.getValue() == result) {
        return pair.getKey();
      }
    }
    TensorState state = TensorAccess.state(result);
    for (Map.Entry<Storage, Mirror> pair : mirrors.entrySet()) {
      if (pair.getValue().copy == state.storage) {
        return Tensors.of(state.over(pair.getKey(), state.offset + pair.getValue().from));
      }
    }
    return Tensors.of(state.copyTo(device));
  }
}
