import org.jspecify.annotations.NullMarked;

/** The annotation processor. It exports nothing: compilers find it as a service. */
@NullMarked
@SuppressWarnings("requires-automatic") // JavaPoet and AutoService have no descriptors.
module dev.opsmith.processor {
  requires com.google.gson;
  requires com.palantir.javapoet;
  requires dev.opsmith.annotations;
  requires jdk.compiler;
  requires static com.google.auto.service;
  requires static org.apache.commons.io;
  requires static org.commonmark;
  requires static org.commonmark.ext.gfm.tables;
  requires static org.jsoup;
  requires static org.objectweb.asm;

  uses javax.annotation.processing.Processor;

  provides javax.annotation.processing.Processor with
      dev.opsmith.processor.OperatorProcessor,
      dev.opsmith.processor.QuietClaimProcessor;
}
