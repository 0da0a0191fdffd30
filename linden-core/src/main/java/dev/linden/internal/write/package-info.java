/** How units reach the store: group commit, retries, and commits of unknown outcome. */
@NullMarked
package dev.linden.internal.write;

import org.jspecify.annotations.NullMarked;
