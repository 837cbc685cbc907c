import org.jspecify.annotations.NullMarked;

/** The annotations that declare operators, and the schema model. */
@NullMarked
@SuppressWarnings("module") // The modules that the qualified exports name are built later.
module dev.opsmith.annotations {
  requires transitive org.jspecify;
  requires static com.google.gson;

  exports dev.opsmith.annotation;
  exports dev.opsmith.schema;
  exports dev.opsmith.declaration to
      dev.opsmith,
      dev.opsmith.processor;
  exports dev.opsmith.expression to
      dev.opsmith,
      dev.opsmith.processor;
  exports dev.opsmith.listing to
      dev.opsmith,
      dev.opsmith.processor;
  exports dev.opsmith.notation to
      dev.opsmith,
      dev.opsmith.processor;
  exports dev.opsmith.syntax to
      dev.opsmith,
      dev.opsmith.processor;
}
