package dev.opsmith.program;

import dev.opsmith.Device;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.io.binary.BinaryFiles;
import dev.opsmith.program.archive.SavedProgram;
import dev.opsmith.program.compile.Rewriting;
import dev.opsmith.program.graph.Graph;
import dev.opsmith.program.graph.Plan;
import dev.opsmith.program.graph.Trace;
import dev.opsmith.program.graph.Tracer;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A model that Opsmith can run: a sequence of operator calls, together with their weights.
 *
 * <pre>{@code
 * Program model = Program.load(Path.of("model.pt2"));
 * List<Tensor> outputs = model.run(input);
 * }</pre>
 *
 * <p>A program looks up its operators once, when it is loaded. The first run with new input shapes
 * compiles the calls for those shapes, which may change how the results are rounded. If
 * interceptors, subclasses of {@code Tensor} or gradients are involved, the program runs the
 * original calls instead.
 *
 * <p>Many threads may run one program at once. If the model writes to its buffers, such as a
 * counter or a cache, concurrent calls to {@link #run} wait for each other. Use {@link #fork} to
 * give each conversation its own state.
 *
 * <p>You can send a program with Java serialization or with Kryo.
 */
public final class Program implements Serializable {
  private static final long serialVersionUID = 1;

  private final SerializedFields fields;

  /** A serializer that copies fields leaves this null, and the first use fills it. */
  private transient volatile @Nullable LinkedProgram linked;

  Program(Plan plan, List<Storage> storages, Rewriting rewriting) {
    this(new LinkedProgram(plan, storages, rewriting));
  }

  private Program(SerializedFields original, LinkedProgram fork) {
    this.fields = new SerializedFields(original, fork);
    this.linked = fork;
  }

  private Program(LinkedProgram linked) {
    this.fields = new SerializedFields(linked);
    this.linked = linked;
  }

  @SuppressWarnings("UnusedMethod") // Kryo starts from an empty one.
  private Program() {
    this.fields = new SerializedFields();
  }

  /**
   * Loads a program from a file that {@code torch.export.save} or {@link #save} wrote. Opsmith
   * never unpickles anything.
   *
   * @throws IOException if the file is truncated, corrupt or in another format. The message gives
   *     the file's name and the cause.
   * @throws IllegalArgumentException if the program calls operators that Opsmith cannot find. The
   *     message lists all of them.
   */
  public static Program load(Path file) throws IOException {
    return loader().load(file);
  }

  /**
   * Loads a program from a stream, such as a resource in a jar. This method copies the stream to a
   * temporary file, deletes that file afterwards, and does not close the stream. Otherwise it
   * behaves like {@link #load(Path)}.
   */
  public static Program load(InputStream in) throws IOException {
    return loader().load(in);
  }

  /** Returns a loader, whose options let you change how a program is loaded. */
  public static ProgramLoader loader() {
    return ProgramLoader.DEFAULT;
  }

  /**
   * Runs a function once on a copy of an example input, and records its operator calls as a
   * program. If the function uses any other tensor, the program stores a copy of it as a weight.
   *
   * @param freeDims the input's dimensions whose sizes may vary, such as 0 for a batch. The other
   *     dimensions are fixed at the example's sizes.
   * @throws IllegalStateException if the function reads a value that could differ between runs,
   *     such as an element that depends on the input, or a size that may vary
   */
  public static Program trace(UnaryOperator<Tensor> function, Tensor example, int... freeDims) {
    return trace(inputs -> List.of(function.apply(inputs.get(0))), List.of(example), freeDims);
  }

  /**
   * Records a function that has several inputs and outputs as a program. The dimensions in {@code
   * freeDims} may vary in every input. Otherwise this behaves like {@link #trace(UnaryOperator,
   * Tensor, int...)}.
   */
  public static Program trace(
      UnaryOperator<List<Tensor>> function, List<Tensor> examples, int... freeDims) {
    Trace trace = Tracer.trace(function, examples, freeDims);
    return new Program(trace.link(), trace.storages(), Rewriting.FULL);
  }

  /**
   * Runs the program on these inputs, and returns its outputs.
   *
   * @throws IllegalArgumentException if an input does not match its entry in {@link #inputs}, or an
   *     operator or one of the model's assertions rejects it
   * @throws CancellationException if the thread is interrupted. The run stops before its next step,
   *     and the thread's interrupt flag stays set.
   * @throws IllegalStateException if an earlier run failed after it had begun to write to a large
   *     buffer, and you have not called {@link #reset} since
   */
  public List<Tensor> run(Tensor... inputs) {
    return linked().run(inputs);
  }

  /**
   * Runs the program like {@link #run}, but takes the inputs and returns the outputs by their
   * {@link TensorSpec#key keys}. The returned map is in the order of the model's outputs.
   *
   * <pre>{@code
   * Tensor logits = model.runNamed(Map.of("input_ids", ids, "attention_mask", mask)).get("logits");
   * }</pre>
   *
   * @throws IllegalArgumentException if a key is missing or unknown. The message lists the correct
   *     keys.
   */
  public Map<String, Tensor> runNamed(Map<String, Tensor> inputs) {
    Graph graph = linked().graph();
    return NamedTensors.byKey(graph.outputs(), run(NamedTensors.inOrder(graph.inputs(), inputs)));
  }

  /**
   * Returns a program that starts from this program's current state, and can run in parallel with
   * it. The fork has its own copy of each buffer that the model writes to. It shares the other
   * weights and the compiled plans with this program.
   *
   * @throws IllegalStateException if an earlier run failed, and this program needs a {@link #reset}
   */
  public Program fork() {
    return new Program(fields, linked().fork());
  }

  /**
   * Restores each buffer that the model writes to. The buffer gets the values that it had when it
   * was loaded, or when it was passed to {@link #withWeights}. Forks are not affected.
   */
  public void reset() {
    linked().reset();
  }

  /**
   * Returns copies of the parameters, buffers and constants, by their names in PyTorch and in the
   * model's order. For tied weights, the map has the same copy under each of their names. You may
   * modify the map.
   */
  public Map<String, Tensor> weights() {
    return linked().copyWeights();
  }

  /**
   * Returns a program that uses the given tensors as its weights of those names, without copying
   * them. It shares the other weights with this program. Gradients reach your tensors, the program
   * sees later writes to them, and {@link #save} stores their current values. Replacing a weight
   * also replaces any weights that are tied to it.
   *
   * <pre>{@code
   * Map<String, Tensor> weights = model.weights();
   * weights.get("head.weight").requireGrad();
   * Program trainable = model.withWeights(weights);
   * }</pre>
   *
   * @throws IllegalArgumentException if a name is unknown, or a tensor has the wrong shape or
   *     dtype. The message lists the closest names.
   */
  public Program withWeights(Map<String, Tensor> weights) {
    return new Program(linked().withWeights(weights));
  }

  /**
   * Returns a program that runs on a device, with copies of the weights there. It copies any CPU
   * inputs to the device, and its outputs are on the device. If this program is already on the
   * device, it returns itself.
   *
   * @throws UnsupportedOperationException if no backend has the device, or the backend does not
   *     support a weight's dtype
   */
  public Program to(Device device) {
    return device.equals(linked().device()) ? this : new Program(linked().to(device));
  }

  /** Returns a description of each input that {@link #run} takes, in order. */
  public List<TensorSpec> inputs() {
    Graph graph = linked().graph();
    return graph.shown(graph.inputs()).stream().map(TensorSpec::new).toList();
  }

  /** Returns a description of each output that {@link #run} returns, in order. */
  public List<TensorSpec> outputs() {
    Graph graph = linked().graph();
    return graph.shown(graph.outputs()).stream().map(TensorSpec::new).toList();
  }

  /**
   * Returns the sorted names of the operators that this program calls. Loading the saved program
   * requires the same operators.
   */
  public List<String> operators() {
    return List.copyOf(linked().graph().operators().keySet());
  }

  /**
   * Writes the program to a file in Opsmith's own format. If writing fails, any existing file is
   * left unchanged.
   */
  public void save(Path file) throws IOException {
    BinaryFiles.write(file, out -> linked().write(Channels.newOutputStream(out)));
  }

  /** Returns a line for each input, weight, step and output. */
  @Override
  public String toString() {
    return linked().graph().print(linked().storages());
  }

  private LinkedProgram linked() {
    LinkedProgram known = linked;
    if (known == null) {
      synchronized (fields) {
        known = linked;
        if (known == null) {
          known = fields.open();
          linked = known;
        }
      }
    }
    return known;
  }

  private Object writeReplace() {
    return new Saved(this);
  }

  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw new InvalidObjectException("a Program is serialized in its saved format");
  }

  /** The length of the saved format, and then its bytes. */
  private static final class Saved implements Serializable {
    private static final long serialVersionUID = 1;

    private transient Program program;

    /** Null in a stream from a release that rewrote nothing. */
    private final @Nullable String rewriting;

    Saved(Program program) {
      this.rewriting = program.linked().rewriting().name();
      this.program = program;
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      LinkedProgram linked = program.linked();
      out.writeLong(SavedProgram.lengthOf(linked.graph(), linked.storages()));
      linked.write(out);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      long length = in.readLong();
      program =
          loader()
              .with(rewriting == null ? Rewriting.FULL : Rewriting.valueOf(rewriting))
              .load(new SavedProgram(Channels.newChannel(in), length), "the serialized program");
    }

    private Object readResolve() {
      return program;
    }
  }
}
