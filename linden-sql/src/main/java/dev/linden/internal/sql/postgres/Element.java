package dev.linden.internal.sql.postgres;

import org.postgresql.core.Oid;

/** The type of a {@link Column}'s values. */
enum Element {
  BOOLEAN(Oid.BOOL, Oid.BOOL_ARRAY),
  INT(Oid.INT4, Oid.INT4_ARRAY),
  BIGINT(Oid.INT8, Oid.INT8_ARRAY),
  UUID(Oid.UUID, Oid.UUID_ARRAY),
  TEXT(Oid.TEXT, Oid.TEXT_ARRAY),
  BYTEA(Oid.BYTEA, Oid.BYTEA_ARRAY);

  final int oid;
  final int arrayOid;

  Element(int oid, int arrayOid) {
    this.oid = oid;
    this.arrayOid = arrayOid;
  }
}
