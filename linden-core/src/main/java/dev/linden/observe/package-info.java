/**
 * {@linkplain dev.linden.Observer Observers} for Micrometer and OpenTelemetry. Each needs its
 * library on the class path, and nothing else in Linden does.
 */
@NullMarked
package dev.linden.observe;

import org.jspecify.annotations.NullMarked;
