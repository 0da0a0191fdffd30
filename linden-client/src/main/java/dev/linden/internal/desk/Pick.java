package dev.linden.internal.desk;

import dev.linden.internal.facts.stream.Chains;
import org.jspecify.annotations.Nullable;

/**
 * One source of a query, written {@code [NAME=]STREAM[@T]}.
 *
 * @param name without its dollar sign; null for a pattern that is given none
 */
public record Pick(@Nullable String name, StreamPattern streams, @Nullable Moment asOf) {

  public static Pick parse(String text) {
    String[] named = text.split("=", 2);
    String[] timed = named[named.length - 1].split("@", 2);
    StreamPattern streams = StreamPattern.parse(timed[0]);
    String name = streams.isOpen() ? null : streams.start();
    if (named.length == 2) {
      name = named[0].replaceFirst("^\\$", "");
      Chains.checkName(name);
    }
    return new Pick(name, streams, timed.length == 1 ? null : Moment.parse(timed[1]));
  }

  @Override
  public String toString() {
    return (name == null || name.equals(streams.toString()) ? "" : name + "=")
        + streams
        + (asOf == null ? "" : "@" + asOf);
  }
}
