/** What the SQLite and PostgreSQL stores share. */
@NullMarked
package dev.linden.internal.sql;

import org.jspecify.annotations.NullMarked;
