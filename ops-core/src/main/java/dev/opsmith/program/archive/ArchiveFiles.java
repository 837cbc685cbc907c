package dev.opsmith.program.archive;

import dev.opsmith.io.binary.BinaryFiles;
import dev.opsmith.io.binary.FileKinds;
import dev.opsmith.io.binary.InputFile;
import dev.opsmith.io.binary.Zip;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Opens the files that hold programs. */
public final class ArchiveFiles {
  /** PyTorch compresses nothing, but a person may pack an archive again. */
  private static final long MOST_GROWTH = 100;

  private ArchiveFiles() {}

  /** What is done with an archive while it is open. */
  public interface Use<T> {
    T of(Archive archive) throws IOException;
  }

  /** Opens either kind of file, going by its first bytes. Every IOException names it. */
  public static <T> T open(Path file, boolean widensHalves, Use<T> use) throws IOException {
    return BinaryFiles.read(file, in -> read(file, in, widensHalves, use));
  }

  /**
   * Does the same for a stream. A zip is read from its end, and sizes are checked by the length.
   */
  public static <T> T open(InputStream stream, String name, boolean widensHalves, Use<T> use)
      throws IOException {
    return BinaryFiles.readCopy(stream, name, (copy, in) -> read(copy, in, widensHalves, use));
  }

  private static <T> T read(Path file, InputFile in, boolean widensHalves, Use<T> use)
      throws IOException {
    byte[] head = in.peek();
    if (head.length < SavedProgram.MAGIC.length()) {
      throw new IOException("it is truncated");
    } else if (SavedProgram.startsWithMagic(ByteBuffer.wrap(head))) {
      return use.of(new SavedProgram(in, in.left()));
    } else if (head[0] != 'P' || head[1] != 'K') {
      throw new IOException(
          "it is neither a .pt2 archive nor a saved program" + FileKinds.hintFor(head));
    }
    try (Zip zip = new Zip(file, MOST_GROWTH)) {
      return use.of(new Pt2Archive(zip, widensHalves));
    }
  }
}
