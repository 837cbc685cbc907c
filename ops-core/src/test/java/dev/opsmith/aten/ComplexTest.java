package dev.opsmith.aten;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.DType.COMPLEX64;
import static dev.opsmith.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.opsmith.ComplexNumber;
import dev.opsmith.Gradients;
import dev.opsmith.Ops;
import dev.opsmith.Tensor;
import dev.opsmith.conformance.Results;
import dev.opsmith.fixture.FixtureOps;
import java.util.List;
import org.junit.jupiter.api.Test;

final class ComplexTest {
  private final Tensor pairs = Tensor.of(new float[] {1, 2, 3, -4}, 2, 2);
  private final Tensor numbers = pairs.viewAsComplex();

  @Test
  void itPrintsBothParts() {
    assertThat(numbers.toString()).isEqualTo("Tensor(complex64, shape=[2]) [1.0+2.0j, 3.0-4.0j]");
  }

  @Test
  void theViewsShareTheirElementsAndTheirVersion() {
    long version = pairs.storage().version();
    numbers.mul_(2);
    assertThat(pairs.toFloatArray()).isEqualTo(new float[] {2, 4, 6, -8});
    assertThat(pairs.storage().version()).isGreaterThan(version);

    numbers.imag().fill_(7);
    assertThat(numbers.getComplex(1)).isEqualTo(new ComplexNumber(6, 7));
    assertThat(numbers.getComplex(1).minus(new ComplexNumber(1, 3)))
        .isEqualTo(new ComplexNumber(5, 4));
    assertThat(numbers.viewAsReal().storage()).isSameInstanceAs(pairs.storage());
  }

  @Test
  void aTargetMayOverlapAnInputOfTheOtherDtype() {
    numbers.copy_(pairs.view(4).narrow(0, 0, 2));

    assertThat(pairs.toFloatArray()).isEqualTo(new float[] {1, 0, 2, 0});
  }

  @Test
  void divisionDoesNotOverflowOnTheWay() {
    Tensor huge = Tensor.of(new double[] {1e200, 1e200}).viewAsComplex();

    assertThat(huge.div(huge).getComplex()).isEqualTo(new ComplexNumber(1, 0));
  }

  @Test
  void whatCannotTakeThemSaysSo() {
    assertRefused(numbers::exp, "aten::exp", "complex64");
    assertRefused(numbers::amax, "aten::amax", "complex64");
    assertRefused(() -> numbers.softmax(0), "aten::softmax", "complex64");
    assertRefused(() -> numbers.sort(), "aten::sort", "complex64");
    assertRefused(() -> numbers.view(1, 1, 1, 2).avgPool3d(new long[] {1, 1, 2}), "complex64");
    assertRefused(() -> numbers.view(1, 1, 2).maxPool2d(new long[] {1}), "complex64");
    assertRefused(numbers::toFloatArray, "complex64", "real()");
    assertRefused(() -> numbers.get(0).item(), "getComplex");
    assertRefused(() -> pairs.t().viewAsComplex(), "side by side");
  }

  @Test
  void aGradientIsRefusedAndNeverLost() {
    Tensor leaf = pairs.clone().requireGrad();
    Tensor written = Tensor.zeros(COMPLEX64, 2);
    written.viewAsReal().copy_(leaf);
    assertThat(
            assertThrows(
                UnsupportedOperationException.class,
                () -> written.abs().sum().add(leaf.sum()).backward()))
        .hasMessageThat()
        .contains("written through a view");
    assertThat(
            assertThrows(
                UnsupportedOperationException.class,
                () -> FixtureOps.frozen(leaf.viewAsComplex()).abs().sum().backward()))
        .hasMessageThat()
        .containsMatch("fixture::frozen.*complex");
  }

  @Test
  void gradientsFlowThroughComplexNumbersButNotThroughDetach() {
    Tensor leaf = pairs.clone().requireGrad();
    Tensor complex = leaf.mul(1).viewAsComplex();
    List<Tensor> gradients = Gradients.of(complex.abs().square().sum(), leaf, complex);
    Results.assertClose(gradients, List.of(pairs.mul(2), pairs.viewAsComplex().mul(2)));
    assertThat(complex.detach().viewAsReal().requiresGrad()).isFalse();
    assertThat(leaf.viewAsComplex().requiresGrad()).isTrue();
    assertThat(leaf.detach().viewAsComplex().requiresGrad()).isFalse();

    // By Parseval's theorem, the spectrum has the signal's energy.
    Results.assertClose(
        Gradients.of(Ops.fftFft(leaf, null, 0, "ortho").abs().square().sum(), leaf).get(0),
        pairs.mul(2));
  }
}
