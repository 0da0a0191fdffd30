/** What is done to the rig. */
@NullMarked
package dev.linden.torture.fault;

import org.jspecify.annotations.NullMarked;
