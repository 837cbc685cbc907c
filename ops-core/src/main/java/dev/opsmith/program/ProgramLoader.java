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

/** A way to load programs, from {@link Program#loader}. Each choice returns a new loader. */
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
   * Computes in float32 wherever the model has float16 or bfloat16, inputs and outputs included.
   * Its weights then take twice the memory, and a cast to a half no longer rounds.
   */
  public ProgramLoader widenHalves() {
    return new ProgramLoader(true, keepsDtypes, bound, progress, rewriting, quantization);
  }

  /**
   * Takes and returns uint8, int8 and int16 as the model has them, which is recommended. Otherwise
   * callers and their own operators see those as int32.
   */
  public ProgramLoader keepDtypes() {
    return new ProgramLoader(widensHalves, true, bound, progress, rewriting, quantization);
  }

  /**
   * Calls an operator of your choice wherever the file has this name, be there such an operator or
   * not. It gets each argument by its name if it has that, and otherwise by its position. If the
   * file never calls the name, loading says so on standard error, and goes on.
   *
   * @param name qualified, with its overload: {@code aten::gelu}, {@code aten::add.Tensor}
   * @throws IllegalArgumentException if the name is not of that form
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
   * Quantizes the weights of linear layers and embeddings as they are read, so the model is never
   * in memory at full width. The program then calls operators such as {@code opsmith::int8_linear},
   * and is saved in that form. Matrices of fewer than 1,024 elements, float64 ones and those that
   * runs write to stay as they are.
   */
  public ProgramLoader quantize(Quantization format) {
    return new ProgramLoader(
        widensHalves, keepsDtypes, bound, progress, rewriting, requireNonNull(format));
  }

  /**
   * Replaces no {@code @ReplacedBy} pattern, be it a library's or one of Opsmith's own. The other
   * passes still run.
   */
  public ProgramLoader withoutPatterns() {
    return rewriting == Rewriting.NONE ? this : with(Rewriting.WITHOUT_PATTERNS);
  }

  /**
   * Makes each call as it is written, so that the results are those of the same calls from Java,
   * bit for bit.
   */
  public ProgramLoader withoutRewriting() {
    return with(Rewriting.NONE);
  }

  ProgramLoader with(Rewriting other) {
    return new ProgramLoader(widensHalves, keepsDtypes, bound, progress, other, quantization);
  }

  /** Tells a listener, on the loading thread, what share of the weights has been read, up to 1. */
  public ProgramLoader onProgress(DoubleConsumer listener) {
    return new ProgramLoader(
        widensHalves, keepsDtypes, bound, requireNonNull(listener), rewriting, quantization);
  }

  /**
   * Does what {@link Program#load(Path)} does, with this loader's choices.
   *
   * @throws IOException with the file's name and the cause, if it is truncated, corrupt or foreign
   * @throws IllegalArgumentException with all of their names, if operators are missing
   */
  public Program load(Path file) throws IOException {
    return ArchiveFiles.open(file, widensHalves, archive -> load(archive, file.toString()));
  }

  /** Does what {@link Program#load(InputStream)} does, with this loader's choices. */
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
