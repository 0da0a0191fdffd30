package dev.linden.facts.s3;

import dev.linden.StoreException;
import dev.linden.facts.ContentStore;
import dev.linden.facts.Hash;
import dev.linden.internal.facts.content.Overlap;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.exception.SdkServiceException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/**
 * Content as the objects of a bucket, each named by a prefix and its hash in hex. It needs the
 * rights to get and put objects, and to list the bucket: without that, S3 will not say that an
 * object is missing.
 */
public final class S3Content implements ContentStore {

  private final S3Client s3;
  private final String bucket;
  private final String prefix;

  /**
   * @param s3 has the endpoint, the region, the credentials and the retries; it stays yours to
   *     close
   * @param prefix such as {@code "facts/orders/"}; may be empty
   */
  public S3Content(S3Client s3, String bucket, String prefix) {
    this.s3 = s3;
    this.bucket = bucket;
    this.prefix = prefix;
  }

  @Override
  public Optional<byte[]> read(Hash hash) {
    try {
      return Optional.of(
          s3.getObjectAsBytes(get -> get.bucket(bucket).key(prefix + hash)).asByteArrayUnsafe());
    } catch (NoSuchKeyException e) {
      return Optional.empty();
    } catch (SdkException e) {
      throw failure("read content from", e);
    }
  }

  @Override
  public void write(Map<Hash, byte[]> contents) {
    try {
      Overlap.each(contents.entrySet(), this::upload);
    } catch (SdkException e) {
      throw failure("write content to", e);
    }
  }

  private void upload(Map.Entry<Hash, byte[]> content) {
    s3.putObject(
        put -> put.bucket(bucket).key(prefix + content.getKey()),
        RequestBody.fromBytes(content.getValue()));
  }

  private StoreException failure(String doing, SdkException cause) {
    String message = "cannot " + doing + " " + this + ": " + cause.getMessage();
    boolean refused =
        cause instanceof SdkServiceException answer
            && answer.statusCode() < 500
            && !answer.isThrottlingException();
    return refused
        ? StoreException.lasting(message, cause)
        : StoreException.passing(message, cause);
  }

  @Override
  public String toString() {
    return "s3://" + bucket + "/" + prefix;
  }
}
