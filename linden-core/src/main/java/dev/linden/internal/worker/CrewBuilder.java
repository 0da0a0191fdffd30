package dev.linden.internal.worker;

import dev.linden.Entry;
import dev.linden.Observer;
import dev.linden.Settlement;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Worker;
import dev.linden.internal.value.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Gathers a worker's settings. */
public final class CrewBuilder implements Worker.Builder {

  private final Space space;
  private final String name;
  private final Observer observer;
  private final Set<Crew> running;
  private final List<Route> routes = new ArrayList<>();
  private int jobs = 1;
  private int rank;
  private @Nullable Executor executor;
  private @Nullable Duration lease;
  private Duration grace = Duration.ofSeconds(30);
  private boolean closeOnExit = true;
  private @Nullable BiConsumer<Entry, Settlement.Result> listener;

  /** The worker is in {@code running} from its start until it has stopped. */
  public CrewBuilder(Space space, String name, Observer observer, Set<Crew> running) {
    this.observer = observer;
    Limits.name(name);
    this.space = space;
    this.name = name;
    this.running = running;
  }

  @Override
  public Worker.Builder threads(int threads) {
    Limits.positive("threads", threads);
    this.jobs = threads;
    this.executor = null;
    return this;
  }

  @Override
  public Worker.Builder executor(Executor executor, int jobs) {
    Limits.positive("jobs", jobs);
    this.jobs = jobs;
    this.executor = executor;
    return this;
  }

  @Override
  public Worker.Builder lease(Duration lease) {
    Limits.positive("lease", lease);
    this.lease = lease;
    return this;
  }

  @Override
  public Worker.Builder rank(int rank) {
    this.rank = rank;
    return this;
  }

  @Override
  public Worker.Builder grace(Duration grace) {
    Limits.notNegative("grace", grace);
    this.grace = grace;
    return this;
  }

  @Override
  public Worker.Builder closeOnExit(boolean closeOnExit) {
    this.closeOnExit = closeOnExit;
    return this;
  }

  @Override
  public Worker.Builder onSettled(BiConsumer<Entry, Settlement.Result> listener) {
    this.listener = listener;
    return this;
  }

  @Override
  public Worker.Builder on(Template template, Worker.Handler handler) {
    routes.add(new Route(template, handler));
    return this;
  }

  @Override
  public Worker start() {
    if (routes.isEmpty()) {
      throw new IllegalStateException(
          "the worker " + name + " has nothing to do: call on(template, handler)");
    }

    Crew crew =
        new Crew(
            space,
            new Settings(
                name,
                List.copyOf(routes),
                rank,
                jobs,
                executor,
                lease,
                grace,
                closeOnExit,
                listener,
                observer),
            running);
    crew.start();
    return crew;
  }
}
