package dev.linden.internal.server.board.figure;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The latest answer to a question that may take long.
 *
 * @param value null until there is one
 * @param pending whether only part of the answer, or none, has come so far
 * @param stale whether the page should say how old it is
 * @param age how long ago the look began
 */
public record Glance<T>(@Nullable T value, boolean pending, boolean stale, Duration age) {}
