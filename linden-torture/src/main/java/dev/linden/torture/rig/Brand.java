package dev.linden.torture.rig;

import java.util.Locale;

/** The databases that a run can use. */
public enum Brand {
  SQLITE,
  POSTGRES;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
