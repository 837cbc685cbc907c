package dev.opsmith.cli;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.io.Npy;
import dev.opsmith.io.Npz;
import dev.opsmith.io.ReadOption;
import dev.opsmith.io.Safetensors;
import dev.opsmith.program.Program;
import dev.opsmith.program.TensorSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Reads a model's inputs from files, and writes its outputs. A file's extension tells its format.
 */
final class TensorFiles {
  private final List<Tensor> inOrder = new ArrayList<>();
  private final Map<String, Tensor> named = new LinkedHashMap<>();

  TensorFiles(List<Path> files, ReadOption... options) throws IOException, BadInputException {
    for (Path file : files) {
      if (isNpz(file)) {
        add(file, Npz.read(file, options));
      } else if (holdsNames(file) || hasExtension(file, ".index.json")) {
        add(file, Safetensors.read(file, options));
      } else {
        inOrder.add(Npy.read(file, options));
      }
    }
  }

  static boolean holdsNames(Path file) {
    return isNpz(file) || hasExtension(file, ".safetensors");
  }

  /**
   * Returns the inputs in a program's order. Tensors without a name go to the inputs that no name
   * has claimed.
   */
  List<Tensor> inputsOf(Program program) throws BadInputException {
    List<Tensor> inputs = named.isEmpty() ? new ArrayList<>(inOrder) : arrange(program.inputs());
    for (int i = 0; i < Math.min(inputs.size(), program.inputs().size()); i++) {
      // NumPy has no bfloat16, so float32 stands for it.
      if (program.inputs().get(i).dtype() == DType.BFLOAT16
          && inputs.get(i).dtype() == DType.FLOAT32) {
        inputs.set(i, inputs.get(i).to(DType.BFLOAT16));
      }
    }
    return inputs;
  }

  /**
   * Writes outputs, of which a {@code .npy} file takes one, and returns them as they were written.
   */
  static Map<String, Tensor> write(Path file, Map<String, Tensor> outputs) throws IOException {
    Map<String, Tensor> written = new LinkedHashMap<>(outputs);
    if (holdsNames(file) && !isNpz(file)) {
      Safetensors.write(file, written);
      return written;
    }
    written.replaceAll(
        (key, tensor) -> tensor.dtype() == DType.BFLOAT16 ? tensor.to(DType.FLOAT32) : tensor);
    if (isNpz(file)) {
      Npz.write(file, written);
    } else {
      Npy.write(file, written.values().iterator().next());
    }
    return written;
  }

  private void add(Path file, Map<String, Tensor> tensors) throws BadInputException {
    Map<String, Tensor> rest = new LinkedHashMap<>(tensors);
    // This is what numpy.savez calls its positional arguments.
    for (int i = 0; rest.containsKey("arr_" + i); i++) {
      inOrder.add(rest.remove("arr_" + i));
    }
    for (Map.Entry<String, Tensor> each : rest.entrySet()) {
      if (named.put(each.getKey(), each.getValue()) != null) {
        throw new BadInputException(
            "%s has the input '%s', and so has a file before it".formatted(file, each.getKey()));
      }
    }
  }

  private List<Tensor> arrange(List<TensorSpec> specs) throws BadInputException {
    List<String> keys = specs.stream().map(TensorSpec::key).toList();
    Map<String, Tensor> unused = new LinkedHashMap<>(named);
    Deque<Tensor> unnamed = new ArrayDeque<>(inOrder);
    List<Tensor> inputs = new ArrayList<>();
    List<String> missing = new ArrayList<>();
    for (TensorSpec spec : specs) {
      String name = unused.containsKey(spec.key()) ? spec.key() : spec.name();
      Tensor input = unused.containsKey(name) ? unused.remove(name) : unnamed.poll();
      if (input == null) {
        missing.add(spec.key());
      } else {
        inputs.add(input);
      }
    }
    if (!unused.isEmpty() || !missing.isEmpty()) {
      throw new BadInputException(
          "the model's inputs are %s, but the files %s"
              .formatted(keys, unused.isEmpty() ? "lack " + missing : "have " + unused.keySet()));
    }
    // The program reports a surplus.
    inputs.addAll(unnamed);
    return inputs;
  }

  private static boolean isNpz(Path file) {
    return hasExtension(file, ".npz");
  }

  private static boolean hasExtension(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }
}
