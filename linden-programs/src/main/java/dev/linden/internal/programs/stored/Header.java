package dev.linden.internal.programs.stored;

import dev.linden.Entry;
import dev.linden.internal.programs.machine.Code;
import dev.linden.internal.programs.value.Expect;
import dev.linden.programs.Authority;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/**
 * What a continuation carries beside its code and its values.
 *
 * @param program the id of the submission
 * @param branch the program's id again; or its own, for one that another started
 * @param step how many times the branch has been stored
 * @param warrant whose rights it has, for the {@link Authority} to say; empty for the store's own
 * @param answers whether its value is put as a result
 * @param broods how many times it has started programs that have not returned their fuel
 * @param until when its wait ends, in the store's microseconds; 0 for never
 */
public record Header(
    UUID program,
    UUID branch,
    long step,
    String owner,
    String warrant,
    int priority,
    long fuel,
    boolean answers,
    long broods,
    long until) {

  /** Names this continuation, and so the effect that it is at. */
  public String name() {
    return branch + ":" + step;
  }

  public Header next(long left, long outstanding, long deadline) {
    return new Header(
        program, branch, step + 1, owner, warrant, priority, left, answers, outstanding, deadline);
  }

  public Header child(UUID id, long given, boolean wanted) {
    return new Header(program, id, 0, owner, warrant, priority, given, wanted, 0, 0);
  }

  Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("language", Code.LANGUAGE);
    fields.put("branch", branch.toString());
    fields.put("step", step);
    fields.put("warrant", warrant);
    fields.put("priority", priority);
    fields.put("fuel", fuel);
    fields.put("answers", answers);
    fields.put("broods", broods);
    fields.put("until", until);
    return fields;
  }

  static Header of(Entry entry, Map<?, ?> fields) {
    return new Header(
        UUID.fromString(Expect.text(entry.tag("program"))),
        UUID.fromString(Expect.text(fields.get("branch"))),
        Expect.whole(fields.get("step")),
        Expect.text(entry.tag("owner")),
        Expect.text(fields.get("warrant")),
        (int) Expect.whole(fields.get("priority")),
        Expect.whole(fields.get("fuel")),
        Expect.isTrue(fields.get("answers")),
        Expect.whole(fields.get("broods")),
        Expect.whole(fields.get("until")));
  }
}
