package dev.opsmith.program;

import static java.util.Objects.requireNonNull;

import dev.opsmith.DType;
import dev.opsmith.Operator;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.program.archive.Archive;
import dev.opsmith.program.archive.ArchiveFiles;
import dev.opsmith.program.compile.Rewriting;
import dev.opsmith.program.graph.Graph;
import dev.opsmith.program.graph.Plan;
import dev.opsmith.program.quantize.Int4Format;
import dev.opsmith.program.quantize.Int8Format;
import dev.opsmith.program.quantize.QuantizedArchive;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Loads programs with options.
 *
 * <pre>{@code
 * Program model = Program.loader().keepDtypes().widenHalves().load(Path.of("model.pt2"));
 * }</pre>
 *
 * <p>Get a loader from {@link Program#loader}. A loader is immutable, so each option returns a new
 * one.
 */
public final class ProgramLoader {
  static final ProgramLoader DEFAULT =
      new ProgramLoader(false, false, Map.of(), share -> {}, Rewriting.FULL, null);

  private static final String STREAM = "the stream";

  private final boolean widensHalves;
  private final boolean keepsDtypes;
  private final Map<String, Operator> bound;
  private final DoubleConsumer progress;
  private final Rewriting rewriting;
  private final @Nullable Quantization quantization;

  private ProgramLoader(
      boolean widensHalves,
      boolean keepsDtypes,
      Map<String, Operator> bound,
      DoubleConsumer progress,
      Rewriting rewriting,
      @Nullable Quantization quantization) {
    this.quantization = quantization;
    this.rewriting = rewriting;
    this.widensHalves = widensHalves;
    this.keepsDtypes = keepsDtypes;
    this.bound = bound;
    this.progress = progress;
  }

  /**
   * Returns a loader that uses float32 wherever the model has float16 or bfloat16, including its
   * inputs and outputs. Those weights then take twice the memory, and a cast to one of those dtypes
   * no longer rounds.
   */
  public ProgramLoader widenHalves() {
    return new ProgramLoader(true, keepsDtypes, bound, progress, rewriting, quantization);
  }

  /**
   * Returns a loader whose programs take and return uint8, int8 and int16 tensors in those dtypes.
   * We recommend this option. Without it, callers and their own operators see such tensors as
   * int32.
   */
  public ProgramLoader keepDtypes() {
    return new ProgramLoader(widensHalves, true, bound, progress, rewriting, quantization);
  }

  /**
   * Returns a loader that calls {@code operator} wherever the file calls {@code name}, whether or
   * not an operator with that name exists. Each argument is passed by name if your operator has a
   * parameter of that name, and otherwise by position. If the file never calls the name, the loader
   * prints a line on standard error and continues.
   *
   * @param name the overload's qualified name, such as {@code aten::gelu} or {@code
   *     aten::add.Tensor}
   * @throws IllegalArgumentException if the name does not have that form
   */
  public ProgramLoader bind(String name, Operator operator) {
    if (!name.contains("::") || name.endsWith(".default")) {
      throw new IllegalArgumentException(
          "\""
              + name
              + "\" is no operator's name; those read like aten::gelu and aten::add.Tensor");
    }
    Map<String, Operator> more = new HashMap<>(bound);
    more.put(name, requireNonNull(operator));
    return new ProgramLoader(widensHalves, keepsDtypes, more, progress, rewriting, quantization);
  }

  /**
   * Returns a loader that quantizes the weights of linear layers and embeddings. It does so as it
   * reads them, so the model is never in memory at full width. The program then calls operators
   * such as {@code opsmith::int8_linear}, and is saved in that form. The loader skips matrices of
   * fewer than 1,024 elements, float64 matrices, and matrices that the model writes to.
   */
  public ProgramLoader quantize(Quantization format) {
    return new ProgramLoader(
        widensHalves, keepsDtypes, bound, progress, rewriting, requireNonNull(format));
  }

  /**
   * Returns a loader whose programs do not apply {@code @ReplacedBy} patterns, including Opsmith's
   * own. The other compiler passes still run.
   */
  public ProgramLoader withoutPatterns() {
    return rewriting == Rewriting.NONE ? this : with(Rewriting.WITHOUT_PATTERNS);
  }

  /**
   * Returns a loader whose programs run each call exactly as it is written. The results are then
   * the same, bit for bit, as if you made those calls from Java.
   */
  public ProgramLoader withoutRewriting() {
    return with(Rewriting.NONE);
  }

  ProgramLoader with(Rewriting other) {
    return new ProgramLoader(widensHalves, keepsDtypes, bound, progress, other, quantization);
  }

  /**
   * Returns a loader that tells a listener what fraction of the weights it has read, from 0 to 1.
   * It calls the listener on the loading thread.
   */
  public ProgramLoader onProgress(DoubleConsumer listener) {
    return new ProgramLoader(
        widensHalves, keepsDtypes, bound, requireNonNull(listener), rewriting, quantization);
  }

  /**
   * Loads a program from a file as {@link Program#load(Path)} does, with this loader's options.
   *
   * @throws IOException if the file is truncated, corrupt or in another format. The message gives
   *     the file's name and the cause.
   * @throws IllegalArgumentException if the program calls operators that Opsmith cannot find. The
   *     message lists all of them.
   */
  public Program load(Path file) throws IOException {
    return ArchiveFiles.open(file, widensHalves, archive -> load(archive, file.toString()));
  }

  /**
   * Loads a program from a stream as {@link Program#load(InputStream)} does, with this loader's
   * options.
   */
  public Program load(InputStream in) throws IOException {
    requireNonNull(in, "the stream is null, as it is for a resource that was not found");
    return ArchiveFiles.open(in, STREAM, widensHalves, archive -> load(archive, STREAM));
  }

  /** Everything that can be checked is checked before the weights, which are slow to read. */
  Program load(Archive archive, String source) throws IOException {
    Graph graph = keepsDtypes ? archive.graph().keepingDtypes() : archive.graph();
    Plan plan =
        LinkedProgram.link(widensHalves ? graph.mapDtypes(this::held) : graph, bound, source);
    if (quantization == null) {
      return read(
          archive,
          plan,
          archive.blobs(),
          targets -> (blob, elements) -> elements.fill(targets.get(blob)));
    }
    QuantizedArchive quantized =
        new QuantizedArchive(
            archive,
            plan,
            this::held,
            switch (quantization) {
              case INT8 -> new Int8Format();
              case INT4 -> new Int4Format();
            });
    return read(
        archive,
        LinkedProgram.link(quantized.graph(), Map.of(), source),
        quantized.blobs(),
        quantized::readerInto);
  }

  private Program read(
      Archive archive,
      Plan plan,
      List<Archive.Blob> blobs,
      Function<List<Tensor>, Archive.BlobReader> readers)
      throws IOException {
    WeightLayout layout = new WeightLayout(blobs, this::held, plan);
    List<Storage> storages = layout.allocate();
    long total = archive.blobs().stream().mapToLong(Archive.Blob::bytes).sum();
    AtomicLong done = new AtomicLong();
    archive.read(
        readers.apply(layout.placesIn(storages)),
        count -> {
          long now = done.addAndGet(count);
          if (now < total && 100 * now / total > 100 * (now - count) / total) {
            progress.accept((double) now / (double) total);
          }
        });
    progress.accept(1);
    return new Program(layout.applyTo(plan), storages, rewriting);
  }

  private DType held(DType dtype) {
    return widensHalves && dtype.isFloatingPoint() ? dtype.computeType() : dtype;
  }
}
