package dev.braid.internal.server;

import dev.braid.connector.Commons;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Gate;
import dev.braid.internal.core.connect.PushPort;
import dev.braid.internal.runtime.work.JobThreads;
import dev.braid.internal.server.canvas.CanvasStore;
import dev.braid.internal.server.canvas.DataFiles;
import dev.braid.internal.server.canvas.Studio;
import dev.braid.internal.server.catalog.CatalogFile;
import dev.braid.internal.server.registry.Registry;
import dev.braid.internal.server.routes.Routes;
import dev.braid.internal.server.running.EventLog;
import dev.braid.internal.server.running.Site;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ConcurrentHashMap;

/** A running server: its catalogue, its rules and its ports. */
public final class BraidServer implements AutoCloseable {
    private static final int USUAL_PUSH_PORT = 10081;

    private final ServerSettings settings;
    private final EventLog log;

    /** What has been opened, the latest first. */
    private final Deque<Runnable> closings = new ArrayDeque<>();

    private int port;
    private int pushPort;

    private BraidServer(ServerSettings settings, EventLog log) {
        this.settings = settings;
        this.log = log;
    }

    /** Returns once it answers requests and its rules have started, or throws having left nothing open. */
    public static BraidServer start(ServerSettings settings, EventLog log) {
        if (settings.token() == null && !settings.address().getAddress().isLoopbackAddress()) {
            throw new BraidException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Other machines could reach a server at "
                            + settings.address().getHostString() + ", so it needs a token.",
                    "Set BRAID_TOKEN or give --token-file, and have clients send 'Authorization: Bearer TOKEN'.");
        }
        BraidServer server = new BraidServer(settings, log);
        try {
            server.open();
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
        return server;
    }

    public int port() {
        return port;
    }

    public int pushPort() {
        return pushPort;
    }

    /** Stops the rules, each of which first saves its state and completes its outputs. */
    @Override
    public void close() {
        while (!closings.isEmpty()) {
            closings.pop().run();
        }
    }

    private void open() {
        CatalogFile file = CatalogFile.open(settings.data());
        closings.push(file::close);
        Commons commons = new Commons();
        closings.push(commons::close);
        settings.memory().shareThrough(commons);
        JobThreads threads = new JobThreads(Runtime.getRuntime().availableProcessors(), commons.timer());
        closings.push(threads::close);
        Site site = new Site(
                settings.data(), settings.limits(), commons, threads, settings.clock(), log, new ConcurrentHashMap<>());
        Registry registry = new Registry(site, file, settings.stopPatience());
        CanvasStore canvases = new CanvasStore(settings.data(), settings.clock(), log);
        Studio studio = new Studio(site, canvases, registry, settings.stopPatience());
        Gate gate = Gate.of(commons);
        gate.hold();
        openPushPort(commons);
        // The port is taken first, so that no rule starts in a server that cannot; but it is answered last.
        WebServer web =
                new WebServer(settings, Routes.all(registry, settings.data(), studio, new DataFiles(site)), log);
        closings.push(web::close);
        closings.push(() -> registry.close(settings.atClose()));
        closings.push(() -> studio.close(settings.atClose()));
        closings.push(gate::shut);
        port = web.bind();
        registry.resume();
        studio.deployments().resume();
        gate.open();
        web.start();
        log.info("listening on " + url(port) + ", with httppush on " + url(pushPort) + " and data in "
                + settings.data().path());
    }

    private void openPushPort(Commons commons) {
        pushPort = settings.pushPort().orElse(USUAL_PUSH_PORT);
        PushPort push = new PushPort(
                new InetSocketAddress(settings.address().getAddress(), pushPort), settings.token(), settings.tls());
        if (settings.pushPort().isPresent()) {
            pushPort = push.openIn(commons).getPort();
        } else {
            push.setIn(commons);
        }
    }

    private String url(int ofPort) {
        String host = settings.address().getHostString();
        return (settings.tls() == null ? "http://" : "https://") + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + ofPort;
    }
}
