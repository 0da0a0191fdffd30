/** A fake clock for your tests, and the contract suites that every store passes. */
@NullMarked
package dev.linden.testkit;

import org.jspecify.annotations.NullMarked;
