/** The store in a SQLite file, which several processes can share. */
@NullMarked
package dev.linden.internal.sql.sqlite;

import org.jspecify.annotations.NullMarked;
