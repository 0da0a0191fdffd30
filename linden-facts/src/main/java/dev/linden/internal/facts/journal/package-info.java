/** Where streams are kept: numbered logs and content, in a space's store or a folder. */
@NullMarked
package dev.linden.internal.facts.journal;

import org.jspecify.annotations.NullMarked;
