package dev.linden.internal.facts.live;

import dev.linden.facts.Answer;
import dev.linden.facts.Database;
import dev.linden.internal.value.Order;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A question that is asked again when its databases change. Making it asks the first time. */
public final class LiveQuery<T extends @Nullable Object> implements Consumer<BooleanSupplier> {

  private final Supplier<List<Database>> databases;
  private final Function<List<Database>, T> question;
  private final Consumer<T> listener;
  private List<Database> asked;
  private T answer;

  public LiveQuery(
      Supplier<List<Database>> databases,
      Function<List<Database>, T> question,
      Consumer<T> listener) {
    this.databases = databases;
    this.question = question;
    this.listener = listener;
    asked = databases.get();
    answer = question.apply(asked);
    listener.accept(answer);
  }

  private static @Nullable Object gist(@Nullable Object answer) {
    return answer instanceof Answer rows
        ? rows.rows().stream().sorted(Order::compare).toList()
        : answer;
  }

  @Override
  public void accept(BooleanSupplier wanted) {
    List<Database> now = databases.get();
    if (!now.equals(asked)) {
      T fresh = question.apply(now);
      asked = now;
      if (!Objects.equals(gist(fresh), gist(answer)) && wanted.getAsBoolean()) {
        answer = fresh;
        listener.accept(fresh);
      }
    }
  }
}
