package dev.linden.torture.check;

import java.util.stream.Stream;

/** A promise that a history can break. It reports only what no order of events could explain. */
interface Rule {

  String title();

  Stream<Violation> check(Evidence evidence);
}
