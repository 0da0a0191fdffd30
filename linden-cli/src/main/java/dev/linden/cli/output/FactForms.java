package dev.linden.cli.output;

import dev.linden.internal.desk.Following;
import dev.linden.internal.desk.StreamReport;
import dev.linden.internal.wire.FactReports;
import java.util.List;

/** How what is told of facts is printed. */
public final class FactForms {
  private FactForms() {}

  public static Form<StreamReport> streams() {
    return new Form<>(
        FactReports.A_STREAM::format,
        List.of("STREAM", "T", "AT", "BY", "FOLLOWS", "STATE"),
        stream -> {
          Following following = stream.following();
          return Form.row(
              stream.name(),
              stream.t(),
              stream.at() == null ? null : Shown.time(stream.at()),
              stream.by(),
              following == null ? null : following.origin(),
              following == null ? null : state(following));
        });
  }

  private static String state(Following following) {
    return following.state() + (following.problem() == null ? "" : ": " + following.problem());
  }
}
