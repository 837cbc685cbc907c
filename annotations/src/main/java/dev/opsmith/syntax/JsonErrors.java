package dev.opsmith.syntax;

import com.google.gson.JsonParseException;

/** Gson's exceptions, in words for whoever wrote the file. */
public final class JsonErrors {
  private JsonErrors() {}

  /** Returns what Gson found wrong, without its advice to programmers. */
  public static String reason(Exception e) {
    Throwable cause = e instanceof JsonParseException && e.getCause() != null ? e.getCause() : e;
    return String.valueOf(cause.getMessage())
        .replaceFirst("Use JsonReader.*? JSON", "malformed JSON")
        .replaceFirst("(?s)\\R.*", "")
        .strip();
  }
}
