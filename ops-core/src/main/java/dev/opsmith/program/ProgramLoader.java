package dev.opsmith.program;

import static java.util.Objects.requireNonNull;

import dev.opsmith.Device;
import dev.opsmith.Operator;
import dev.opsmith.Storage;
import dev.opsmith.io.binary.ElementType;
import dev.opsmith.program.archive.Archive;
import dev.opsmith.program.archive.ArchiveFiles;
import dev.opsmith.program.graph.Plan;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;

/** A way to load programs, from {@link Program#loader}. Each choice returns a new loader. */
public final class ProgramLoader {
  static final ProgramLoader DEFAULT = new ProgramLoader(false, Map.of(), share -> {});

  private static final String STREAM = "the stream";

  private final boolean widensHalves;
  private final Map<String, Operator> bound;
  private final DoubleConsumer progress;

  private ProgramLoader(
      boolean widensHalves, Map<String, Operator> bound, DoubleConsumer progress) {
    this.widensHalves = widensHalves;
    this.bound = bound;
    this.progress = progress;
  }

  /**
   * Computes in float32 wherever the model has float16 or bfloat16, which are otherwise refused.
   */
  public ProgramLoader widenHalves() {
    return new ProgramLoader(true, bound, progress);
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
    return new ProgramLoader(widensHalves, more, progress);
  }

  /** Tells a listener, on the loading thread, what share of the weights has been read, up to 1. */
  public ProgramLoader onProgress(DoubleConsumer listener) {
    return new ProgramLoader(widensHalves, bound, requireNonNull(listener));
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
    Plan plan = LinkedProgram.link(archive.graph(), bound, source);
    List<Storage> storages = allocate(archive.blobs());
    long total = archive.blobs().stream().mapToLong(Archive.Blob::bytes).sum();
    AtomicLong done = new AtomicLong();
    archive.read(
        storages,
        count -> {
          long now = done.addAndGet(count);
          if (now < total && 100 * now / total > 100 * (now - count) / total) {
            progress.accept((double) now / (double) total);
          }
        });
    progress.accept(1);
    return new Program(plan, storages);
  }

  /**
   * Before JDK 21, G1 never moves a large array, and a heap that grows leaves gaps between them. So
   * they are made all at once, and if need be again when it has grown.
   */
  private static List<Storage> allocate(List<Archive.Blob> blobs) throws IOException {
    long needed =
        blobs.stream()
            .mapToLong(blob -> ElementType.bytesInMemory(blob.type().dtype(), blob.size()))
            .sum();
    long heap = Runtime.getRuntime().maxMemory();
    OutOfMemoryError failure = null;
    for (int attempt = 0; attempt < 2 && needed < heap; attempt++) {
      try {
        return blobs.stream()
            .map(blob -> Storage.allocate(Device.CPU, blob.type().dtype(), blob.size()))
            .toList();
      } catch (OutOfMemoryError e) {
        failure = e;
      }
    }
    throw new IOException(
        "its weights take %s MB, which a heap of %s MB has no room for; raise -Xmx, and set -Xms to the same"
            .formatted(needed >> 20, heap >> 20),
        failure);
  }
}
