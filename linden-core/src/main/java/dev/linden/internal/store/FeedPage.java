package dev.linden.internal.store;

import java.util.List;

/**
 * A stretch of the feed.
 *
 * @param next where to go on from
 * @param more whether changes that were committed before the call remain
 * @param gap whether changes after the cursor may have been forgotten, or the cursor is from
 *     another history; then there are no changes, and {@code next} is the end of the feed
 */
public record FeedPage(List<Change> changes, Cursor next, boolean more, boolean gap) {}
