package dev.opsmith.state;

import dev.opsmith.gradient.Lineage;
import org.jspecify.annotations.Nullable;

/**
 * The root above {@code Storage}. History is noted on the storage because views that were made
 * before there was any have nothing else in common.
 */
public abstract class Tracked {
  boolean isDiverted;
  @Nullable Lineage lineage;

  protected Tracked(boolean isDiverted) {
    this.isDiverted = isDiverted;
  }
}
