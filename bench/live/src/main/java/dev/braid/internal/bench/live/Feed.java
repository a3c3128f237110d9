package dev.braid.internal.bench.live;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;

/**
 * Publishes pairs of readings at QoS 1. It writes MQTT 3.1.1's packets itself and ignores the answers, since a client
 * library would take most of a core from the processes that are being measured.
 */
final class Feed implements AutoCloseable {
    private static final int CONNECT = 0x10;
    private static final int PUBLISH_AT_LEAST_ONCE = 0x32;
    private static final int DISCONNECT = 0xE0;
    private static final int MOST_PACKET_ID = 65_535;
    private static final int DEVICES = 1000;
    private static final long FIRST_MILLI = 1_700_000_000_000L;

    private final Socket socket;
    private final DataOutputStream out;
    private final Thread answers;
    private long packets;

    Feed(Broker broker) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), broker.port);
        socket.setTcpNoDelay(true);
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
        // Protocol level 4, a clean session, no keep-alive and no client id.
        out.write(new byte[] {CONNECT, 12, 0, 4, 'M', 'Q', 'T', 'T', 4, 2, 0, 0, 0, 0});
        answers = new Thread(this::ignoreAnswers);
        answers.setDaemon(true);
        answers.start();
    }

    /** A temperature and a humidity of one device, with the same time and number. */
    void publishPair(String prefix, int number) throws IOException {
        publish(prefix + "/temperature", temperature(number));
        publish(prefix + "/humidity", start(number) + ",\"humidity\":" + (40 + number % 50) + ".25}");
    }

    static String temperature(int number) {
        return start(number) + ",\"temperature\":" + (20 + number % 15) + ".5}";
    }

    /** Waits until the broker has taken everything and hung up. Closing sooner could reset the connection. */
    void finish() throws IOException, InterruptedException {
        out.write(new byte[] {(byte) DISCONNECT, 0});
        out.flush();
        answers.join();
    }

    void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private static String start(int number) {
        return "{\"n\":" + number + ",\"device\":\"d" + number % DEVICES + "\",\"ts\":" + (FIRST_MILLI + number);
    }

    /** The packets are ASCII and under 128 bytes, so their length is one byte. */
    private void publish(String topic, String payload) throws IOException {
        out.write(PUBLISH_AT_LEAST_ONCE);
        out.write(Short.BYTES + topic.length() + Short.BYTES + payload.length());
        out.writeUTF(topic);
        out.writeShort((int) (packets++ % MOST_PACKET_ID) + 1);
        out.writeBytes(payload);
    }

    private void ignoreAnswers() {
        try {
            socket.getInputStream().transferTo(OutputStream.nullOutputStream());
        } catch (IOException closed) {
            // The feed has ended.
        }
    }
}
