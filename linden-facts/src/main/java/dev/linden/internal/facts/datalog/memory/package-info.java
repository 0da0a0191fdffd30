/** What a query holds and spends. Each thing here belongs to one run, and so to one thread. */
@NullMarked
package dev.linden.internal.facts.datalog.memory;

import org.jspecify.annotations.NullMarked;
