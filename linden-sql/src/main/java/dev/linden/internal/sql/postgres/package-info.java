/** The PostgreSQL store. Most of its logic is SQL, in the resources of this package. */
@NullMarked
package dev.linden.internal.sql.postgres;

import org.jspecify.annotations.NullMarked;
