package dev.linden.internal.worker;

import dev.linden.Entry;
import dev.linden.Observer;
import dev.linden.Settlement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What {@link Worker.Builder} was told. */
record Settings(
    String name,
    List<Route> routes,
    int rank,
    int jobs,
    @Nullable Executor executor,
    @Nullable Duration lease,
    Duration grace,
    boolean closeOnExit,
    @Nullable BiConsumer<Entry, Settlement.Result> listener,
    Observer observer) {}
