/** Values as deterministic CBOR, and the places where content is kept. */
@NullMarked
package dev.linden.internal.facts.content;

import org.jspecify.annotations.NullMarked;
