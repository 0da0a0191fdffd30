/** The rules, as pure functions of a history. */
@NullMarked
package dev.linden.torture.check;

import org.jspecify.annotations.NullMarked;
