/** Ruby's Marshal 4.8, as data: no class that a stream names is ever looked up. */
@NullMarked
package dev.linden.internal.rinda.marshal;

import org.jspecify.annotations.NullMarked;
