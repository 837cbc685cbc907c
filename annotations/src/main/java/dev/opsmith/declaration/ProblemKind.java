package dev.opsmith.declaration;

import dev.opsmith.syntax.Names;
import java.util.Locale;

/**
 * The catalogue of what a declaration can get wrong. Each has a row in {@code docs/errors.md}. Tags
 * are stable; the wording may improve.
 */
public enum ProblemKind {
  DUPLICATE_OVERLOAD(
      """
      %s is declared twice
        here:  %s
        first: %s
      Overload names are unique within an operator, and only one overload may go without. %s"""),
  INDISTINGUISHABLE_OVERLOADS(
      """
      no call could tell %s from %s: %s
        here:  %s
        first: %s
      Change a parameter's type, or give one of them an operator name of its own."""),
  INVALID_FORMER_NAME("\"%s\" cannot be an old name of this overload: %s."),
  INVALID_PART("this library cannot be a part of \"%s\": %s."),
  INVALID_NAME("\"%s\" is not a valid %s name. %s"),
  RESERVED_NAME("the %s name \"%s\" is reserved: PyTorch could not read the schema. %s"),
  DUPLICATE_NAME("two %s are both called \"%s\" in the schema. Rename one, or give it a @Name."),
  MISSING_OP("@%s means nothing without @Op. Add @Op(\"%s\") to the method, or remove @%1$s."),
  MISPLACED_ANNOTATION("@%s does not apply here: %s. Remove it."),

  MISSING_LIBRARY(
      """
      %s
      Name the library on one class, or in a package-info.java:
        @OpLibrary("%s")"""),
  DUPLICATE_LIBRARY("a compilation is one library, and @OpLibrary stands on %s too. Remove one."),
  NAMESPACE_TAKEN(
      """
      the namespace "%s" already belongs to the library of %s, on the class path or module path.
      A namespace has one owner, and tests are a library of their own. Choose another: @OpLibrary("%s")
      Or add to that one: @OpLibrary(value = "%1$s", part = "...")"""),
  CLASS_NAME_TAKEN(
      """
      the library needs to generate %s, but that class already exists.
      Rename the class, or the facade: @OpLibrary(value = "%s", facade = "...")."""),
  MISSING_PROVIDES(
      """
      module %s does not provide what it declares, so the run time would not find it.
      Add to module-info.java:
        provides %s with %s;"""),
  UNREGISTERED_PATCH(
      Severity.WARNING,
      "these operators are patched into module %s, which cannot provide them. Their stubs work; to call them by name, run on the class path."),
  MISSING_DEPENDENCY(
      "%s is not visible to this compilation. Depend on dev.opsmith:opsmith-core and what it depends on; in a module, add 'requires dev.opsmith;'."),
  LATE_DECLARATION(
      "%s was generated after the facade was written. Generate it in the first round of processing, or in a build step before this compilation."),
  CANNOT_WRITE("cannot write %s: %s. Delete the build's output and compile everything again."),
  DAMAGED_OUTPUT(
      "cannot read the previous build's listing, %s. Delete the build's output and compile everything again."),
  NO_OUTPUT_FOLDER(
      "a library's listing and service file need an output folder. Pass the compiler -d FOLDER."),
  OUTPUT_OFF_CLASS_PATH(
      "%s is part of this library, but is neither compiled now nor on the class path. Put the output folder on the class path, or compile every file. If its source is gone, delete its class file."),
  STALE_LISTING(
      "the class file of %s has operators that the previous listing does not describe, as happens after a failed compilation. Compile its source too. If that is gone, delete the class file."),
  STALE_CLASS(
      Severity.NOTE,
      "%s is gone, so %s is no longer part of the library. Delete its class file. If the source is under another root, compile it again, and name that root with -sourcepath from then on."),
  BAD_OPTION("the option -A%s cannot be \"%s\". Write %s."),
  BAD_BASELINE(
      "cannot read the baseline %s: %s. Pass a released jar of this library, or its operators.json."),
  BAD_ACCEPTED_BREAKS("cannot read the accepted breaks in %s: %s."),
  UNUSED_ACCEPTED_BREAK(
      Severity.NOTE, "%s accepts \"%s\", which is no break of the baseline. Remove that line."),
  BAD_DUMP("cannot use the dump %s: %s."),
  STALE_DUMP(
      """
      the dump %s is not that of these sources:
      %s
      Compile once with -Aopsmith.updateDump, review the change, and check it in."""),
  SIGNATURE_TAKEN(
      "the stub %s belongs to %s %s, and callers rely on that. Change a parameter's type, or use another operator name."),
  BREAKING_CHANGE(
      """
      this breaks %s of the baseline: %s. %s
      To accept the break, add this line to the file that -Aopsmith.acceptedBreaks names:
      %1$s %s <the reason>"""),
  PROVIDER_NAME_TAKEN(
      "the processor needs to generate %s, but that class already exists. Rename it."),
  INTERNAL_ERROR("the Opsmith processor failed. Please report this:\n%s"),

