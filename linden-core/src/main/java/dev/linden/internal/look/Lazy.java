package dev.linden.internal.look;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams that read a page only when it is reached. */
final class Lazy {

  private Lazy() {}

  /** The elements of the pages, up to the first page that is null. */
  static <T> Stream<T> flatten(Supplier<@Nullable List<T>> pages) {
    return Stream.generate(pages).takeWhile(Objects::nonNull).flatMap(List::stream);
  }
}
