package dev.linden.internal.facts.stream;

import dev.linden.facts.SigningKey;
import dev.linden.internal.facts.transact.Request;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A request on its way into a chain. Whoever holds the chain's pen settles it. */
final class Submission {

  final Request request;

  /** Null for the home's. */
  final @Nullable SigningKey key;

  final CompletableFuture<Commit> outcome = new CompletableFuture<>();

  Submission(Request request, @Nullable SigningKey key) {
    this.request = request;
    this.key = key;
  }
}
