package dev.linden.internal.sql.postgres;

/**
 * What the parts of one store share.
 *
 * @param id random; marks this store's feed rows and notifications
 */
record Node(long id, Database database, LastSeen seen, Chores chores, Writer writer) {}
