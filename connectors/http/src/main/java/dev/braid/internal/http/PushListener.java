package dev.braid.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Gate;
import dev.braid.internal.core.connect.PushPort;
import dev.braid.internal.core.connect.RequestGuard;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** One listening port, which hands each request to the jobs that read its path. */
final class PushListener {
    private static final int THREADS = 8;

    static {
        // Without the first, each reply waits for the sender's delayed acknowledgement. Without the second, a few
        // senders that stall would hold every thread. The JDK's server takes them only as system properties.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "60");
    }

    /** A sender takes 404 as final, so for this long after its last rule has left, a path is only said to be busy. */
    private static final long RESTART_NANOS = TimeUnit.SECONDS.toNanos(30);

    private final Map<String, Long> leftAtByPath = new ConcurrentHashMap<>();
    private final InetAddress bind;
    private final @Nullable PushPort ofServer;
    private final Gate gate;
    private final HttpServer server;
    private final ExecutorService threads = SharedClient.idlingThreads(THREADS, "braid-http");
    private final Map<String, PushPath> paths = new ConcurrentHashMap<>();

    PushListener(InetSocketAddress address, @Nullable PushPort ofServer, Gate gate) {
        this.gate = gate;
        this.bind = address.getAddress();
        this.ofServer = ofServer;
        try {
            server = create(address, ofServer == null ? null : ofServer.tls());
        } catch (IOException e) {
            throw new BraidException(
                            ErrorCode.INPUT_UNREADABLE,
                            "Braid cannot listen on " + address.getHostString() + ":" + address.getPort() + ": "
                                    + e.getMessage() + ".",
                            "Stop what is using the port, or choose another "
                                    + (ofServer == null ? "PORT." : "--push-port."))
                    .causedBy(e);
        }
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        if (ofServer != null) {
            server.start();
        }
    }

    InetSocketAddress boundAddress() {
        return server.getAddress();
    }

    void add(String path, PushRoute route) {
        // A stream's own port starts only now, so that an early sender is not told 404.
        boolean starts = !isNeeded();
        paths.computeIfAbsent(path, unused -> new PushPath(gate)).add(route);
        if (starts) {
            server.start();
        }
    }

    void remove(String path, PushRoute route) {
        leftAtByPath.values().removeIf(leftAt -> !isRecent(leftAt));
        if (ofServer != null) {
            leftAtByPath.put(path, System.nanoTime());
        }
        paths.computeIfPresent(path, (unused, readers) -> readers.removeAndHasMore(route) ? readers : null);
    }

    boolean isNeeded() {
        return ofServer != null || !paths.isEmpty();
    }

    void close() {
        // A sender whose record was taken should hear so, or it will send it again.
        threads.shutdown();
        try {
            boolean unused = threads.awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        server.stop(0);
    }

    private static HttpServer create(InetSocketAddress address, @Nullable SSLContext tls) throws IOException {
        if (tls == null) {
            return HttpServer.create(address, 0);
        }
        HttpsServer secure = HttpsServer.create(address, 0);
        secure.setHttpsConfigurator(new HttpsConfigurator(tls));
        return secure;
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
        Headers headers = request.getRequestHeaders();
        Optional<String> forbidden = RequestGuard.whyForbidden(
                bind, server instanceof HttpsServer, headers.getFirst("Host"), headers.getFirst("Origin"));
        if (forbidden.isPresent()) {
            return new Answer(403, forbidden.get());
        }
        if (ofServer != null && !RequestGuard.isAuthorized(ofServer.token(), headers.getFirst("Authorization"))) {
            return Answer.UNAUTHORIZED;
        }
        String name = request.getRequestURI().getPath();
        // While jobs are starting, a path that is unknown may be about to be read.
        boolean wasOpen = !gate.isHeld() && !gate.isShut();
        PushPath path = paths.get(name);
        if (path != null) {
            return wasOpen ? path.answer(request) : Answer.STOPPING;
        }
        return isRecent(leftAtByPath.get(name)) || !wasOpen ? Answer.STOPPING : Answer.NOT_FOUND;
    }

    private static boolean isRecent(@Nullable Long leftAt) {
        return leftAt != null && System.nanoTime() - leftAt < RESTART_NANOS;
    }
}
