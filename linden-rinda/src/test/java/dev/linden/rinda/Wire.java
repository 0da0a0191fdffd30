package dev.linden.rinda;

import dev.linden.internal.rinda.marshal.MarshalReader;
import dev.linden.internal.rinda.marshal.MarshalWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A client that speaks DRb by hand, so as to do it wrongly or to stop halfway. */
final class Wire implements AutoCloseable {

  final Socket socket;

  Wire(RindaServer server) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
    socket.setSoTimeout(60_000);
  }

  static byte[] request(String method, Object... arguments) {
    List<Object> values = new ArrayList<>(Arrays.asList(null, method, arguments.length));
    values.addAll(Arrays.asList(arguments));
    values.add(null);
    ByteBuf out = Unpooled.buffer();
    values.stream()
        .map(MarshalWriter::write)
        .forEach(frame -> out.writeInt(frame.length).writeBytes(frame));
    return ByteBufUtil.getBytes(out);
  }

  Wire send(String method, Object... arguments) throws IOException {
    return write(request(method, arguments));
  }

  Wire write(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
    return this;
  }

  /** The result or the exception. */
  Object reply() throws IOException {
    DataInputStream in = new DataInputStream(socket.getInputStream());
    in.skipNBytes(in.readInt());
    return MarshalReader.read(in.readNBytes(in.readInt()));
  }

  /** Waits until the server closes it or sends something. */
  boolean isClosed() throws IOException {
    try {
      return socket.getInputStream().read() < 0;
    } catch (SocketException e) {
      return true;
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
