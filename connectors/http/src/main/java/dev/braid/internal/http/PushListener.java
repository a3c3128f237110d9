package dev.braid.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** One listening port, which every source of the process with that address shares. It closes with the last of them. */
final class PushListener {
    private static final int THREADS = 8;
    private static final Map<InetSocketAddress, PushListener> OPEN = new HashMap<>();
    private static final Pattern LOOPBACK_HOST = Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

    static {
        // Without the first, each reply waits for the sender's delayed acknowledgement. Without the second, a few
        // senders that stall would hold every thread. The JDK's server takes them only as system properties.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "60");
    }

    private final InetSocketAddress address;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, task -> {
        Thread thread = new Thread(task, "braid-http");
        thread.setDaemon(true);
        return thread;
    });
    private final Map<String, PushRoute> routes = new ConcurrentHashMap<>();

    private PushListener(InetSocketAddress address) {
        this.address = address;
        try {
            server = HttpServer.create(address, 0);
        } catch (IOException e) {
            throw new BraidException(
                            ErrorCode.INPUT_UNREADABLE,
                            "Braid cannot listen on " + address.getHostString() + ":" + address.getPort() + ": "
                                    + e.getMessage() + ".",
                            "Stop what is using the port, or choose another PORT.")
                    .causedBy(e);
        }
        server.createContext("/", this::handle);
        server.setExecutor(threads);
    }

    static PushListener add(InetSocketAddress address, String path, PushRoute route) {
        synchronized (OPEN) {
            boolean first = !OPEN.containsKey(address);
            PushListener listener = OPEN.computeIfAbsent(address, PushListener::new);
            if (listener.routes.putIfAbsent(path, route) != null) {
                throw new BraidException(
                        ErrorCode.INVALID_PROPERTY,
                        "Two streams take requests to '" + path + "' on port " + address.getPort() + ".",
                        "Declare one stream for it, and use that stream twice.");
            }
            if (first) {
                listener.server.start();
            }
            return listener;
        }
    }

    void remove(String path) {
        synchronized (OPEN) {
            if (routes.remove(path) == null || !routes.isEmpty()) {
                return;
            }
            OPEN.remove(address);
            // A sender whose record was taken should hear so, or it will send it again.
            threads.shutdown();
            try {
                boolean unused = threads.awaitTermination(1, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            server.stop(0);
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Answer answer = answer(exchange);
            answer.headers().forEach(exchange.getResponseHeaders()::set);
            // The text may quote the request, and must never be taken for a page.
            exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
            exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
            byte[] text = answer.text().getBytes(UTF_8);
            boolean headersOnly = exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(answer.status(), headersOnly ? -1 : text.length);
            if (!headersOnly) {
                exchange.getResponseBody().write(text);
            }
        }
    }

    private Answer answer(HttpExchange request) throws IOException {
        // Any web page can make its reader's browser post to loopback, directly or under a name that it points there.
        String host = request.getRequestHeaders().getFirst("Host");
        if (request.getRequestHeaders().containsKey("Origin")) {
            return new Answer(403, "Requests from web pages are not accepted.");
        }
        if (address.getAddress().isLoopbackAddress()
                && host != null
                && !LOOPBACK_HOST.matcher(host).matches()) {
            return new Answer(403, "Address this port as localhost or 127.0.0.1.");
        }
        PushRoute route = routes.get(request.getRequestURI().getPath());
        return route == null ? new Answer(404, "No stream takes requests to this path.") : route.answer(request);
    }
}
