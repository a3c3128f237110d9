package dev.braid.internal.server;

import static java.util.Objects.requireNonNull;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.RequestGuard;
import dev.braid.internal.core.text.Faults;
import dev.braid.internal.server.registry.RequestException;
import dev.braid.internal.server.routes.Replies;
import dev.braid.internal.server.routes.Route;
import dev.braid.internal.server.running.EventLog;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.server.AbstractConnectionFactory;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/** The REST port: who may ask, and how a refusal is worded. */
final class WebServer implements AutoCloseable {
    private static final int MOST_THREADS = 48;
    private static final int LEAST_THREADS = 3;
    private static final int SPARE_THREAD_MILLIS = 10_000;
    private static final int BACKLOG = 256;

    private final ServerSettings settings;
    private final List<Route> routes;
    private final EventLog log;
    private @Nullable ServerSocketChannel socket;
    private @Nullable Javalin javalin;

    WebServer(ServerSettings settings, List<Route> routes, EventLog log) {
        this.settings = settings;
        this.routes = routes;
        this.log = log;
    }

    /** Takes the port, where requests wait for {@link #start}, and returns its number. */
    int bind() {
        InetSocketAddress address = settings.address();
        try {
            socket = ServerSocketChannel.open();
            socket.setOption(StandardSocketOptions.SO_REUSEADDR, true).bind(address, BACKLOG);
            return socket.socket().getLocalPort();
        } catch (IOException e) {
            throw new BraidException(
                            ErrorCode.INVALID_ARGUMENT,
                            "Braid cannot listen on " + address.getHostString() + ":" + address.getPort() + ": "
                                    + e.getMessage() + ".",
                            "Stop what is using the port, or choose another --port or --bind.")
                    .causedBy(e);
        }
    }

    void start() {
        javalin = Javalin.start(this::configure);
    }

    @Override
    public void close() {
        if (javalin != null) {
            javalin.stop();
        }
        try {
            if (socket != null) {
                socket.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void configure(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.prefer405over404 = true;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        // Bodies are read with a limit that says its name.
        config.http.maxRequestSize = Long.MAX_VALUE;
        QueuedThreadPool threads = new QueuedThreadPool(MOST_THREADS, LEAST_THREADS, SPARE_THREAD_MILLIS);
        threads.setName("braid-rest");
        threads.setReservedThreads(0);
        config.jetty.threadPool = threads;
        config.jetty.addConnector(this::connector);

        config.routes.before(this::guard);
        routes.forEach(route -> config.routes.addHttpHandler(route.method(), route.path(), route.handler()));
        config.routes.after(this::logChange);
        config.routes.exception(
                HttpResponseException.class, (failure, request) -> Replies.error(request, noRoute(failure, request)));
        config.routes.exception(
                Exception.class, (failure, request) -> Replies.error(request, explain(failure, request)));
    }

    private ServerConnector connector(Server server, HttpConfiguration http) {
        http.setSendServerVersion(false);
        SSLContext context = settings.tls();
        ConnectionFactory[] layers = {new HttpConnectionFactory(http)};
        if (context != null) {
            SslContextFactory.Server tls = new SslContextFactory.Server();
            tls.setSslContext(context);
            // Whether the certificate suits the name is for the client to judge.
            http.addCustomizer(new SecureRequestCustomizer(false));
            layers = AbstractConnectionFactory.getFactories(tls, layers);
        }
        ServerConnector connector = new ServerConnector(server, 0, 1, layers);
        try {
            connector.open(requireNonNull(socket));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return connector;
    }

    private void guard(Context request) {
        request.header("X-Content-Type-Options", "nosniff").header("Cache-Control", "no-store");
        Optional<String> forbidden = RequestGuard.whyForbidden(
                settings.address().getAddress(),
                settings.tls() != null,
                request.header("Host"),
                request.header("Origin"));
        if (forbidden.isPresent()) {
            throw new RequestException(403, RequestException.GENERAL, forbidden.get());
        }
        if (Page.serve(request)) {
            request.skipRemainingHandlers();
        } else if (!RequestGuard.isAuthorized(settings.token(), request.header("Authorization"))) {
            request.header("WWW-Authenticate", "Bearer");
            throw new RequestException(
                    401, RequestException.GENERAL, "Send the server's token as 'Authorization: Bearer TOKEN'.");
        }
    }

    private void logChange(Context request) {
        // A canvas is saved, and a rule checked, every few moments while it is being edited.
        boolean isSave =
                request.method().equals(HandlerType.PUT) && request.path().startsWith("/canvases/");
        boolean isRoutine =
                (isSave && request.statusCode() == 200) || request.path().equals("/rules/validate");
        if (!request.method().equals(HandlerType.GET) && !request.method().equals(HandlerType.HEAD) && !isRoutine) {
            log.info(request.method().name() + " " + request.path() + " " + request.statusCode());
        }
    }

    private static RequestException noRoute(HttpResponseException failure, Context request) {
        return new RequestException(
                failure.getStatus(),
                failure.getStatus() == 404 ? RequestException.NOT_FOUND : RequestException.GENERAL,
                "There is no " + request.method().name() + " " + request.path()
                        + ". GET /openapi.json lists the routes.");
    }

    private RequestException explain(Exception failure, Context request) {
        if (failure instanceof RequestException refusal) {
            return refusal;
        }
        if (failure instanceof IOException) {
            return RequestException.invalid("The request's body could not be read to its end.");
        }
        String message = requireNonNull(Faults.explain(failure).getMessage());
        if (failure instanceof BraidException) {
            return RequestException.invalid(message);
        }
        log.error(request.path() + ": " + message + " " + Arrays.toString(failure.getStackTrace()));
        return new RequestException(500, RequestException.GENERAL, message);
    }
}
