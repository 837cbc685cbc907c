package dev.opsmith.io.binary;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The temporary file of a save. Its writer holds the lock of a second, empty file, which the system
 * releases when the process dies. So a later save to the folder can tell an abandoned draft from
 * one that is being written, and deletes it.
 */
final class TemporaryFile implements Closeable {
  private static final String PREFIX = ".opsmith-";
  private static final String LOCK = ".lock";

  /**
   * Closing any channel to a file drops all of a process's locks on it, so a process must know its
   * own drafts without opening them. In containers, the number alone is often the same.
   */
  private static final String OWN_PREFIX =
      PREFIX
          + ProcessHandle.current().pid()
          + "-"
          + ProcessHandle.current().info().startInstant().map(Instant::toEpochMilli).orElse(0L)
          + "-";

  /** Saves share the cost of listing a large folder, or filling one would take quadratic time. */
  private static final int ENTRIES_PER_SAVE = 1000;

  private static final AtomicInteger savesUntilSweep = new AtomicInteger();

  private final Path lockFile;
  private final FileChannel lock;

  /** Reserves a name beside the target. */
  TemporaryFile(Path target) throws IOException {
    this.lockFile = target.resolveSibling(OWN_PREFIX + UUID.randomUUID() + LOCK);
    this.lock = FileChannel.open(lockFile, CREATE_NEW, WRITE);
    try {
      lock.lock();
      if (savesUntilSweep.getAndUpdate(count -> Math.max(0, count - 1)) == 0) {
        savesUntilSweep.set(sweep(lockFile.resolveSibling(".")) / ENTRIES_PER_SAVE);
      }
    } catch (IOException | DirectoryIteratorException | UnsupportedOperationException e) {
      // A folder that has no locks, or that may not be listed, can still be saved to.
    }
  }

  Path file() {
    return draftOf(lockFile);
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      Files.deleteIfExists(file());
    }
    Files.deleteIfExists(lockFile);
  }

  /** Returns how many entries the folder has. */
  private static int sweep(Path folder) throws IOException {
    int count = 0;
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        count++;
        String name = file.getFileName().toString();
        if (name.startsWith(PREFIX)
            && name.endsWith(LOCK)
            && !name.startsWith(OWN_PREFIX)
            && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
          deleteIfAbandoned(file);
        }
      }
    }
    return count;
  }

  private static void deleteIfAbandoned(Path lockFile) {
    try (FileChannel lock = FileChannel.open(lockFile, WRITE)) {
      if (lock.tryLock() != null) {
        Files.deleteIfExists(draftOf(lockFile));
        Files.deleteIfExists(lockFile);
      }
    } catch (IOException | OverlappingFileLockException e) {
      // It is another user's, or another save is deleting it.
    }
  }

  private static Path draftOf(Path lockFile) {
    return lockFile.resolveSibling(lockFile.getFileName().toString().replace(LOCK, ".tmp"));
  }
}
