package dev.linden.internal.facts.datalog.step;

import dev.linden.facts.Datom;
import dev.linden.internal.facts.datalog.memory.Meter;
import dev.linden.internal.facts.source.Cursor;
import org.jspecify.annotations.Nullable;

/** A step that moves a cursor, and passes on the datoms that it finds. */
public abstract class Read extends Step {

  public static final int ENTITY = 0;
  public static final int ATTRIBUTE = 1;
  public static final int VALUE = 2;
  public static final int TRANSACTION = 3;
  public static final int ADDED = 4;
  public static final int PROVENANCE = 5;

  final Meter meter;
  private final Target[] targets;
  private final int entitySlot;
  private final int valueSlot;

  /** Whether it only binds the entity or the value, as nearly all do. */
  private final boolean plain;

  /**
   * @param targets one for each place of the pattern
   */
  Read(Target[] targets, Meter meter) {
    this.meter = meter;
    this.targets = targets;
    this.entitySlot = targets[ENTITY].slot();
    this.valueSlot = targets[VALUE].slot();
    boolean onlyBinds = true;
    for (int place = 0; place < targets.length; place++) {
      Target target = targets[place];
      onlyBinds &= (place == ENTITY || place == VALUE) ? !target.compares() : target.slot() < 0;
    }
    this.plain = onlyBinds;
  }

  final boolean pass(Cursor datom, @Nullable Object[] row) {
    meter.step();
    if (!plain) {
      return !accept(datom, row) || next.run(row);
    }
    if (entitySlot >= 0) {
      row[entitySlot] = datom.entity();
    }
    if (valueSlot >= 0) {
      row[valueSlot] = datom.value();
    }
    return next.run(row);
  }

  private boolean accept(Cursor datom, @Nullable Object[] row) {
    for (int place = 0; place < targets.length; place++) {
      if (targets[place].slot() >= 0 && !targets[place].accept(part(datom, place), row)) {
        return false;
      }
    }
    return true;
  }

  private static Object part(Cursor datom, int place) {
    return switch (place) {
      case ENTITY -> datom.entity();
      case ATTRIBUTE -> datom.attribute();
      case VALUE -> datom.value();
      case TRANSACTION -> Datom.transaction(datom.t());
      case ADDED -> datom.added();
      default -> datom.provenance();
    };
  }
}
