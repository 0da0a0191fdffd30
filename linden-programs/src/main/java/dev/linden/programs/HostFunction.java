package dev.linden.programs;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What {@code (host "name" arguments...)} calls. It runs at least once for each such call. */
@FunctionalInterface
public interface HostFunction {

  /**
   * One call.
   *
   * @param id the same whenever this call is repeated, and for no other: an idempotency key
   * @param owner who submitted the program
   * @param arguments as JSON has them: lists, and maps whose keys are strings
   */
  record Call(String id, UUID program, String owner, List<?> arguments) {}

  /** Returns what a tag could hold. The program can catch what it throws. */
  @Nullable Object call(Call call) throws Exception;
}
