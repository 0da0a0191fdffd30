/** What a run records: calls, replies, the audit, and what was left at the end. */
@NullMarked
package dev.linden.torture.history;

import org.jspecify.annotations.NullMarked;
