package dev.linden.internal.store;

import java.util.UUID;

/** Names a step. If several slots hold it, the newest is meant. */
public record StepKey(UUID tuple, int number) {}
