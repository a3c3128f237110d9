package dev.braid.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** A loopback server that gives prepared answers in turn, and then 204. */
final class ScriptedServer implements AutoCloseable {
    /** Sends its headers and never its body. */
    static final Answer STALL = new Answer(200, "stall");

    final List<String> requests = new CopyOnWriteArrayList<>();
    private final Queue<Answer> answers;
    private final HttpServer server;

    ScriptedServer(Answer... prepared) throws IOException {
        answers = new ConcurrentLinkedQueue<>(List.of(prepared));
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::handle);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void handle(HttpExchange exchange) throws IOException {
        String key = Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("X-Key"), "");
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        requests.add((exchange.getRequestMethod() + " " + exchange.getRequestURI() + " " + key + body).strip());
        Answer answer = Objects.requireNonNullElse(answers.poll(), new Answer(204, ""));
        answer.headers().forEach(exchange.getResponseHeaders()::set);
        byte[] text = answer.text().getBytes(UTF_8);
        exchange.sendResponseHeaders(answer.status(), text.length == 0 ? -1 : text.length);
        if (answer.equals(STALL)) {
            exchange.getResponseBody().flush();
            return;
        }
        if (text.length > 0) {
            exchange.getResponseBody().write(text);
        }
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
