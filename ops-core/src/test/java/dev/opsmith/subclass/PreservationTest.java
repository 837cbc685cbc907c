package dev.opsmith.subclass;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;

import dev.opsmith.Call;
import dev.opsmith.DType;
import dev.opsmith.Index;
import dev.opsmith.Layout;
import dev.opsmith.Ops;
import dev.opsmith.Parameter;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.Intercept;
import dev.opsmith.conformance.Case;
import dev.opsmith.conformance.Cases;
import dev.opsmith.conformance.Results;
import dev.opsmith.fixture.FixtureOps;
import dev.opsmith.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class PreservationTest {
  private static final Set<String> INDICES =
      Set.of("index", "indices", "mask", "attn_mask", "condition");

  private final Tensor plain = Ops.arange(4.0);
  private final Labelled first = new Labelled(Ops.arange(4.0), "first");

  static final class Finer extends Labelled {
    Finer(Tensor base, String label) {
      super(base, label);
    }
  }

  /** Its composites run on the original arguments. */
  static final class Watched extends Labelled {
    Watched(Tensor base, String label) {
      super(base, label);
    }

    @Intercept
    static Object all(Call call) {
      return call.proceed();
    }
  }

  static final class Other extends Tensor {
    Other(Tensor base) {
      super(base);
    }
  }

  static final class Merging extends Labelled {
    Merging(Tensor base, String label) {
      super(base, label);
    }

    @Override
    protected Tensor adopt(Tensor result, Call call) {
      String labels =
          call.tensors().stream()
              .filter(Merging.class::isInstance)
              .map(each -> ((Merging) each).label)
              .collect(Collectors.joining("+"));
      return result.dtype() == DType.BOOL ? result : new Merging(result, labels);
    }
  }

  @Test
  void everyOperatorKeepsTheClassAndTheFieldsOfAnyOneArgument() {
    Cases.checkEach(
        Cases.own().stream().filter(each -> !each.isRefused()),
        each -> {
          for (String name : each.arguments().keySet()) {
            checkWith(each, name, Labelled::new);
            checkWith(each, name, Watched::new);
          }
        });
  }

  @Test
  void soDoTheOperatorsThatHaveNoRecordedCase() {
    Tensor sparse = first.toSparse();

    Stream.of(
            first.add(1).multinomial(2),
            first.emptyLike(),
            first.newEmpty(1),
            sparse,
            sparse.coalesce(),
            sparse.values(),
            sparse.indices(),
            sparse.toDense(),
            Ops.sparseCooTensor(Ops.arange(4).view(1, 4), first))
        .forEach(result -> assertLabel(result, "first"));
  }

  @Test
  void everyWayInKeepsIt() {
    List<Tensor> results =
        new ArrayList<>(
            List.of(
                plain.add(first),
                Ops.neg(first),
                FixtureOps.cube(first),
                first.get(1),
                first.get(Index.from(2)),
                first.topk(1).indices()));
    results.addAll(first.chunk(2));
    results.addAll(List.of(FixtureOps.halves(first).first(), FixtureOps.halves(first).second()));

    results.forEach(result -> assertLabel(result, "first"));
  }

  @Test
  void theFirstOfTheMostDerivedClassGivesTheFields() {
    Tensor joined =
        Ops.cat(List.of(plain, first, new Finer(plain, "finer"), new Finer(plain, "later")));

    assertThat(joined).isInstanceOf(Finer.class);
    assertLabel(joined, "finer");
    assertLabel(first.add(new Labelled(plain, "second")), "first");
  }

  @Test
  void aSubclassMayMergeOrDecline() {
    Tensor sum = new Merging(plain, "a").add(new Merging(plain, "b"));

    assertLabel(sum, "a+b");
    assertThat(sum.gt(1).getClass()).isEqualTo(Tensor.class);
  }

  @Test
  void aParameterDeclinesEverything() {
    Parameter parameter = new Parameter(plain);

    assertThat(parameter.add(plain).getClass()).isEqualTo(Tensor.class);
    assertThat(parameter.contiguous().getClass()).isEqualTo(Tensor.class);
    assertLabel(parameter.add(first), "first");
    assertThat(parameter.add_(first)).isSameInstanceAs(parameter);
  }

  @Test
  void unrelatedClassesAreRefusedBeforeAnythingIsWritten() {
    assertRefused(
        () -> first.add_(new Other(plain)), "aten::add_.Tensor", "Labelled", "Other", "plain()");
    assertRefused(() -> new Watched(plain, "w").sub(new Other(plain)), "Watched", "Other");
    assertRefused(() -> new Other(plain).typeAs(new Watched(plain, "w")), "Watched", "Other");
    assertThat(first.toLongArray()).isEqualTo(new long[] {0, 1, 2, 3});
  }

  @Test
  void theDataDecidesAndNotTheIndex() {
    Tensor mask = plain.gt(1).as(Other::new);

    assertLabel(first.get(mask), "first");
    assertThat(plain.get(mask).getClass()).isEqualTo(Tensor.class);
    assertThat(first.set(0, Index.of(mask))).isSameInstanceAs(first);
  }

  @Test
  void watchingChangesNeitherMasksNorSparseGradients() {
    Tensor data = new Other(Ops.ones(2, 2));
    Tensor dense = new Watched(plain.requireGrad(), "w").toSparse().toDense();
    dense.sum().backward();

    assertThat(Ops.scaledDotProductAttention(data, data, data, new Watched(Ops.ones(2, 2), "mask")))
        .isInstanceOf(Other.class);
    assertThat(dense.layout()).isEqualTo(Layout.STRIDED);
    assertThat(plain.grad().toLongArray()).isEqualTo(new long[] {1, 1, 1, 1});
  }

  @Test
  void asIsAViewOfTheDataAndTheHistory() {
    Other view = plain.as(Other::new);
    view.set(7, 0);
    view.requireGrad().mul(2).sum().backward();

    assertThat(plain.getLong(0)).isEqualTo(7);
    assertThat(plain.grad().toLongArray()).isEqualTo(new long[] {2, 2, 2, 2});
    assertThat(view.plain().getClass()).isEqualTo(Tensor.class);
  }

  private static void checkWith(
      Case recorded, String name, BiFunction<Tensor, String, Labelled> wrap) {
    Map<String, Object> arguments = recorded.arguments();
    if (arguments.get(name) instanceof Tensor tensor) {
      arguments.put(name, wrap.apply(tensor, name));
    } else if (!Results.tensorsIn(arguments.get(name)).isEmpty()) {
      arguments.put(
          name,
          ((List<?>) arguments.get(name))
              .stream()
                  .map(each -> each == null ? null : wrap.apply((Tensor) each, name))
                  .toList());
    } else {
      return;
    }
    int constructed = Labelled.CONSTRUCTED.get();
    Object result = recorded.operator().callNamed(arguments);

    Results.assertReturns(result, recorded.results());
    assertThat(Labelled.CONSTRUCTED.get()).isEqualTo(constructed);
    Schema schema = recorded.operator().schema();
    for (Tensor tensor : Results.tensorsIn(Results.returns(result))) {
      if (schema.returns().get(0).type().isMutable()) {
        assertThat(tensor)
            .isSameInstanceAs(
                arguments.get(
                    arguments.containsKey("out") ? "out" : schema.arguments().get(0).name()));
      } else if (INDICES.contains(name) && !schema.name().equals("aten::where.Scalar")) {
        // That one has no other tensor, and so works on its mask as data.
        assertThat(tensor.getClass()).isEqualTo(Tensor.class);
      } else {
        assertLabel(tensor, name);
      }
    }
  }

  private static void assertLabel(Tensor tensor, String label) {
    assertThat(tensor).isInstanceOf(Labelled.class);
    assertThat(((Labelled) tensor).label).isEqualTo(label);
  }
}
