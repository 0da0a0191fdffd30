package dev.linden.torture.fault;

import dev.linden.torture.rig.Children;
import dev.linden.torture.rig.Postgres;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Random;

/** {@code pg_dump} runs, slowly: nobody reads its output for a while. */
record Dump(Postgres postgres, Children children, Spell spell) implements Fault {

  @Override
  public String inject(Random random) throws Exception {
    Process dump = children.start(postgres.primary().client("pg_dump"));
    int first = dump.getInputStream().read();
    String lasted = spell.pass(random);
    long bytes = dump.getInputStream().transferTo(OutputStream.nullOutputStream());
    if (first < 0 || dump.waitFor() != 0) {
      throw new IOException(
          "pg_dump failed: "
              + new String(dump.getErrorStream().readAllBytes(), StandardCharsets.UTF_8));
    }
    return bytes + " bytes, held up " + lasted;
  }
}
