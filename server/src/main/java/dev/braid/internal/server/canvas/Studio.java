package dev.braid.internal.server.canvas;

import dev.braid.internal.canvas.CompiledCanvas;
import dev.braid.internal.canvas.Compiler;
import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Profiles;
import dev.braid.internal.canvas.draft.Surroundings;
import dev.braid.internal.canvas.model.Canvas;
import dev.braid.internal.canvas.model.NodeType;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.server.canvas.run.CanvasRun;
import dev.braid.internal.server.canvas.run.SourceTrial;
import dev.braid.internal.server.registry.Registry;
import dev.braid.internal.server.registry.RequestException;
import dev.braid.internal.server.running.RuleEnvironment;
import dev.braid.internal.server.running.Site;
import dev.braid.internal.server.running.Stop;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles a server's canvases, and has their previews and deployments. Any thread may call it. */
public final class Studio {
    /** Each may keep a sixteenth of the heap for its rows, and as much for explaining its misses. */
    private static final int MOST_PREVIEWS = 4;

    private static final Duration UNWATCHED_RUN = Duration.ofMinutes(1);
    private static final Duration UNWATCHED_RESULTS = Duration.ofMinutes(30);

    private final Site site;
    private final CanvasStore store;
    private final Registry registry;

    private final Profiles profiles = new Profiles();
    private final Map<String, CanvasRun> previews = new ConcurrentHashMap<>();
    private final Deployments deployments;
    private volatile boolean closed;

    /** A job that is being ended is abandoned once the patience has run out. */
    public Studio(Site site, CanvasStore store, Registry registry, Duration patience) {
        this.site = site;
        this.store = store;
        this.registry = registry;
        this.deployments = new Deployments(site, store, registry, this::compile, patience);
    }

    public CanvasStore store() {
        return store;
    }

    public CompiledCanvas compile(Canvas canvas) {
        Connectors connectors = Connectors.installed(new RuleEnvironment(site, "check"));
        return Compiler.compile(
                canvas, new Surroundings(connectors, site.data().path(), profiles, registry::resolvedDefinition));
    }

    /** With each of the server's streams spelled out, so that it runs anywhere. */
    public Canvas standalone(Canvas canvas) {
        return canvas.withSettings(node -> {
            Map<Object, @Nullable Object> settings =
                    new LinkedHashMap<>(node.settings().members());
            if (Objects.equals(settings.get("connector"), "stream")) {
                registry.resolvedDefinition(String.valueOf(settings.get("stream")))
                        .ifPresent(definition -> {
                            Map<String, String> properties = new LinkedHashMap<>(definition.options());
                            node.settings().properties().forEach(properties::putIfAbsent);
                            settings.put("connector", definition.type());
                            properties.remove("TYPE");
                            settings.put(
                                    "columns",
                                    definition.columns().stream()
                                            .map(column -> Map.of("name", column.name(), "type", column.type()))
                                            .toList());
                            settings.put("properties", properties);
                            settings.putIfAbsent("mode", definition.isTable() ? "batch" : "streaming");
                        });
            }
            return settings;
        });
    }

    public CanvasRun preview(CanvasStore.Stored stored) {
        List<Draft> ready =
                compile(stored.canvas()).nodes().stream().filter(Draft::isReady).toList();
        if (ready.isEmpty()) {
            throw RequestException.invalid("No node is ready to run. Start with a source.");
        }
        CanvasRun run = CanvasRun.preview(new CanvasRun.Subject(stored.id(), stored.revision(), ready), site);
        synchronized (previews) {
            forgetPreview(stored.id());
            while (previews.size() >= MOST_PREVIEWS) {
                forgetPreview(Collections.min(previews.values(), Comparator.comparing(CanvasRun::lastLook))
                        .canvas());
            }
            run.start(() -> {});
            previews.put(stored.id(), run);
        }
        watch(run);
        return run;
    }

    /** Listens to one source for a few seconds. */
    public Map<String, Object> test(CanvasStore.Stored stored, String nodeId) {
        Draft source = compile(stored.canvas()).nodes().stream()
                .filter(draft -> draft.node.id().equals(nodeId) && draft.node.type() == NodeType.SOURCE)
                .findFirst()
                .orElseThrow(() -> RequestException.notFound("Source", nodeId, List.of()));
        return SourceTrial.run(new CanvasRun.Subject(stored.id(), stored.revision(), List.of(source)), site);
    }

    public Deployments deployments() {
        return deployments;
    }

    public CanvasRun run(String id) {
        CanvasRun found = Stream.concat(previews.values().stream(), deployments.all())
                .filter(run -> run.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new RequestException(
                        404, RequestException.NOT_FOUND, "The results of this run are no longer kept. Run it again."));
        found.noteLook();
        return found;
    }

    public void end(CanvasRun run, Stop how) {
        deployments.end(run, how);
    }

    public void remove(String canvas) {
        deployments.remove(canvas);
        forgetPreview(canvas);
    }

    /** Stops the deployments, leaving those that ran to start with the next server. */
    public void close(Stop how) {
        closed = true;
        List.copyOf(previews.keySet()).forEach(this::forgetPreview);
        deployments.close(how);
    }

    private void forgetPreview(String canvas) {
        CanvasRun run = previews.remove(canvas);
        if (run != null) {
            run.halt(Duration.ZERO);
        }
    }

    /** A page that is closed does not say so. */
    private void watch(CanvasRun run) {
        Duration unwatched = Duration.between(run.lastLook(), site.clock().instant());
        if (unwatched.compareTo(UNWATCHED_RUN) >= 0) {
            run.halt(Duration.ZERO);
        }
        if (unwatched.compareTo(UNWATCHED_RESULTS) >= 0) {
            previews.remove(run.canvas(), run);
        }
        if (run.equals(previews.get(run.canvas())) && !closed) {
            String canvas = run.canvas();
            String id = run.id();
            // By its id, so that the timer does not keep the rows of one that has been replaced.
            ScheduledFuture<?> unused = site.commons()
                    .timer()
                    .schedule(() -> watchIfKept(canvas, id), UNWATCHED_RUN.toSeconds() / 4, TimeUnit.SECONDS);
        }
    }

    private void watchIfKept(String canvas, String id) {
        CanvasRun run = previews.get(canvas);
        if (run != null && run.id().equals(id)) {
            watch(run);
        }
    }
}
