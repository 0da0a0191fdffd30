package dev.linden.internal.take;

import dev.linden.internal.match.View;
import java.util.List;
import java.util.UUID;

/** How far the node's view can be trusted just now. Guarded by the {@link Dispatcher}. */
final class Sight {

  private final View view;
  private final Runnable nudge;
  private boolean live;
  private boolean used;

  /** The earliest of the alarms that the round under way is dealing with. */
  private long ringing = Long.MAX_VALUE;

  /** When the follower means to begin its next round. */
  private long nextRound = Long.MIN_VALUE;

  Sight(View view, Runnable nudge) {
    this.view = view;
    this.nudge = nudge;
  }

  View view() {
    return view;
  }

  /** Whether the follower has a cursor. Until then the view stays empty. */
  boolean isLive() {
    return live;
  }

  /** Whether the alarms that were set before the view began have been loaded. */
  boolean hasAlarms() {
    return view.agenda().isLoaded();
  }

  /** Whether every known alarm up to that time has been dealt with. */
  boolean isClearAt(long time) {
    return live && time < Math.min(ringing, view.agenda().next());
  }

  void restart(boolean live) {
    this.live = live;
    view.clear();
  }

  List<UUID> ring(long now) {
    ringing = view.agenda().next();
    return view.agenda().ring(now);
  }

  void endRound() {
    ringing = Long.MAX_VALUE;
  }

  /** Plans the next round for that time or the next alarm, and returns which. */
  long planRound(long latest) {
    nextRound = Math.min(latest, view.agenda().next());
    return nextRound;
  }

  /** Wakes the follower if an alarm has been set for before its next round. */
  void wakeForAlarms() {
    if (view.agenda().next() < nextRound) {
      nextRound = Long.MIN_VALUE;
      nudge.run();
    }
  }

  void used() {
    used = true;
  }

  /** Whether a waiter has come since this was last asked. */
  boolean wasUsed() {
    boolean was = used;
    used = false;
    return was;
  }
}
