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
 * A sequence of operator calls with its weights. Each name is resolved once, when the program is
 * loaded. The first run with new input shapes compiles the calls for them, which may change results
 * by rounding. Whenever an interceptor, a subclass or a gradient could see the calls, they are made
 * as they are written instead.
 *
 * <p>Many threads may run one program at once. If it writes to its own weights, as a model with a
 * counter or a cache does, they take turns; {@link #fork} gives each conversation a state of its
 * own. Java's serialization and Kryo can both send it.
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
   * Reads what {@code torch.export.save} or {@link #save} wrote. Nothing is ever unpickled.
   *
   * @throws IOException with the file's name and the cause, if it is truncated, corrupt or foreign
   * @throws IllegalArgumentException with all of their names, if operators are missing
   */
  public static Program load(Path file) throws IOException {
    return loader().load(file);
  }

  /**
   * Does the same for a stream, such as a resource's. It copies the stream to a temporary file,
   * which it deletes afterwards, and leaves the stream open.
   */
  public static Program load(InputStream in) throws IOException {
    return loader().load(in);
  }

  /** Returns a loader, for a file that needs more than {@link #load} does. */
  public static ProgramLoader loader() {
    return ProgramLoader.DEFAULT;
  }

  /**
   * Runs a function once, on a copy of an example, and returns the operator calls that it made. Any
   * other tensor that it uses is copied, and becomes a weight.
   *
   * @param freeDims the input's dimensions whose size may vary, such as 0 for a batch; the others
   *     stay as the example's are
   * @throws IllegalStateException if the function reads what the program would then hold fixed: an
   *     element that depends on the input, or a size that may vary
   */
  public static Program trace(UnaryOperator<Tensor> function, Tensor example, int... freeDims) {
    return trace(inputs -> List.of(function.apply(inputs.get(0))), List.of(example), freeDims);
  }

  /** Does the same for several inputs and outputs. Each input has the free dimensions. */
  public static Program trace(
      UnaryOperator<List<Tensor>> function, List<Tensor> examples, int... freeDims) {
    Trace trace = Tracer.trace(function, examples, freeDims);
    return new Program(trace.link(), trace.storages(), Rewriting.FULL);
  }

  /**
   * Returns the outputs for these inputs.
   *
   * @throws IllegalArgumentException if an input is not like its {@link #inputs spec}, or an
   *     operator or one of the model's assertions refuses it
   * @throws CancellationException before the next step, if the thread is interrupted. It stays
   *     interrupted.
   * @throws IllegalStateException if an earlier run failed after it had begun to write to a large
   *     buffer, until {@link #reset} is called
   */
  public List<Tensor> run(Tensor... inputs) {
    return linked().run(inputs);
  }

  /**
   * Does what {@link #run} does, with the inputs and the outputs under their {@link TensorSpec#key
   * keys}. The outputs are in the model's order.
   *
   * <pre>{@code
   * Tensor logits = model.runNamed(Map.of("input_ids", ids, "attention_mask", mask)).get("logits");
   * }</pre>
   *
   * @throws IllegalArgumentException with the right keys, if one is missing or unknown
   */
  public Map<String, Tensor> runNamed(Map<String, Tensor> inputs) {
    Graph graph = linked().graph();
    return NamedTensors.byKey(graph.outputs(), run(NamedTensors.inOrder(graph.inputs(), inputs)));
  }

  /**
   * Returns a program with its own copy of each buffer that runs write to, as that buffer is now.
   * It shares the other weights and the compiled plans with this program, and the two may run at
   * the same time.
   *
   * @throws IllegalStateException if this program needs a {@link #reset}
   */
  public Program fork() {
    return new Program(fields, linked().fork());
  }

  /**
   * Puts each buffer that runs write to back as it was loaded, or as it was given to {@link
   * #withWeights}. Forks are not affected.
   */
  public void reset() {
    linked().reset();
  }

  /**
   * Returns copies of the parameters, buffers and constants, by their names in PyTorch and in the
   * model's order. Weights that are tied get one copy, under each of their names. The map is the
   * caller's to change.
   */
  public Map<String, Tensor> weights() {
    return linked().copyWeights();
  }

  /**
   * Returns a program that uses these very tensors for their names, and shares the other weights
   * with this one. Gradients reach them, later writes to them are seen, and {@link #save} stores
   * what they then hold. A weight that is tied to a given one is replaced too.
   *
   * <pre>{@code
   * Map<String, Tensor> weights = model.weights();
   * weights.get("head.weight").requireGrad();
   * Program trainable = model.withWeights(weights);
   * }</pre>
   *
   * @throws IllegalArgumentException with the nearest names, if a name is unknown or a tensor has
   *     another shape or dtype
   */
  public Program withWeights(Map<String, Tensor> weights) {
    return new Program(linked().withWeights(weights));
  }

  /**
   * Returns a program that has copies of the weights on a device, and runs there. Its outputs are
   * on that device, and it copies any input that is on the CPU. A program that is there already
   * returns itself.
   *
   * @throws UnsupportedOperationException if no backend has the device, or it lacks a weight's
   *     dtype
   */
  public Program to(Device device) {
    return device.equals(linked().device()) ? this : new Program(linked().to(device));
  }

  /** Returns what {@link #run} takes, in order. */
  public List<TensorSpec> inputs() {
    Graph graph = linked().graph();
    return graph.shown(graph.inputs()).stream().map(TensorSpec::new).toList();
  }

  /** Returns what {@link #run} gives, in order. */
  public List<TensorSpec> outputs() {
    Graph graph = linked().graph();
    return graph.shown(graph.outputs()).stream().map(TensorSpec::new).toList();
  }

  /** Returns the sorted names of the operators that it calls, which its saved file needs too. */
  public List<String> operators() {
    return List.copyOf(linked().graph().operators().keySet());
  }

  /**
   * Writes the program in Opsmith's own format. If that fails, a file that was there is as it was.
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
