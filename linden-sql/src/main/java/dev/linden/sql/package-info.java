/** What a space in a SQL database offers beside the {@link dev.linden.Space} API. */
@NullMarked
package dev.linden.sql;

import org.jspecify.annotations.NullMarked;
