package dev.linden.internal.programs.stored;

import static java.util.Objects.requireNonNull;

import dev.linden.Bytes;
import dev.linden.Entry;
import dev.linden.Policy;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.internal.programs.machine.Code;
import dev.linden.internal.programs.value.Border;
import dev.linden.internal.programs.value.Expect;
import dev.linden.internal.programs.value.Fuel;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The tuples that hold programs' values. A submitted program's is JSON, for anyone. A branch's is
 * just as it was made, for the program that started it, and hands back its fuel under a seal.
 */
public final class Results {

  private Results() {}

  public static Template of(UUID program) {
    return Template.of("kind", Kinds.RESULT, "program", program);
  }

  public static Tuple tuple(Header header, @Nullable Object value, Fuel fuel) {
    return Tuple.of("kind", Kinds.RESULT, "program", header.program(), "owner", header.owner())
        .dataJson(Border.toJsonText(value, fuel));
  }

  /** The value of a branch, if it was started within this program. */
  public static Template ofBranch(String branch, Header within) {
    return Template.of("kind", Kinds.VALUE, "program", within.program(), Kinds.STEP, branch);
  }

  /** {@code state} is from {@link Snapshot#writeValue}. */
  public static Tuple ofBranch(Header header, byte[] state, long fuel, Seal seal, UUID cause) {
    Map<String, Object> tags = new TreeMap<>();
    tags.put("kind", Kinds.VALUE);
    tags.put("program", header.program().toString());
    tags.put("owner", header.owner());
    tags.put(Kinds.STEP, header.branch().toString());
    Map<String, Object> fields = Map.of("fuel", fuel, "state", Bytes.of(state).toString());
    return seal.on(tags, new TreeMap<>(fields), Policy.DEFAULT, cause);
  }

  /** The value in a branch's tuple, whose seal the caller has checked. It refunds the fuel. */
  public static @Nullable Object collect(Entry result, Code code, Fuel fuel) {
    Map<?, ?> fields = (Map<?, ?>) requireNonNull(result.data());
    fuel.refund(Expect.whole(fields.get("fuel")));
    return Snapshot.readValue(
        code, Bytes.valueOf(Expect.text(fields.get("state"))).toArray(), fuel);
  }
}
