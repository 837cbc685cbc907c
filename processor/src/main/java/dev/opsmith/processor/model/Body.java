package dev.opsmith.processor.model;

import com.palantir.javapoet.ClassName;
import dev.opsmith.expression.PointwiseBodies.Role;
import dev.opsmith.listing.ListedBodies;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an annotated method's body is. */
public sealed interface Body {
  /** Returns which of the overloads that come from one method this is. */
  default Form form() {
    return Form.FUNCTIONAL;
  }

  /** Returns the body of another overload that comes from the same method. */
  default Body as(Form other) {
    return other == Form.FUNCTIONAL ? this : new Derived(other);
  }

  /** The CPU's kernel. */
  record Cpu() implements Body {}

  /** Calls to other operators. */
  record Composite() implements Body {}

  /** One element's computation, as one of the overloads that are generated from it. */
  record Pointwise(Form form, Loop loop, ListedBodies compiled) implements Body {
    @Override
    public Pointwise as(Form other) {
      return new Pointwise(other, loop, compiled);
    }
  }

  /** A call of the functional overload and a copy of its results, both made by the run time. */
  record Derived(Form form) implements Body {}

  /** The overloads that can come from one method. */
  enum Form {
    FUNCTIONAL,
    OUT,
    IN_PLACE
  }

  /**
   * A pointwise operator's body for complex elements.
   *
   * @param isReal whether it returns a {@code double}
   * @param mayRefuse whether it has a {@code throws} clause
   */
  record ComplexBody(boolean isReal, boolean mayRefuse) {}

  /**
   * What the forms of a pointwise operator share.
   *
   * @param name that of the functional overload, without the namespace
   * @param types the element types that have a body
   * @param throwing those whose body may refuse an element
   * @param refuses the names of the kinds of dtype to refuse
   * @param vectorTypes those that have a twin in {@code vector}
   * @param lints the warnings that calls to the bodies and twins have to suppress
   */
  record Loop(
      String name,
      List<Role> roles,
      boolean predicate,
      Set<JavaKind> types,
      Set<JavaKind> throwing,
      @Nullable ComplexBody complex,
      Set<String> refuses,
      @Nullable ClassName vector,
      Set<JavaKind> vectorTypes,
      Set<String> lints) {

    /** The type of the body that computes elements of this type: its own, or a wider one. */
    public Optional<JavaKind> bodyFor(JavaKind element) {
      List<JavaKind> candidates =
          switch (element) {
            case FLOAT -> List.of(JavaKind.FLOAT, JavaKind.DOUBLE);
            case INT -> List.of(JavaKind.INT, JavaKind.LONG);
            case BOOLEAN -> List.of(JavaKind.BOOLEAN, JavaKind.INT, JavaKind.LONG);
            default -> List.of(element);
          };
      return candidates.stream().filter(types::contains).findFirst();
    }

    /** The type in which operands are computed once they are promoted to this one. */
    public Optional<JavaKind> computedAs(JavaKind promoted) {
      boolean isFloating = promoted == JavaKind.FLOAT || promoted == JavaKind.DOUBLE;
      if (refuses.contains(
          isFloating ? "FLOATING" : promoted == JavaKind.BOOLEAN ? "BOOL" : "INTEGER")) {
        return Optional.empty();
      }
      if (bodyFor(promoted).isPresent()) {
        return Optional.of(promoted);
      }
      // A predicate's result does not show the type, so it need not lose digits to float32.
      JavaKind floating =
          predicate && types.contains(JavaKind.DOUBLE) ? JavaKind.DOUBLE : JavaKind.FLOAT;
      return isFloating || types.contains(JavaKind.INT)
          ? Optional.empty()
          : bodyFor(floating).map(body -> floating);
    }
  }
}
