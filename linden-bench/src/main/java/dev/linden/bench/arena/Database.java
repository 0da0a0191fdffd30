package dev.linden.bench.arena;

/** A new, empty database with durable commits. Closing it deletes it. */
public interface Database extends AutoCloseable {

  /** Its JDBC URL. */
  String url();

  @Override
  void close();
}
