/**
 * Recursive rules, by tabling. Each call with new arguments is a subgoal, and each of its answers
 * meets each of its callers once, so evaluation is semi-naive and touches only what the arguments
 * lead to.
 */
@NullMarked
package dev.linden.internal.facts.datalog.table;

import org.jspecify.annotations.NullMarked;
