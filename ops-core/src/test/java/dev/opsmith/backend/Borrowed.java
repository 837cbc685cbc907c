package dev.opsmith.backend;

import dev.opsmith.Device;
import dev.opsmith.Normalized;
import dev.opsmith.Operator;
import dev.opsmith.Operators;
import dev.opsmith.Pooled;
import dev.opsmith.Selection;
import dev.opsmith.Tensor;
import dev.opsmith.conformance.Cases;
import dev.opsmith.kernel.Outputs;
import dev.opsmith.schema.Argument;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The CPU's arithmetic, for a generated backend that has none of its own. */
public final class Borrowed {
  private Borrowed() {}

  public static void verifyEveryCase(Device device) {
    Cases.checkEach(
        Cases.all().stream().filter(each -> !each.hasOptionalDtype()),
        each -> each.on(device).verify());
  }

  public static Object run(String name, Device device, Object... values) {
    Operator operator = Operators.get(name);
    List<Argument> arguments = operator.schema().arguments();
    Map<String, Object> onCpu = new HashMap<>();
    for (int i = 0; i < values.length; i++) {
      onCpu.put(arguments.get(i).name(), moved(values[i], Device.CPU));
    }
    Object result = operator.callNamed(onCpu);
    for (int i = 0; i < values.length; i++) {
      if (arguments.get(i).type().isMutable()) {
        return writeBack((Tensor) result, (Tensor) values[i]);
      }
    }
    return moved(result, device);
  }

  private static Tensor writeBack(Tensor written, Tensor target) {
    if (target.numel() == 0) {
      Outputs.prepare("borrowed", target, target.dtype(), written.shape());
    }
    if (target.numel() > 0) {
      target.storage().copyFromCpu(0, written.storage());
    }
    return target;
  }

  private static Object moved(Object value, Device device) {
    if (value instanceof Tensor tensor) {
      return tensor.isNumber()
          ? Tensor.number(tensor.item())
          : Tensor.over(
              tensor.storage().copyTo(device, 0, tensor.storage().size()),
              tensor.storageOffset(),
              tensor.shape(),
              tensor.strides());
    } else if (value instanceof List<?> list) {
      return list.stream().map(each -> moved(each, device)).toList();
    } else if (value instanceof Selection pair) {
      return new Selection(pair.values().to(device), pair.indices().to(device));
    } else if (value instanceof Pooled pair) {
      return new Pooled(pair.output().to(device), pair.indices().to(device));
    } else if (value instanceof Normalized all) {
      return new Normalized(
          all.output().to(device), all.mean().to(device), all.inverseDeviation().to(device));
    }
    return value instanceof Device ? device : value;
  }
}
