package dev.linden.internal.client;

import dev.linden.Bytes;
import dev.linden.StoreException;
import dev.linden.facts.ContentStore;
import dev.linden.facts.Hash;
import dev.linden.facts.StreamFeed;
import dev.linden.internal.wire.Codec;
import dev.linden.internal.wire.FactRoutes;
import dev.linden.internal.wire.FactTerms;
import dev.linden.internal.wire.Message;
import dev.linden.internal.wire.Route;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One stream on a server, and its content store, which can only be read. */
final class HttpFeed implements StreamFeed, ContentStore {
  private final Link link;
  private final String stream;

  HttpFeed(Link link, String stream) {
    this.link = link;
    this.stream = stream;
  }

  @Override
  public String name() {
    return stream;
  }

  @Override
  public List<Bytes> entries(long t) {
    return ask(FactRoutes.ENTRIES, about().with(FactTerms.T, t));
  }

  @Override
  public Optional<Hash> head() {
    return Optional.ofNullable(ask(FactRoutes.HEAD, about()).find(FactTerms.HASH));
  }

  private <T> T ask(Route<Codec<T>> route, Message request) {
    return link.replies.read(route.reply(), new ByteArrayInputStream(fetch(route, request)));
  }

  @Override
  public ContentStore content() {
    return this;
  }

  /** No content is empty, so an empty reply says that there is none. */
  @Override
  public Optional<byte[]> read(Hash hash) {
    byte[] content = fetch(FactRoutes.CONTENT, about().with(FactTerms.HASH, hash));
    return content.length == 0 ? Optional.empty() : Optional.of(content);
  }

  private byte[] fetch(Route<?> route, Message request) {
    return Fetch.of(link, link.request(route, request));
  }

  @Override
  public void write(Map<Hash, byte[]> contents) {
    throw StoreException.lasting("only its server writes to " + this + ": transact instead", null);
  }

  private Message about() {
    return FactTerms.STREAM.is(stream);
  }

  @Override
  public String toString() {
    return "stream " + stream + " of " + link.replies.address();
  }
}
