package dev.opsmith.processor.model;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.Set;

/** What is generated for one top-level class. */
public record Extension(ClassName provider, List<Member> members) {
  /**
   * A contribution, and how to call it.
   *
   * @param owner the method's class, or the backend
   * @param method empty for a backend, which is constructed
   * @param type a kernel's backend, or else the owner
   * @param names what the run time is told: the parameters, or an interceptor's operators
   */
  public record Member(
      ExtensionEntry contribution,
      ClassName owner,
      String method,
      ClassName type,
      List<String> names,
      List<JavaType> parameters,
      boolean isVoid,
      Set<String> lints) {}
}
