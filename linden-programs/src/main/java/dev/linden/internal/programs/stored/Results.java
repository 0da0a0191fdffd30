package dev.linden.internal.programs.stored;

import dev.linden.Entry;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.value.Canonical;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The tuples that hold programs' values. */
public final class Results {

  private Results() {}

  public static Template of(UUID program) {
    return Template.of("kind", Kinds.RESULT, "program", program);
  }

  /** The result of a branch, if it was started within this program. */
  public static Template ofBranch(String branch, Header within) {
    return Template.of("kind", Kinds.RESULT, "program", branch, "root", within.program());
  }

  /** A branch's result also hands back its fuel, under a seal. */
  public static Tuple tuple(Header header, String json, long fuel, Seal seal, UUID cause) {
    Tuple result =
        Tuple.of("kind", Kinds.RESULT, "program", header.branch(), "owner", header.owner())
            .dataJson(json);
    if (header.branch().equals(header.program())) {
      return result;
    }
    result = result.with("root", header.program()).with("fuel", fuel);
    return result.with("seal", proof(result, seal, cause));
  }

  public static boolean isSealed(Entry result, Seal seal) {
    return result.tag("seal") instanceof String given
        && Seal.same(given, proof(result.tuple(), seal, result.cause()));
  }

  private static String proof(Tuple result, Seal seal, @Nullable UUID cause) {
    return seal.of(
        Canonical.of(Arrays.asList(result.tag("program"), result.tag("root"), result.tag("fuel"))),
        result.dataJson(),
        cause);
  }
}
