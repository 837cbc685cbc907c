package dev.opsmith.listing;

import java.util.Map;

/**
 * What an overload's Javadoc says, as plain text. An empty line separates paragraphs, and code is
 * between backticks.
 *
 * @param parameters those that are described, by their names in the schema
 */
public record Documentation(String description, Map<String, String> parameters, String returns) {
  public static final Documentation NONE = new Documentation("", Map.of(), "");
}
