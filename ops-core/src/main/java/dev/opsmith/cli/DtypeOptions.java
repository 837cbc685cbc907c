package dev.opsmith.cli;

import dev.opsmith.io.ReadOption;
import dev.opsmith.program.ProgramLoader;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that say in which dtypes a model and its inputs are read. */
final class DtypeOptions {
  @Option(
      names = "--widen-halves",
      description = "Read and compute float16 and bfloat16 as float32.")
  boolean widensHalves;

  @Option(
      names = "--keep-dtypes",
      description = "Take and return uint8, int8 and int16 as they are, and not as int32.")
  boolean keepsDtypes;

  ProgramLoader applyTo(ProgramLoader loader) {
    ProgramLoader keeping = keepsDtypes ? loader.keepDtypes() : loader;
    return widensHalves ? keeping.widenHalves() : keeping;
  }

  ReadOption[] forFiles() {
    return Stream.of(ReadOption.WIDEN_HALVES, ReadOption.KEEP_DTYPES)
        .filter(option -> option == ReadOption.WIDEN_HALVES ? widensHalves : keepsDtypes)
        .toArray(ReadOption[]::new);
  }
}
