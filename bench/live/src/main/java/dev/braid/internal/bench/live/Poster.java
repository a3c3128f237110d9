package dev.braid.internal.bench.live;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Posts readings over one connection. It speaks HTTP/1.1 itself, since a client library would take more of the cores
 * than the server does, and so hide what the server's journal costs.
 */
final class Poster implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 60_000;

    /** The second that Retry-After asks for would leave the server idle, and so understate its rate. */
    private static final int RETRY_MILLIS = 5;

    private final Socket socket;
    private final BufferedReader answers;
    private final String head;

    Poster(int port, String path) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(PATIENCE_MILLIS);
        answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
        head = "POST " + path + " HTTP/1.1\r\nHost: 127.0.0.1:" + port + "\r\nContent-Type: application/json\r\n";
    }

    /** Sends one object or an array, again and again while the server says that it is behind. */
    void post(int firstNumber, int records) throws IOException, InterruptedException {
        StringJoiner joined = records == 1 ? new StringJoiner("") : new StringJoiner(",", "[", "]");
        for (int number = firstNumber; number < firstNumber + records; number++) {
            joined.add(Feed.temperature(number));
        }
        byte[] request = (head + "Content-Length: " + joined.length() + "\r\n\r\n" + joined).getBytes(US_ASCII);
        while (true) {
            socket.getOutputStream().write(request);
            String status = line();
            Map<String, String> headers = headers();
            long unused = answers.skip(Long.parseLong(headers.getOrDefault("content-length", "0")));
            if (status.startsWith("HTTP/1.1 200")) {
                return;
            }
            if (!status.startsWith("HTTP/1.1 429")) {
                throw new IOException("The server answered " + status);
            }
            Thread.sleep(RETRY_MILLIS);
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private Map<String, String> headers() throws IOException {
        Map<String, String> headers = new HashMap<>();
        for (String line = line(); !line.isEmpty(); line = line()) {
            int colon = line.indexOf(':');
            headers.put(
                    line.substring(0, colon).toLowerCase(Locale.ROOT),
                    line.substring(colon + 1).strip());
        }
        return headers;
    }

    private String line() throws IOException {
        String line = answers.readLine();
        if (line == null) {
            throw new EOFException("The server closed the connection.");
        }
        return line;
    }
}
