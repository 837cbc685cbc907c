package dev.opsmith.conformance;

import static com.google.common.truth.Truth.assertThat;
import static dev.opsmith.Refusals.assertRefused;

import dev.opsmith.DType;
import dev.opsmith.Gradients;
import dev.opsmith.MemoryFormat;
import dev.opsmith.Operator;
import dev.opsmith.Operators;
import dev.opsmith.Tensor;
import dev.opsmith.schema.Argument;
import dev.opsmith.testing.OpCheck.Promise;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@Tag("kernels")
final class ConformanceTest {
  private static final List<Case> CASES = Cases.all();

  /** Their results are random, undefined, not unique or sparse, so they have tests of their own. */
  private static final Pattern UNRECORDED =
      Pattern.compile(
          "aten::(multinomial|rand|randn|rand_like|randn_like|randperm|empty|empty_like|empty_permuted|empty_strided|new_empty"
              + "|_sample_dirichlet|_standard_gamma|bernoulli_?|binomial|cauchy_|exponential_?|geometric_"
              + "|log_normal_|normal_?|normal_functional|poisson|randint|randint_like|random_|uniform_"
              + "|_?linalg_svd|linalg_qr|sparse_coo_tensor|to_sparse|coalesce|is_coalesced|_nnz|indices|values|to_dense)(\\..*)?");

  @Test
  void resultsAndGradientsArePyTorchs() {
    Cases.checkEach(CASES.stream(), Case::verify);
  }

  @Test
  void refusalsNameTheOperatorAndChangeNothing() {
    Cases.checkEach(
        CASES.stream().filter(Case::isRefused),
        each -> {
          Map<String, Object> arguments = each.arguments();
          assertRefused(() -> each.operator().callNamed(arguments), each.operator().name() + ":");
          each.arguments()
              .forEach(
                  (name, before) -> {
                    if (before instanceof Tensor) {
                      Results.assertClose(arguments.get(name), before);
                    }
                  });
        });
  }

  @Test
  void viewsShareStorageWherePyTorchsDo() {
    Cases.checkEach(
        CASES.stream().filter(each -> each.isView().isPresent()),
        each -> {
          Map<String, Object> arguments = each.arguments();
          Object result = each.operator().callNamed(arguments);
          Tensor first = (Tensor) (result instanceof List<?> parts ? parts.get(0) : result);
          assertThat(
                  first.storage().asReal()
                      == ((Tensor) arguments.getOrDefault("self", arguments.get("A")))
                          .storage()
                          .asReal())
              .isEqualTo(each.isView().orElseThrow());
        });
  }

  @Test
  void schemasKeepTheirPromises() {
    Cases.checkEach(
        CASES.stream().filter(each -> !each.isRefused()),
        each ->
            Excuses.checkOf(each.operator()).skipping(Promise.GRADIENTS).check(each.arguments()));
  }

  @Test
  @Tag("heavy")
  void gradientsAreTheSlopes() {
    Cases.checkEach(
        Cases.own().stream().filter(each -> !each.isRefused()),
        each ->
            Excuses.checkOf(each.operator())
                .skipping(Promise.STRIDES, Promise.VARIANTS)
                .check(each.arguments()));
  }

  @Test
  void whatPyTorchDifferentiatesHasGradientsOfTheThirdOrder() {
    Cases.checkEach(
        CASES.stream().filter(each -> !each.differentiated().isEmpty()),
        each -> {
          Map<String, Object> arguments = each.arguments();
          Tensor[] leaves =
              each.differentiated().stream()
                  .flatMap(name -> Results.tensorsIn(arguments.get(name)).stream())
                  .map(Tensor::requireGrad)
                  .toArray(Tensor[]::new);
          List<Tensor> values =
              List.of((Tensor) Results.returns(each.operator().callNamed(arguments)).get(0));
          for (int order = 0; order < 3; order++) {
            values =
                Gradients.of(
                    values.stream()
                        .map(value -> value.square().sum())
                        .reduce(Tensor::add)
                        .orElseThrow(),
                    leaves);
          }
          assertThat(values.get(0).shape()).isEqualTo(leaves[0].shape());
        });
  }

