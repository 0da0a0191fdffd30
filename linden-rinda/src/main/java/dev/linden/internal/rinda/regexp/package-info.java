/** Translates the Ruby regexps that mean the same in RE2, and refuses the rest. */
@NullMarked
package dev.linden.internal.rinda.regexp;

import org.jspecify.annotations.NullMarked;
