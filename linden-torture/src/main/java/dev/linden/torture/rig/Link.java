package dev.linden.torture.rig;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;

/** One connection through a {@link Proxy}. Each direction needs a thread. */
final class Link {

  private static final int PROTOCOL_MAJOR = 3;
  private static final int LONGEST_DELAY_MILLIS = 300;

  private final Socket client;
  private final Socket server;
  private final Scissors scissors;
  private final CountDownLatch answered = new CountDownLatch(1);
  private volatile boolean muted;

  Link(Socket client, Socket server, Scissors scissors) throws IOException {
    this.client = client;
    this.server = server;
    this.scissors = scissors;
    client.setTcpNoDelay(true);
    server.setTcpNoDelay(true);
  }

  void carryRequests() {
    try {
      DataInputStream in = new DataInputStream(new BufferedInputStream(client.getInputStream()));
      DataOutputStream out =
          new DataOutputStream(new BufferedOutputStream(server.getOutputStream()));
      carryGreeting(in, out);
      CommitSpotter spotter = new CommitSpotter();
      for (int type = in.read(); type >= 0; type = in.read()) {
        byte[] body = readBody(in);
        Scissors.Moment moment = spotter.commits(type, body) ? scissors.meetCommit() : null;
        if (moment != null) {
          cut(moment, type, body, out);
          break;
        }
        out.write(type);
        writeBody(body, out);
        if (in.available() == 0) {
          out.flush();
        }
      }
    } catch (IOException | InterruptedException ended) {
      // Either side may go at any time.
    } finally {
      close();
    }
  }

  /** Messages have no type until the one that names the protocol. Encryption is never accepted. */
  private static void carryGreeting(DataInputStream in, DataOutputStream out) throws IOException {
    byte[] body;
    do {
      body = readBody(in);
      writeBody(body, out);
      out.flush();
    } while (ByteBuffer.wrap(body).getShort() != PROTOCOL_MAJOR);
  }

  private void cut(Scissors.Moment moment, int type, byte[] body, DataOutputStream out)
      throws IOException, InterruptedException {
    try {
      muted = true;
      out.flush();
      if (moment == Scissors.Moment.DURING) {
        client.close();
        Thread.sleep(ThreadLocalRandom.current().nextInt(LONGEST_DELAY_MILLIS));
      }
      if (moment != Scissors.Moment.BEFORE) {
        out.write(type);
        writeBody(body, out);
        out.flush();
        // The server hangs up once it has dealt with all that came before the end of its input.
        server.shutdownOutput();
        answered.await();
      }
    } finally {
      scissors.finished();
    }
  }

  void carryAnswers() {
    try {
      InputStream in = server.getInputStream();
      OutputStream out = client.getOutputStream();
      byte[] buffer = new byte[1 << 16];
      for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
        if (!muted) {
          out.write(buffer, 0, length);
        }
      }
    } catch (IOException ended) {
      // Either side may go at any time.
    } finally {
      answered.countDown();
      close();
    }
  }

  private static byte[] readBody(DataInputStream in) throws IOException {
    byte[] body = new byte[in.readInt() - Integer.BYTES];
    in.readFully(body);
    return body;
  }

  private static void writeBody(byte[] body, DataOutputStream out) throws IOException {
    out.writeInt(body.length + Integer.BYTES);
    out.write(body);
  }

  void close() {
    try (client;
        server) {
      muted = true;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
