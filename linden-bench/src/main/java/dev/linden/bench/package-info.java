/** Linden beside its peers, on one database, in one run. */
@NullMarked
package dev.linden.bench;

import org.jspecify.annotations.NullMarked;
