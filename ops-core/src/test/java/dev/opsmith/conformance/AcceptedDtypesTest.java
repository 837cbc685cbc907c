package dev.opsmith.conformance;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.opsmith.DType;
import dev.opsmith.Operator;
import dev.opsmith.Scalar;
import dev.opsmith.Tensor;
import dev.opsmith.annotation.ArgumentTag;
import dev.opsmith.schema.Argument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/**
 * Tries each recorded operator on each dtype, for the operator reference. {@code -Ddump.update}
 * rewrites the table.
 */
final class AcceptedDtypesTest {
  private static final Path TABLE = Path.of("src/main/resources/dev/opsmith/cli/dtypes.txt");

  @Test
  @DisabledIfSystemProperty(named = "opsmith.cases", matches = ".+")
  void theTableIsUpToDate() throws IOException {
    Map<String, Set<DType>> accepted = new TreeMap<>();
    for (Case call : Cases.own()) {
      Optional<DType> recorded = call.isRefused() ? Optional.empty() : mainDtype(call);
      if (recorded.isPresent()) {
        Set<DType> known =
            accepted.computeIfAbsent(call.operator().name(), name -> EnumSet.noneOf(DType.class));
        for (DType dtype : DType.values()) {
          if (!known.contains(dtype) && accepts(call, recorded.get(), dtype)) {
            known.add(dtype);
          }
        }
      }
    }
    List<String> lines = new ArrayList<>();
    accepted.forEach((name, dtypes) -> lines.add(name + " = " + describe(dtypes)));
    if (Boolean.getBoolean("dump.update")) {
      Files.writeString(TABLE, String.join("\n", lines) + "\n");
    }

    assertThat(accepted.get("aten::bitwise_not")).containsNoneOf(DType.FLOAT32, DType.COMPLEX64);
    assertThat(accepted.get("aten::cos.out")).contains(DType.INT64);
    assertThat(accepted.get("aten::cos_")).doesNotContain(DType.INT64);
    assertThat(accepted.get("aten::floor_divide_.Tensor"))
        .containsAtLeast(DType.UINT8, DType.INT64);
    assertThat(accepted.get("aten::mm"))
        .containsAtLeast(DType.INT64, DType.BFLOAT16, DType.COMPLEX64);
    assertWithMessage("%s, which -Ddump.update rewrites", TABLE)
        .that(Files.readAllLines(TABLE))
        .containsExactlyElementsIn(lines);
  }

  /**
   * Returns the dtype of the first tensor that is no index, or else the one that a factory is asked
   * for.
   */
  private static Optional<DType> mainDtype(Case call) {
    Map<String, Object> arguments = call.arguments();
    return call.operator().schema().arguments().stream()
        .filter(each -> !isIndex(call, each.name()))
        .flatMap(each -> Results.tensorsIn(arguments.get(each.name())).stream())
        .map(Tensor::dtype)
        .findFirst()
        .or(() -> Optional.ofNullable((DType) arguments.get("dtype")));
  }

  /**
   * A recorded call may fail in another dtype for the sake of its values, of its other tensors or
   * of its out arguments, so those are varied too.
   */
  private static boolean accepts(Case call, DType recorded, DType tried) {
    for (Predicate<DType> isCast :
        List.<Predicate<DType>>of(
            recorded::equals, each -> each == recorded || each.isFloatingPoint())) {
      for (boolean hasOnes : List.of(false, true)) {
        for (DType out : List.of(tried, DType.FLOAT64)) {
          Map<String, Object> arguments = call.arguments();
          for (Argument each : call.operator().schema().arguments()) {
            if (!isIndex(call, each.name())) {
              arguments.computeIfPresent(
                  each.name(),
                  (name, value) -> cast(value, isCast, each.isOut() ? out : tried, hasOnes));
            }
          }
          if (succeeds(call.operator(), arguments)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static boolean succeeds(Operator operator, Map<String, Object> arguments) {
    try {
      operator.callNamed(arguments);
      return true;
    } catch (IllegalArgumentException | UnsupportedOperationException refused) {
      return false;
    }
  }

  private static boolean isIndex(Case call, String argument) {
    return call.operator().tags(argument).contains(ArgumentTag.INDEX);
  }

  private static Object cast(Object value, Predicate<DType> isCast, DType to, boolean hasOnes) {
    if (value instanceof List<?> list) {
      return list.stream().map(each -> cast(each, isCast, to, hasOnes)).toList();
    } else if (value instanceof Tensor tensor && isCast.test(tensor.dtype())) {
      return hasOnes
          ? tensor.onesLike(to)
          : (tensor.dtype().isComplex() && !to.isComplex() ? tensor.real() : tensor).to(to);
    } else if (value instanceof Scalar number
        && hasOnes
        && (number.doubleValue() < 0 || number.dtype().isFloatingPoint())) {
      return Scalar.of(1);
    }
    return value instanceof DType dtype && isCast.test(dtype) ? to : value;
  }

  private static String describe(Set<DType> dtypes) {
    Map<String, Predicate<DType>> kinds = new LinkedHashMap<>();
    kinds.put("bool", DType.BOOL::equals);
    kinds.put("integer", DType::isInteger);
    kinds.put("floating-point", DType::isFloatingPoint);
    kinds.put("complex", DType::isComplex);
    List<String> words = new ArrayList<>();
    kinds.forEach(
        (kind, test) -> {
          if (Stream.of(DType.values()).filter(test).allMatch(dtypes::contains)) {
            words.add(kind);
          } else {
            dtypes.stream().filter(test).forEach(each -> words.add(each.toString()));
          }
        });
    return String.join(", ", words);
  }
}
