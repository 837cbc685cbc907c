import org.jspecify.annotations.NullMarked;

/** Tensors, dispatch and the built-in operators. */
@NullMarked
module dev.opsmith {
  requires transitive dev.opsmith.annotations;
  requires static info.picocli;

  exports dev.opsmith;
  exports dev.opsmith.distribution;
  exports dev.opsmith.kernel;
  exports dev.opsmith.spi;
  exports dev.opsmith.testing;

  opens dev.opsmith.cli to
      info.picocli;

  uses dev.opsmith.spi.Library;

  provides dev.opsmith.spi.Library with
      dev.opsmith.OpsLibrary;
}