  NOT_STATIC("a kernel is a static method. Make %s static."),
  PRIVATE_KERNEL("the facade cannot call a private method. Remove 'private' from %s."),
  GENERIC_KERNEL("a schema has no type parameters. Remove %s and use concrete types."),
  UNREACHABLE("the facade %s cannot reach %s. %s"),
  CHECKED_EXCEPTION(
      "a kernel cannot throw the checked exception %s. Catch it and throw an unchecked one."),
  UNSUPPORTED_TYPE("%s has no schema type. %s"),
  UNRESOLVED_TYPE("cannot find the type %s. Import it, or put it on the class path."),
  UNREADABLE_RECORD(
      "cannot read the class file of %s, and this javac does not show which of its components are @Nullable. Compile its source too, or use JDK 22 or later."),
  SCHEMA_TOO_LONG("the schema has %s characters, and the limit is %s. Shorten its defaults."),

  DEFAULT_SYNTAX("cannot read the default %s: %s. Write %s."),
  DEFAULT_TYPE("the default %s is not of type %s. Write %s."),
  DEFAULT_RANGE("the default %s is out of range for %s. %s"),
  DEFAULT_NOT_NULLABLE(
      "the default is None, but %s is not nullable. Mark it @Nullable (boxed, if it is a primitive), or write %s."),
  DEFAULT_LENGTH("the default %s has %s elements, but the type is %s. Give %s, or one number."),
  REQUIRED_AFTER_DEFAULT(
      "%s has no default, but follows %s, which has one. Give it a @Default, move it forward, or mark it @KeywordOnly."),
  INVALID_LENGTH("@Length(%s) is out of range. Give a length from 1 to 255."),

  OUT_NOT_LAST("the out argument %s is followed by %s, which is not one. Move it to the end.%s"),
  INVALID_OUT("%s cannot be an out argument: %s.%s"),
  OUT_RESULT("an overload with out arguments returns them or nothing. Return %s or void.%s"),
  IN_PLACE_SELF(
      "a name that ends in '_' means that the operator changes its first argument, and %s has no tensor there. Put a Tensor or a List<Tensor> first, or drop the underscore."),
  IN_PLACE_RESULT("an in-place operator returns its first argument or nothing. Return %s or void."),
  INVALID_ALIAS("%s cannot be @Aliased: %s."),
  INVALID_SHAPE("this @Shape is wrong: %s.%s"),
  INVALID_VARIANT("the variant %s cannot be derived: %s."),
  INVALID_POINTWISE("this cannot be @Pointwise: %s."),
  BODY_NOT_COMPILED(
      "the body for %s cannot be compiled: %s. Rewrite that part, or remove 'mustCompile' to get a scalar loop without a derived gradient."),
  BODY_NOT_SHOWN(
      Severity.WARNING,
      "the body for %s is not compiled: %s. It gets a scalar loop and no derived gradient. Build the library with javac."),
  UNKNOWN_OPERATOR("there is no operator \"%s\". %s"),
  INVALID_BACKEND("%s cannot be the backend here: %s."),
  KERNEL_MISMATCH(
      """
      this kernel does not fit %s: %s. Write:
        %s"""),
  DUPLICATE_KERNEL("%s already has a kernel for %s: %s. Remove one."),
  PATTERN_MISMATCH(
      """
      this pattern does not fit %s: %s. Write:
        %s"""),
  INVALID_REPLACEMENT("%s cannot replace a pattern: %s."),
  INVALID_DERIVATIVE("this formula does not fit %s: %s."),
  DUPLICATE_DERIVATIVE("'%s' of %s already has a formula: %s. Remove one."),
  INVALID_INTERCEPTOR("this cannot be an @Intercept: %s."),
  INTERCEPTED_OVERRIDE(
      "the superclass's %s overrides %s, and Java would run it before this subclass's interceptor. Turn that override into an @Intercept."),
  DIRECT_KERNEL_CALL(
      Severity.WARNING,
      "%s is a method of %s. Calling it directly goes around the dispatcher, so gradients, backends and interceptors do not see that operator. Call %s instead."),
  MANGLED_OVERLOAD_NAME(
      Severity.WARNING,
      "the overload name \"%s\" spells out the signature, and would mislead once an argument is added. %s If the name has been released, keep it with @Formerly(\"%s\")."),
  OUT_WITHOUT_ARGUMENT(
      Severity.WARNING,
      "%s is named as an out overload but has no out argument. Add a last parameter 'Tensor out', or mark one @Out."),
  OUT_MISMATCH(
      Severity.WARNING,
      "%s disagrees with its functional twin %s: %s. Give both the same parameters, apart from the out arguments.");

  private enum Severity {
    ERROR,
    WARNING,
    NOTE
  }

  private final Severity severity;
  private final String template;

  ProblemKind(String template) {
    this(Severity.ERROR, template);
  }

  ProblemKind(Severity severity, String template) {
    this.severity = severity;
    this.template = template;
  }

  /** The name in square brackets at the start of the message. */
  public String tag() {
    return Names.pascalCase(name().toLowerCase(Locale.ROOT));
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  /** Whether this only tells what was done, and so passes even where warnings are errors. */
  public boolean isNote() {
    return severity == Severity.NOTE;
  }

  public String message(Object... details) {
    return "[" + tag() + "] " + String.format(Locale.ROOT, template, details);
  }
}
