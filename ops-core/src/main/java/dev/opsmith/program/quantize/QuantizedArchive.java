package dev.opsmith.program.quantize;

import static java.util.Objects.requireNonNull;

import dev.opsmith.DType;
import dev.opsmith.Tensor;
import dev.opsmith.io.binary.ElementCodec;
import dev.opsmith.program.archive.Archive;
import dev.opsmith.program.archive.Pt2Layers;
import dev.opsmith.program.graph.Graph;
import dev.opsmith.program.graph.NameGenerator;
import dev.opsmith.program.graph.Node;
import dev.opsmith.program.graph.Operand;
import dev.opsmith.program.graph.Plan;
import dev.opsmith.shape.Shapes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * An archive as it would be if the weights of its layers had been quantized. Each stretch of the
 * original's blobs becomes one blob, or one for each part.
 */
public final class QuantizedArchive {
  /** A smaller matrix would save next to nothing. */
  private static final int FEWEST_ELEMENTS = 1 << 10;

  private static final int SKIPPED_AT_A_TIME = 1 << 16;

  /** A stretch, and the first of the blobs that it becomes. */
  private record Move(Stretch stretch, int target, @Nullable QuantizedWeight quantized) {}

  private final Archive archive;
  private final List<Archive.Blob> blobs = new ArrayList<>();
  private final List<List<Move>> moves = new ArrayList<>();
  private final NameGenerator names = new NameGenerator();
  private final Set<String> sources = new HashSet<>();
  private final Graph graph;

  /** Takes the archive's linked plan, and the dtype that a blob of each dtype is held as. */
  public QuantizedArchive(
      Archive archive, Plan plan, UnaryOperator<DType> held, WeightFormat format) {
    this.archive = archive;
    Graph original = plan.graph();
    original.names().forEach(names::fresh);
    original.weights().forEach(weight -> sources.add(weight.source()));
    Pt2Layers layers = new Pt2Layers(original);
    Map<String, Boolean> isTransposed = orientations(original, layers);
    Map<Integer, List<Graph.Weight>> byBlob =
        original.weights().stream().collect(Collectors.groupingBy(Graph.Weight::storage));
    QuantizedCalls calls = new QuantizedCalls(layers, names);
    Map<String, List<Graph.Weight>> moved = new HashMap<>();
    for (int i = 0; i < archive.blobs().size(); i++) {
      Archive.Blob blob = archive.blobs().get(i);
      List<Graph.Weight> weights = byBlob.getOrDefault(i, List.of());
      boolean isKept =
          plan.isPinned(i)
              || blob.dtype().computeType() != DType.FLOAT32
              || weights.stream().anyMatch(weight -> weight.span() == 0);
      moves.add(new ArrayList<>());
      for (Stretch stretch :
          isKept ? List.of(new Stretch(0, blob.size(), weights)) : Stretch.of(weights)) {
        Optional<Boolean> orientation =
            isKept ? Optional.empty() : orientationOf(stretch, isTransposed);
        QuantizedWeight quantized =
            orientation
                .map(each -> new QuantizedWeight(stretch, each, held.apply(blob.dtype()), format))
                .orElse(null);
        Move move = new Move(stretch, blobs.size(), quantized);
        moves.get(i).add(move);
        stretch
            .weights()
            .forEach(weight -> moved.put(weight.name(), weightsFor(weight, move, calls)));
        addBlobs(move, blob);
      }
    }
    this.graph =
        new Graph(
            original.inputs(),
            original.conditions(),
            original.weights().stream()
                .flatMap(weight -> requireNonNull(moved.get(weight.name())).stream())
                .toList(),
            calls.rewrite(original),
            original.outputs(),
            original.widened());
  }

  public Graph graph() {
    return graph;
  }

  public List<Archive.Blob> blobs() {
    return blobs;
  }

  /** Returns what fills a flat tensor for each of the new blobs from the original's. */
  public Archive.BlobReader readerInto(List<Tensor> targets) {
    return (blob, elements) -> {
      Archive.Blob source = archive.blobs().get(blob);
      long at = 0;
      for (Move move : moves.get(blob)) {
        skip(elements, source.dtype(), move.stretch().start() - at);
        QuantizedWeight quantized = move.quantized();
        if (quantized == null) {
          elements.fill(targets.get(move.target()));
        } else {
          quantized.read(
              elements,
              source.dtype(),
              targets.subList(move.target(), move.target() + quantized.parts().size()));
        }
        at = move.stretch().end();
      }
      skip(elements, source.dtype(), source.size() - at);
    };
  }

  /**
   * Returns, for the name of each weight that a layer uses, whether the first such layer takes it
   * transposed.
   */
  private static Map<String, Boolean> orientations(Graph graph, Pt2Layers layers) {
    Map<String, Boolean> isTransposed = new HashMap<>();
    for (Node node : Node.withNested(graph.nodes()).toList()) {
      Pt2Layers.Layer layer = node instanceof Node.Call call ? layers.of(call) : null;
      if (layer != null) {
        isTransposed.putIfAbsent(layer.weight().name(), layer.isTransposed());
      }
    }
    return isTransposed;
  }

  /**
   * Returns whether a stretch's layer takes it transposed, or nothing if it is not worth
   * quantizing.
   */
  private static Optional<Boolean> orientationOf(
      Stretch stretch, Map<String, Boolean> isTransposed) {
    if (stretch.size() < FEWEST_ELEMENTS || !stretch.isOneMatrix()) {
      return Optional.empty();
    }
    return stretch.weights().stream()
        .map(weight -> isTransposed.get(weight.name()))
        .filter(Objects::nonNull)
        .findFirst();
  }

  private void addBlobs(Move move, Archive.Blob source) {
    QuantizedWeight quantized = move.quantized();
    if (quantized == null) {
      blobs.add(new Archive.Blob(source.type(), move.stretch().size()));
    } else {
      quantized
          .parts()
          .forEach(
              part ->
                  blobs.add(
                      new Archive.Blob(
                          ElementCodec.typeOf(part.dtype()), Shapes.count(shapeOf(part)))));
    }
  }

  private List<Graph.Weight> weightsFor(Graph.Weight weight, Move move, QuantizedCalls calls) {
    QuantizedWeight quantized = move.quantized();
    if (quantized == null) {
      return List.of(
          weight.at(move.target(), weight.offset() - move.stretch().start(), weight.strides()));
    }
    List<Graph.Weight> parts = new ArrayList<>();
    for (WeightFormat.Part part : quantized.parts()) {
      String source = weight.source() + part.suffix();
      while (!part.suffix().isEmpty() && !sources.add(source)) {
        source += "_";
      }
      parts.add(
          new Graph.Weight(
              names.fresh(weight.name() + part.suffix()),
              source,
              move.target() + parts.size(),
              0,
              part.shape(),
              LongStream.of(Shapes.rowMajorStrides(shapeOf(part))).boxed().toList()));
    }
    calls.add(
        weight.name(),
        quantized,
        parts.stream().<Operand>map(part -> new Operand.Value(part.name())).toList());
    return parts;
  }

  private static long[] shapeOf(WeightFormat.Part part) {
    return part.shape().stream().mapToLong(size -> size).toArray();
  }

  private static void skip(Archive.ElementSource elements, DType dtype, long count)
      throws IOException {
    for (long left = count; left > 0; left -= SKIPPED_AT_A_TIME) {
      elements.fill(Tensor.zeros(dtype, Math.min(left, SKIPPED_AT_A_TIME)));
    }
  }
}
