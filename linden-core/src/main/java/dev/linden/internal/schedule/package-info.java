/** Cron schedules. */
@NullMarked
package dev.linden.internal.schedule;

import org.jspecify.annotations.NullMarked;
