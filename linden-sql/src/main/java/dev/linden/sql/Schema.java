package dev.linden.sql;

import dev.linden.internal.sql.postgres.Migrations;
import dev.linden.internal.store.StoreSpec;
import org.jspecify.annotations.Nullable;

/**
 * The SQL that makes a space, for a migration tool or a DBA to run as it is. Linden then finds the
 * space current, and runs no DDL. A script neither begins nor commits a transaction.
 */
public final class Schema {

  private Schema() {}

  /**
   * The script for PostgreSQL.
   *
   * @param name the space's name, such as {@code default}
   * @param grantRole an existing role that gets just the rights to use the space, spelled exactly
   *     and without quotes; null for no grants
   * @throws IllegalArgumentException if no space, or no role, can have that name
   */
  public static String postgres(String name, @Nullable String grantRole) {
    return Migrations.script(spec(name), grantRole);
  }

  /**
   * The script for SQLite.
   *
   * @param name the space's name, such as {@code default}
   * @throws IllegalArgumentException if no space can have that name
   */
  public static String sqlite(String name) {
    return dev.linden.internal.sql.sqlite.Schema.script(spec(name));
  }

  private static StoreSpec spec(String name) {
    return new StoreSpec("", null, name, false, null);
  }
}
