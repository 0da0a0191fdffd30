/** Reads and prints EDN, the notation of transactions and queries. */
@NullMarked
package dev.linden.internal.facts.edn;

import org.jspecify.annotations.NullMarked;
