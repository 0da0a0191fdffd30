/** What a query asks of the datoms that it reads. */
@NullMarked
package dev.linden.internal.facts.source;

import org.jspecify.annotations.NullMarked;
