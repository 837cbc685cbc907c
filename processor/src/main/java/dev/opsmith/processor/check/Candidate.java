package dev.opsmith.processor.check;

import dev.opsmith.declaration.QualifiedName;
import dev.opsmith.declaration.StubNames;
import dev.opsmith.processor.model.Declaration;
import dev.opsmith.processor.model.JavaType;
import dev.opsmith.processor.model.Kernel;
import dev.opsmith.processor.model.Stub;
import dev.opsmith.schema.Argument;
import dev.opsmith.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A declaration that is sound in itself.
 *
 * @param stubs those that it would like: the full one first, then each with one default fewer
 * @param formerStubs the same for each other name that its stubs had
 */
record Candidate(
    Declaration declaration, Schema schema, List<Stub> stubs, List<List<Stub>> formerStubs) {
  Candidate(Declaration declaration, Schema schema) {
    this(
        declaration,
        schema,
        StubNames.of(schema)
            .map(name -> stubs(name, schema, declaration.kernel()))
            .orElse(List.of()),
        formerStubs(schema, declaration.kernel()));
  }

  /** Returns the stubs that it would like for its own library, with a suffix to their name. */
  List<Stub> internalStubs(String suffix) {
    return StubNames.internal(schema)
        .map(name -> stubs(name + suffix, schema, declaration.kernel()))
        .orElse(List.of());
  }

  boolean hasOrHad(@Nullable String name) {
    return schema.name().equals(name)
        || (name != null && declaration.kernel().lifecycle().formerNames().contains(name));
  }

  private static List<List<Stub>> formerStubs(Schema schema, Kernel kernel) {
    Optional<String> current = StubNames.of(schema);
    return kernel.lifecycle().formerNames().stream()
        .flatMap(name -> QualifiedName.parse(name).stream())
        .flatMap(name -> StubNames.of(name.operator(), schema).stream())
        .distinct()
        .filter(name -> current.isPresent() && !current.get().equals(name))
        .map(name -> stubs(name, schema, kernel))
        .toList();
  }

  private static List<Stub> stubs(String name, Schema schema, Kernel kernel) {
    List<Argument> arguments = schema.arguments();
    List<String> erasures =
        kernel.parameters().stream()
            .map(each -> JavaType.erase(each.type().inStub()).toString())
            .toList();
    int firstOut = (int) arguments.stream().filter(argument -> !argument.isOut()).count();
    List<Stub> stubs = new ArrayList<>();
    for (int kept = firstOut;
        kept == firstOut || (kept >= 0 && arguments.get(kept).defaultValue().isPresent());
        kept--) {
      List<Integer> parameters =
          IntStream.concat(IntStream.range(0, kept), IntStream.range(firstOut, arguments.size()))
              .boxed()
              .toList();
      String types =
          parameters.stream().map(erasures::get).collect(Collectors.joining(",", "(", ")"));
      String legalName = StubNames.besideObject(name, types);
      stubs.add(new Stub(legalName, parameters, legalName + types));
    }
    return stubs;
  }
}
