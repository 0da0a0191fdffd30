/** The grammar of queries and rules. What is parsed here is immutable, and knows no source. */
@NullMarked
package dev.linden.internal.facts.datalog.syntax;

import org.jspecify.annotations.NullMarked;
