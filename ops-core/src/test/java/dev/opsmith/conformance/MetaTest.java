package dev.opsmith.conformance;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.DType;
import dev.opsmith.Device;
import dev.opsmith.Generator;
import dev.opsmith.Layout;
import dev.opsmith.Operator;
import dev.opsmith.Operators;
import dev.opsmith.Ops;
import dev.opsmith.Storage;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.annotation.Tag;
import dev.opsmith.kernel.Arguments;
import dev.opsmith.state.Tensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** The Meta backend gives what the CPU gives, apart from the elements. */
@org.junit.jupiter.api.Tag("kernels")
final class MetaTest {
  private static final long SEED = Long.getLong("opsmith.seed", 1);
  private static final int TRIALS = Integer.getInteger("opsmith.trials", 25);

  /** The refusals that only the elements can cause. */
  private static final Pattern OF_ELEMENTS =
      Pattern.compile(
          "has no position -?[0-9]+ in|by zero|weights must be|non-zero weights|weights.* all zero|masked_scatter: aten::narrow"
              + "|failed for a matrix|negative or NaN|from 0 to 1|not positive definite|is singular|a pivot is"
              + "|offsets must rise|sum of the repeats|repeats must not be negative");

  @Test
  void recordedCallsAgreeWithTheCpu() {
    Cases.checkEach(Cases.all().stream(), each -> compare(each.operator(), each.arguments()));
  }

  @Test
  void arbitraryCallsAgreeWithTheCpu() {
    Map<String, List<Case>> recorded =
        Cases.own().stream()
            .filter(each -> !each.isRefused())
            .collect(Collectors.groupingBy(each -> each.operator().name()));
    List<String> faults = new ArrayList<>();
    for (Operator operator : Operators.all()) {
      ArbitraryCalls calls =
          new ArbitraryCalls(operator, recorded.getOrDefault(operator.name(), List.of()), SEED);
      for (int trial = 0; operator.name().startsWith("aten::") && trial < TRIALS; trial++) {
        Map<String, Object> arguments = calls.next();
        try {
          if (tensorsOf(arguments).allMatch(each -> each.layout() == Layout.STRIDED)
              && !arguments.containsValue(Layout.SPARSE_COO)) {
            compare(operator, arguments);
          }
        } catch (RuntimeException | AssertionError e) {
          faults.add(
              operator.name()
                  + " on "
                  + ArbitraryCalls.describe(arguments)
                  + ":\n    "
                  + e.toString().lines().limit(4).toList());
          break;
        }
      }
    }
    assertWithMessage("%s", String.join("\n", faults)).that(faults.size()).isEqualTo(0);
  }

  @Test
  void backwardGivesEachGradientTheShapeOfItsTensor() {
    Cases.checkEach(
        Cases.all().stream().filter(each -> !each.differentiated().isEmpty()),
        each -> {
          Map<String, Object> arguments = onMeta(each.operator(), each.arguments());
          List<Tensor> leaves =
              each.differentiated().stream()
                  .flatMap(name -> Results.tensorsIn(arguments.get(name)).stream())
                  .toList();
          leaves.forEach(Tensor::requireGrad);
          try {
            Tensor result = (Tensor) Results.returns(each.operator().callNamed(arguments)).get(0);
            result.backward(result.detach());
          } catch (UnsupportedOperationException e) {
            assertNeedsData(each.operator(), arguments, e, /* isBackward= */ true);
            return;
          }
          for (Tensor leaf : leaves) {
            assertThat(leaf.grad().device()).isEqualTo(Device.META);
            assertThat(leaf.grad().dtype()).isEqualTo(leaf.dtype());
            assertThat(leaf.grad().shape()).isEqualTo(leaf.shape());
          }
        });
  }

  @Test
  void aNetworkOfAnySizeIsPlannedAtOnce() {
    long side = 1L << 22;
    Tensor images = blank(2, 3, side, side);
    Tensor filters = blank(8, 3, 3, 3).requireGrad();
    Tensor features =
        Ops.conv2d(images.reflectionPad2d(new long[] {1, 1, 1, 1}), filters)
            .relu()
            .maxPool2d(new long[] {2});
    Tensor resized =
        Ops.upsampleBilinear2d(features, null, false, new double[] {2, 2})
            .adaptiveAvgPool2d(new long[] {side / 4, 2});
    Tensor tokens = Ops.layerNorm(resized.flatten(-2).transpose(1, 2), new long[] {8});
    Tensor attended = Ops.scaledDotProductAttention(tokens, tokens, tokens, null, 0, true);
    attended.logSoftmax(-1).mean().backward();

    assertThat(attended.shape()).isEqualTo(new long[] {2, side / 2, 8});
    assertThat(filters.grad().shape()).isEqualTo(filters.shape());
    Tensor tall = blank(1, 1L << 33, 8).requireGrad();
    tall.avgPool2d(new long[] {2}).adaptiveAvgPool2d(1L << 31, 3).sum().backward();
    assertThat(tall.grad().shape()).isEqualTo(tall.shape());
    assertThat(blank(1L << 40).multinomial(1L << 35).shape()).isEqualTo(new long[] {1L << 35});
    assertThat(Ops.arange(1L << 50, null, null, Device.META).flip(0).numel()).isEqualTo(1L << 50);
  }

