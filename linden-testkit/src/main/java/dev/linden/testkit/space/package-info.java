/** The parts of {@link dev.linden.testkit.SpaceContract}, one for each subject. */
@NullMarked
package dev.linden.testkit.space;

import org.jspecify.annotations.NullMarked;