  @Test
  void noGradientOfAComplexCallIsRefused() {
    Cases.checkEach(
        Cases.own().stream()
            .filter(each -> !each.isRefused() && each.toString().contains("complex"))
            // A comparison that is stored in a real tensor has no gradient to give.
            .filter(each -> !each.operator().name().matches("aten::(eq|ne)_.*")),
        each -> {
          Map<String, Object> arguments = each.arguments();
          arguments.replaceAll(
              (name, value) ->
                  value instanceof Tensor tensor && tensor.dtype().isComplex()
                      ? withHistory(value)
                      : value);
          for (Tensor result :
              Results.tensorsIn(Results.returns(each.operator().callNamed(arguments)))) {
            if (result.requiresGrad()) {
              result.abs().sum().backward();
            }
          }
        });
  }

  @Test
  void aCompositeIsMarkedDifferentiableIfAGradientEverFlowsThroughIt() {
    Map<Operator, Boolean> flows =
        Cases.own().stream()
            .filter(each -> !each.isRefused() && each.operator().isComposite())
            .filter(
                each -> each.operator().schema().arguments().stream().noneMatch(Argument::isOut))
            .collect(
                Collectors.toMap(Case::operator, ConformanceTest::hasGradient, Boolean::logicalOr));

    assertThat(flows.values()).containsAtLeast(true, false);
    assertThat(
            flows.keySet().stream()
                .filter(each -> each.isDifferentiable() != flows.get(each))
                .map(Operator::name)
                .toList())
        .isEmpty();
  }

  private static boolean hasGradient(Case call) {
    Map<String, Object> arguments = call.arguments();
    arguments.replaceAll(
        (name, value) ->
            name.matches(
                        "index|indices|mask|condition|target|offsets|offs|start|repeats|pivots|tensor_indices_or_sections")
                    || (name.equals("mat2") && call.operator().name().endsWith("int8pack_mm"))
                ? value
                : withHistory(value));
    try {
      return Results.tensorsIn(Results.returns(call.operator().callNamed(arguments))).stream()
          .anyMatch(Tensor::requiresGrad);
    } catch (IllegalArgumentException | UnsupportedOperationException refusesGradients) {
      return false;
    }
  }

  /** A floating-point copy: integers have no gradient, and an in-place call refuses a leaf. */
  private static Object withHistory(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(ConformanceTest::withHistory).toList();
    }
    if (!(value instanceof Tensor tensor)) {
      return value instanceof DType ? DType.FLOAT64 : value;
    }
    if (tensor.dtype().isComplex()) {
      return tensor
          .viewAsReal()
          .clone(MemoryFormat.CONTIGUOUS)
          .requireGrad()
          .clone()
          .viewAsComplex();
    }
    return (tensor.dtype().isFloatingPoint() ? tensor : tensor.to(DType.FLOAT32))
        .requireGrad()
        .clone();
  }

  @Test
  void everyOperatorHasACaseInThisRepository() {
    List<String> names =
        builtIn().map(Operator::name).filter(UNRECORDED.asMatchPredicate().negate()).toList();

    assertThat(
            Cases.own().stream()
                .filter(each -> !each.isRefused())
                .map(each -> each.operator().name())
                .collect(Collectors.toSet()))
        .containsAtLeastElementsIn(names);
  }

  @Test
  @EnabledIfSystemProperty(named = "opsmith.reference", matches = ".+")
  void schemasAreAtensAndCoverTheWantedList() throws IOException {
    List<String> schemas = builtIn().map(each -> each.schema().toString()).toList();

    assertThat(
            schemas.stream().filter(Predicate.not(reference("all-schemas.txt")::contains)).toList())
        .isEmpty();
    for (String wanted : List.of("operators.txt", "core-operators.txt", "suite-operators.txt")) {
      assertThat(reference(wanted).stream().filter(Predicate.not(schemas::contains)).toList())
          .isEmpty();
    }
  }

  private static Stream<Operator> builtIn() {
    return Operators.all().stream().filter(each -> each.name().startsWith("aten::"));
  }

  private static List<String> reference(String file) throws IOException {
    return Files.readString(Path.of(System.getProperty("opsmith.reference"), file))
        .replace("SymInt", "int")
        .replace("SymBool", "bool")
        .lines()
        .toList();
  }
}
