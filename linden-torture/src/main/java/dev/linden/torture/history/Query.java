package dev.linden.torture.history;

import dev.linden.Template;
import org.jspecify.annotations.Nullable;

/**
 * What a read or take asked for.
 *
 * @param group null for any
 */
public record Query(Kind kind, @Nullable Long group, int max) {

  public Template template() {
    return group == null ? kind.template() : kind.template().and("group", group);
  }

  public boolean matches(Item item) {
    return item.kind() == kind && (group == null || group == item.group());
  }

  @Override
  public String toString() {
    return "up to " + max + " of " + kind + (group == null ? "" : "/" + group);
  }
}
