package dev.linden;

import java.time.Duration;

/**
 * Where a space's ring of time slots stands. Slots are numbered from 0, in the order of opening.
 *
 * @param currentSlot the one that takes new tuples
 * @param overdue how long rotation has had something to do; zero if it has not. It grows while a
 *     dump, a load or an open transaction is in the way, and while no node runs
 */
public record RingStatus(Dials dials, int currentSlot, int oldestSlot, Duration overdue) {}
