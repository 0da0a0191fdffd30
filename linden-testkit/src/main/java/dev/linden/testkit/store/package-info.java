/** The parts of {@link dev.linden.testkit.StoreContract}, one for each subject. */
@NullMarked
package dev.linden.testkit.store;

import org.jspecify.annotations.NullMarked;
