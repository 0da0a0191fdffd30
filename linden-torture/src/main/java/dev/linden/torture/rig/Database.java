package dev.linden.torture.rig;

import java.io.IOException;

/** Where the space lives. */
public interface Database extends AutoCloseable {

  /** A JDBC URL that stays good through every fault. */
  String url();

  /** Gives up the room that it has set aside for later writes. */
  void shed() throws Exception;

  /** Does what an operator would, once a full disk has room again. */
  void recover() throws Exception;

  @Override
  void close() throws IOException;
}
