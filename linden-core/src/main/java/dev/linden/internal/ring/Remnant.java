package dev.linden.internal.ring;

import dev.linden.Entry;
import dev.linden.Step;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the space forgets of one tuple when a slot is recycled. A tuple that was carried on can
 * still be erased, so nothing that its producer or its workers wrote may be kept from here.
 *
 * @param entry null if it was carried on
 * @param steps consecutive; without their errors if it was carried on
 * @param followedAt when it took the step after those, if it did
 */
public record Remnant(
    UUID id, @Nullable Entry entry, List<Step> steps, @Nullable Instant followedAt) {}
