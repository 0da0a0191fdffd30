/** What a run is made of: processes, databases, a disk and a proxy. */
@NullMarked
package dev.linden.torture.rig;

import org.jspecify.annotations.NullMarked;
