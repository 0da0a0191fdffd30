package dev.linden;

import static java.time.Duration.ofMinutes;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScheduleTest {

  private static final Tuple JOB = Tuple.of("kind", "job");

  @Test
  void wrongCronIsRefusedWithThePartAtFault() {
    Map.ofEntries(
            entry("61 * * * * *", "the second \"61\""),
            entry("60 * * * *", "the minute \"60\""),
            entry("*/0 * * * *", "the minute \"*/0\""),
            entry("0 24 * * *", "the hour \"24\""),
            entry("0 0 24 * * *", "the hour \"24\""),
            entry("0 0 32 * *", "the day of the month \"32\""),
            entry("0 0 * 13 *", "the month \"13\""),
            entry("0 0 * * FUNDAY", "the day of the week \"FUNDAY\""),
            entry("0 0 30 2 *", "no month has that day"),
            entry("* * * *", "has 4"),
            entry("* * * * * * *", "has 7"),
            entry("", "needs 5 fields"),
            entry("@fortnightly", "@fortnightly"))
        .forEach(
            (cron, fault) ->
                assertThatIllegalArgumentException()
                    .as(cron)
                    .isThrownBy(() -> Schedule.of("s", cron, JOB))
                    .withMessageContaining(fault));
  }

  @Test
  void ticksFollowTheCalendar() {
    // 2030-01-01 is a Tuesday.
    Map.ofEntries(
            entry("*/15 * * * * *", "2030-01-01T00:00:15Z"),
            entry(" 5  4 * * * ", "2030-01-01T04:05:00Z"),
            entry("@daily", "2030-01-02T00:00:00Z"),
            entry("@weekly", "2030-01-06T00:00:00Z"),
            entry("0 0 * * 0", "2030-01-06T00:00:00Z"),
            entry("0 0 * * 7", "2030-01-06T00:00:00Z"),
            entry("0 0 0 * * 1", "2030-01-07T00:00:00Z"),
            entry("0 9 * * thu-sat", "2030-01-03T09:00:00Z"),
            entry("0 0 15 * FRI", "2030-01-04T00:00:00Z"),
            entry("0 0 31 2-4 *", "2030-03-31T00:00:00Z"),
            entry("0 0 29 2 *", "2032-02-29T00:00:00Z"))
        .forEach(
            (cron, tick) ->
                assertThat(ticks(cron, "UTC", "2030-01-01T00:00:00Z", 1))
                    .as(cron)
                    .containsExactly(tick));
  }

  @Test
  void skippedMidnightTicksAtTheChange() {
    assertThat(ticks("@daily", "America/Havana", "2024-03-09T12:00:00Z", 2))
        .containsExactly("2024-03-10T05:00:00Z", "2024-03-11T04:00:00Z");
  }

  @Test
  void severalSkippedTimesMakeOneTick() {
    assertThat(ticks("0,30 2,3 * * *", "Europe/Berlin", "2024-03-31T00:00:00Z", 3))
        .containsExactly("2024-03-31T01:00:00Z", "2024-03-31T01:30:00Z", "2024-04-01T00:00:00Z");
  }

  @Test
  void everyMinuteTicksEveryMinuteThroughBothChanges() {
    for (String from : List.of("2024-03-30T23:00:00Z", "2024-10-26T23:00:00Z")) {
      assertThat(ticks("* * * * *", "Europe/Berlin", from, 240))
          .isEqualTo(
              IntStream.rangeClosed(1, 240)
                  .mapToObj(minute -> Instant.parse(from).plus(ofMinutes(minute)).toString())
                  .toList());
    }
  }

  @Test
  void scheduledTupleCannotHaveAKey() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Schedule.of("s", "@daily", JOB.key("k")))
        .withMessageContaining("key");
  }

  private static List<String> ticks(String cron, String zone, String after, int count) {
    Schedule schedule = Schedule.of("s", cron, JOB).zone(ZoneId.of(zone));
    return Stream.iterate(Instant.parse(after), tick -> schedule.next(tick).orElseThrow())
        .skip(1)
        .limit(count)
        .map(Instant::toString)
        .toList();
  }
}
