package dev.linden.facts.s3;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** A SeaweedFS server of the test's own: on loopback alone, and reporting to nobody. */
final class Seaweed implements AutoCloseable {

  static final String BUCKET = "facts";
  static final String SECRET = "test-secret";
  private static final String HOST = "127.0.0.1";
  private static final String IDENTITIES =
      """
      {"identities": [{"name": "test", "actions": ["Admin", "Read", "Write", "List"],
                       "credentials": [{"accessKey": "test", "secretKey": "%s"}]}]}
      """
          .formatted(SECRET);

  private final Process process;
  private final List<Integer> ports = new ArrayList<>();

  Seaweed(Path folder) throws IOException {
    Optional<Path> weed =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(directory -> Path.of(directory, "weed"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(weed.isPresent(), "./dev test installs SeaweedFS");
    List<String> command = new ArrayList<>(List.of(weed.get().toString(), "server", "-s3"));
    command.addAll(List.of("-ip=" + HOST, "-ip.bind=" + HOST, "-master.telemetry=false"));
    command.addAll(List.of("-master.peers=none", "-master.volumeSizeLimitMB=16", "-dir=."));
    command.addAll(List.of("-volume.minFreeSpace=0", "-s3.port.iceberg=0"));
    command.add("-s3.config=" + Files.writeString(folder.resolve("s3.json"), IDENTITIES));
    command.addAll(portFlags());
    Path log = folder.resolve("log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    // So that it finds no proxy, credentials or settings of whoever runs the tests.
    builder.environment().clear();
    builder.environment().put("HOME", folder.toString());
    process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try (S3Client s3 = client(SECRET)) {
      until(() -> s3.createBucket(create -> create.bucket(BUCKET)));
      // A new server stores nothing in its first 15 seconds.
      until(
          () -> s3.putObject(put -> put.bucket(BUCKET).key("ready"), RequestBody.fromString("!")));
    } catch (RuntimeException e) {
      close();
      throw new AssertionError("SeaweedFS did not start:\n" + Files.readString(log), e);
    }
  }

  private List<String> portFlags() throws IOException {
    List<String> flags = new ArrayList<>();
    for (String part : List.of("s3", "master", "volume", "filer")) {
      for (String flag : List.of(".port=", ".port.grpc=")) {
        flags.add("-" + part + flag + freePort());
      }
    }
    return flags;
  }

  /** Below those that the system hands out, one of which could be gone before the server binds. */
  private int freePort() throws IOException {
    for (int port = ThreadLocalRandom.current().nextInt(20_000, 30_000); ; port++) {
      if (!ports.contains(port) && isFree(port)) {
        ports.add(port);
        return port;
      }
    }
  }

  private static boolean isFree(int port) throws IOException {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (BindException taken) {
      return false;
    }
  }

  private void until(Runnable request) {
    await()
        .atMost(Duration.ofSeconds(50))
        .failFast(() -> !process.isAlive())
        .ignoreExceptions()
        .untilAsserted(request::run);
  }

  /** It is told everything, so that it looks nothing up. */
  S3Client client(String secret) {
    return S3Client.builder()
        .endpointOverride(URI.create("http://" + HOST + ":" + ports.get(0)))
        .region(Region.US_EAST_1)
        .credentialsProvider(
            StaticCredentialsProvider.create(AwsBasicCredentials.create("test", secret)))
        .defaultsMode(DefaultsMode.STANDARD)
        .overrideConfiguration(all -> all.defaultProfileFile(ProfileFile.aggregator().build()))
        .forcePathStyle(true)
        .build();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    // It keeps a socket file for some of its ports, in a place that it does not let us choose.
    for (int port : ports) {
      for (File socket :
          new File("/tmp")
              .listFiles((in, name) -> name.matches("seaweedfs-.*-" + port + ".sock"))) {
        socket.delete();
      }
    }
  }
}
