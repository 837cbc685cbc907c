package dev.opsmith.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A fault of the user's input, which the tool reports in one line. */
final class BadInputException extends Exception {
  private static final long serialVersionUID = 1;

  BadInputException(String message) {
    super(message);
  }

  BadInputException(String verb, Path file, IOException cause) {
    super("cannot " + verb + " " + file + ": " + reason(cause), cause);
  }

  /** These exceptions' own messages are only the file's name. */
  private static String reason(IOException e) {
    if (e instanceof NoSuchFileException missing) {
      return "there is no such file"
          + (missing.getReason() == null ? "" : "; " + missing.getReason());
    } else if (e instanceof AccessDeniedException) {
      return "access is denied";
    } else if (e instanceof FileAlreadyExistsException exists) {
      return exists.getFile() + " is not a folder";
    }
    return String.valueOf(
        e instanceof FileSystemException file ? file.getReason() : e.getMessage());
  }
}
