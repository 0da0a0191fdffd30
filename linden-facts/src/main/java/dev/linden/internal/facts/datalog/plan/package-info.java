/**
 * Turns a parsed query and its inputs into goals, orders them by cost, and compiles them into
 * steps. All of it is made afresh for each run, from that run's sources and values.
 */
@NullMarked
package dev.linden.internal.facts.datalog.plan;

import org.jspecify.annotations.NullMarked;
