package dev.linden.facts.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.linden.StoreException;
import dev.linden.Symbol;
import dev.linden.facts.ContentException;
import dev.linden.facts.ContentStore;
import dev.linden.facts.Datom;
import dev.linden.facts.Hash;
import dev.linden.internal.facts.index.Indexes;
import dev.linden.internal.facts.index.View;
import dev.linden.internal.facts.source.Attribute;
import dev.linden.internal.facts.source.Cursor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

class S3ContentTest {

  private static Seaweed server;
  private static S3Client s3;

  private final ContentStore store = new S3Content(s3, Seaweed.BUCKET, "orders/");

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    server = new Seaweed(folder);
    s3 = server.client(Seaweed.SECRET);
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
      s3.close();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 1 << 20})
  void contentIsKeptUnderItsPrefixAlone(int size) {
    byte[] content = new byte[size];
    new Random(size).nextBytes(content);

    Hash hash = store.put(content);

    assertThat(store.put(content)).isEqualTo(hash);
    assertThat(store.get(hash)).isEqualTo(content);
    assertThat(new S3Content(s3, Seaweed.BUCKET, "other/").read(hash)).isEmpty();
  }

  @Test
  void readerNeedsOnlyTheBucketAndARoot() {
    Attribute square = new Attribute(new Symbol("square"), false, false, false, false);
    Hash root =
        Indexes.empty(store)
            .with(
                LongStream.range(0, 5_000)
                    .mapToObj(n -> new Datom(n, square.name(), n * n, 1, 0, true))
                    .toList())
            .publish()
            .root();

    Indexes read = Indexes.open(new S3Content(s3, Seaweed.BUCKET, "orders/"), root);
    Cursor cursor = read.source("orders", Map.of(), View.CURRENT).byValue(square);

    assertThat(cursor.seekValue(9_000_000L)).isTrue();
    assertThat(cursor.entity()).isEqualTo(3_000);
  }

  @Test
  void changedObjectIsRefusedByName() {
    Hash hash = store.put(new byte[] {1, 2, 3});
    s3.putObject(
        put -> put.bucket(Seaweed.BUCKET).key("orders/" + hash), RequestBody.fromString("other"));

    assertThatExceptionOfType(ContentException.class)
        .isThrownBy(() -> store.get(hash))
        .withMessageContainingAll(hash.toString(), "s3://facts/orders/", "tampered");
  }

  @Test
  void wrongSecretIsALastingFaultThatDoesNotQuoteIt() {
    try (S3Client stranger = server.client("wrong-secret")) {
      assertThatExceptionOfType(StoreException.class)
          .isThrownBy(() -> new S3Content(stranger, Seaweed.BUCKET, "").put(new byte[1]))
          .withMessageStartingWith("cannot write content to s3://facts/")
          .withMessageNotContaining("wrong-secret")
          .matches(e -> !e.isPassing());
    }
  }

  @Test
  void missingBucketIsNotTakenForMissingContent() {
    assertThatExceptionOfType(StoreException.class)
        .isThrownBy(() -> new S3Content(s3, "absent", "").read(Hash.of(new byte[0])))
        .withMessageContaining("s3://absent/");
  }
}