  @Test
  void aTensorKeepsAllButItsElements() {
    Tensor meta = Ops.ones(new long[] {2, 3}, DType.BFLOAT16).t().to(Device.META);

    assertThat(describe(meta)).isEqualTo("bfloat16 [3, 2] strides [1, 3]");
    assertThat(meta.toString()).contains("Meta");
    for (Executable read :
        List.<Executable>of(
            meta::toFloatArray,
            () -> meta.getDouble(0, 0),
            () -> meta.to(Device.CPU),
            () -> meta.sum().item())) {
      assertThat(assertThrows(UnsupportedOperationException.class, read))
          .hasMessageThat()
          .contains("depends on the data");
    }
  }

  @Test
  void drawingOnMetaLeavesTheGeneratorAlone() {
    Generator generator = Generator.seeded(3);
    Ops.randn(new long[] {4}, generator, null, null, Device.META);
    assertThat(generator.nextLong()).isEqualTo(Generator.seeded(3).nextLong());
  }

  private static Tensor blank(long... shape) {
    return Ops.empty(shape, null, null, Device.META);
  }

  private static void compare(Operator operator, Map<String, Object> onCpu) {
    Map<String, Object> onMeta = onMeta(operator, onCpu);
    String actual;
    try {
      actual = outcome(operator, onMeta, Device.META);
    } catch (UnsupportedOperationException e) {
      assertNeedsData(operator, onMeta, e, /* isBackward= */ false);
      return;
    }
    String expected = outcome(operator, onCpu, Device.CPU);
    boolean countsMask = hasMask(onCpu) && expected.matches(".*(stretch|broadcast).*");
    if (!countsMask && !OF_ELEMENTS.matcher(expected).find()) {
      assertThat(actual).isEqualTo(expected);
    }
  }

  private static void assertNeedsData(
      Operator operator,
      Map<String, Object> arguments,
      UnsupportedOperationException e,
      boolean isBackward) {
    assertThat(e).hasMessageThat().contains("depends on the data");
    boolean hasMask = hasMask(arguments);
    boolean isTagged =
        operator.tags().contains(Tag.DATA_DEPENDENT_SHAPE)
            || operator.tags().contains(Tag.DATA_DEPENDENT_RESULT)
            || operator.schema().arguments().stream()
                .map(each -> operator.tags(each.name()))
                .anyMatch(
                    tags ->
                        tags.contains(ArgumentTag.INFERRED_FROM_DATA)
                            || (hasMask && tags.contains(ArgumentTag.SELECTS_IF_BOOL)));
    assertWithMessage("has a tag for: %s", e.getMessage())
        .that(isTagged || (isBackward && (hasMask || arguments.get("offs") != null)))
        .isTrue();
  }

  private static boolean hasMask(Map<String, Object> arguments) {
    return Results.tensorsIn(arguments.get("indices")).stream().anyMatch(Arguments::isMask);
  }

  private static String outcome(Operator operator, Map<String, Object> arguments, Device device) {
    try {
      List<?> results = Results.returns(operator.callNamed(arguments));
      Results.tensorsIn(results).forEach(each -> assertThat(each.device()).isEqualTo(device));
      return describe(results);
    } catch (IllegalArgumentException e) {
      return e.getMessage();
    }
  }

  private static String describe(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(MetaTest::describe).toList().toString();
    } else if (!(value instanceof Tensor tensor)) {
      return String.valueOf(value);
    } else {
      // A stride that no step ever takes may be anything.
      long[] strides =
          IntStream.range(0, tensor.dim())
              .mapToLong(
                  dim -> tensor.numel() == 0 || tensor.size(dim) == 1 ? 0 : tensor.stride(dim))
              .toArray();
      return "%s %s strides %s"
          .formatted(tensor.dtype(), Arrays.toString(tensor.shape()), Arrays.toString(strides));
    }
  }

  private static Stream<Tensor> tensorsOf(Map<String, Object> arguments) {
    return arguments.values().stream().flatMap(value -> Results.tensorsIn(value).stream());
  }

  private static Map<String, Object> onMeta(Operator operator, Map<String, Object> arguments) {
    Map<String, Object> moved = new LinkedHashMap<>(arguments);
    moved.replaceAll(
        (name, value) ->
            value instanceof Device ? Device.META : Tensors.map(value, MetaTest::sameViewOnMeta));
    if (operator.schema().arguments().stream().anyMatch(each -> each.name().equals("device"))
        && tensorsOf(arguments).findAny().isEmpty()) {
      moved.put("device", Device.META);
    }
    return moved;
  }

  private static Tensor sameViewOnMeta(Tensor tensor) {
    Storage storage = tensor.storage();
    return Tensor.over(
        storage.copyTo(Device.META, 0, storage.size()),
        tensor.storageOffset(),
        tensor.shape(),
        tensor.strides());
  }
}
