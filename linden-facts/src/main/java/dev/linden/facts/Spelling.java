package dev.linden.facts;

import dev.linden.Symbol;
import dev.linden.internal.facts.transact.Db;
import dev.linden.internal.value.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Spells {@link Changes} as the forms that EDN would give, in which entities have temporary ids.
 */
final class Spelling {

  final List<@Nullable Object> forms = new ArrayList<>();

  /** How the forms name each entity. */
  final IdentityHashMap<Entity, Object> ids = new IdentityHashMap<>();

  /** Those that were met, but whose attributes are not spelled yet. Chains of refs can be long. */
  private final Queue<Entity> met = new ArrayDeque<>();

  /** The provenance of those that were added under one, wherever they are met first. */
  private final IdentityHashMap<Entity, Entity> origins = new IdentityHashMap<>();

  Spelling(Changes changes) {
    for (Changes.Item item : changes.items) {
      if (item.form() instanceof Entity entity && item.provenance() != null) {
        origins.put(entity, item.provenance());
      }
    }
    for (Changes.Item item : changes.items) {
      Entity from = item.provenance();
      Object provenance = from == null ? null : id(from);
      spellMet(null);
      if (item.isSpelled()) {
        forms.add(item.form());
      } else if (item.form() instanceof Entity entity) {
        id(entity);
      } else if (item.form() instanceof List<?> parts) {
        forms.add(operation(parts, provenance));
      }
      spellMet(provenance);
    }
  }

  private List<@Nullable Object> operation(List<?> parts, @Nullable Object provenance) {
    List<@Nullable Object> form = new ArrayList<>();
    parts.forEach(part -> form.add(form.size() == 1 ? id((Entity) part) : value(part, 0)));
    if (provenance != null) {
      form.add(provenance);
    }
    return form;
  }

  private Object id(Entity entity) {
    Object id = ids.get(entity);
    if (id == null) {
      id = entity.id == null ? "entity #" + (ids.size() + 1) : entity.id;
      ids.put(entity, id);
      met.add(entity);
    }
    return id;
  }

  private void spellMet(@Nullable Object provenance) {
    for (Entity entity = met.poll(); entity != null; entity = met.poll()) {
      Map<Symbol, @Nullable Object> form = new LinkedHashMap<>();
      entity.attributes.forEach((attribute, value) -> form.put(attribute, value(value, 0)));
      if (!form.isEmpty()) {
        form.put(Db.ID, id(entity));
        Entity origin = origins.get(entity);
        if (origin != null || provenance != null) {
          form.put(Db.PROVENANCE, origin == null ? provenance : id(origin));
        }
        forms.add(form);
      }
    }
  }

  private @Nullable Object value(@Nullable Object given, int depth) {
    Limits.depth(depth);
    if (given instanceof Entity entity) {
      return Map.of(Db.ID, id(entity));
    } else if (given instanceof Collection<?> items) {
      Collection<@Nullable Object> values =
          items instanceof Set ? new LinkedHashSet<>() : new ArrayList<>();
      items.forEach(item -> values.add(value(item, depth + 1)));
      return values;
    }
    return Changes.plain(given);
  }
}
