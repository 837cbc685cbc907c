package dev.opsmith.dispatch;

import dev.opsmith.Operator;
import dev.opsmith.library.LibraryDiscovery;
import dev.opsmith.library.LoadedLibrary;
import dev.opsmith.syntax.Names;
import dev.opsmith.syntax.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds operators among the libraries that the calling thread can see. */
public final class Registry {
  private Registry() {}

  public static Operator get(String name) {
    Operator operator = find(name);
    if (operator == null) {
      throw new IllegalArgumentException(
          explainMissing(name, Names.namespaceOf(name), LibraryDiscovery.forCurrentThread()));
    }
    return operator;
  }

  public static @Nullable RegisteredOperator find(String name) {
    for (LoadedLibrary library :
        LibraryDiscovery.forCurrentThread().librariesOf(Names.namespaceOf(name))) {
      int index = library.indexOf(name);
      if (index >= 0) {
        return OperatorTable.of(library).get(index);
      }
    }
    return null;
  }

  public static List<Operator> all() {
    LibraryDiscovery discovery = LibraryDiscovery.forCurrentThread();
    List<Operator> operators = new ArrayList<>();
    for (LoadedLibrary library : discovery.libraries()) {
      if (discovery.librariesOf(library.namespace()).contains(library)) {
        for (int i = 0; i < library.size(); i++) {
          operators.add(OperatorTable.of(library).get(i));
        }
      }
    }
    operators.sort(Comparator.comparing(Operator::name));
    return List.copyOf(operators);
  }

  private static String explainMissing(String name, String namespace, LibraryDiscovery discovery) {
    List<LoadedLibrary> libraries = discovery.libraries();
    List<String> names = libraries.stream().flatMap(each -> each.names().stream()).toList();
    List<String> namespaces =
        libraries.stream().map(LoadedLibrary::namespace).distinct().sorted().toList();
    List<String> nearest = Spelling.nearest(name, names);
    StringBuilder message = new StringBuilder("there is no operator \"" + name + "\".");
    if (!nearest.isEmpty()) {
      message.append(" Did you mean ").append(String.join(", ", nearest)).append("?");
    }
    message.append("\n  The namespaces here are ").append(namespaces).append('.');
    if (!namespaces.contains(namespace) && !discovery.listings(namespace).isEmpty()) {
      message.append(
          "\n  The library is there, but META-INF/services/dev.opsmith.spi.Library does not name it."
              + " When merging jars, merge that file too (Shade: ServicesResourceTransformer).");
    }
    for (String failure : discovery.failures()) {
      message.append("\n  A library could not be loaded: ").append(failure);
    }
    return message
        .append("\n  If it is your own, the annotation processor may not have run: put")
        .append(" opsmith-processor on the processor path, and compile again.")
        .toString();
  }
}
