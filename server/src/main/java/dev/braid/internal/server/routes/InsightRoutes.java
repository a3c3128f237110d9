package dev.braid.internal.server.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.core.explain.Explanation;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.tally.TallyJson;
import dev.braid.internal.server.registry.Registry;
import dev.braid.internal.server.registry.RequestException;
import dev.braid.internal.server.running.HostedRule;
import dev.braid.internal.server.running.Preview;
import dev.braid.internal.sql.rule.Rule;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;

/** Shows what a rule does and has done. */
final class InsightRoutes {
    /** Each keeps one of the web server's threads. */
    private static final int MOST_VIEWERS = 16;

    /** Only a write shows that a viewer has left. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(2);

    private final Registry registry;
    private final Semaphore seats = new Semaphore(MOST_VIEWERS);

    InsightRoutes(Registry registry) {
        this.registry = registry;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/rules/{id}/status", this::status),
                Route.get("/rules/{id}/topo", this::topology),
                Route.get(
                        "/rules/{id}/explain",
                        request -> Replies.text(request, String.join("\n", Explanation.of(plan(request))) + "\n")),
                Route.get("/rules/{id}/tally", this::tally),
                Route.get(
                        "/rules/{id}/rejects",
                        request ->
                                Replies.json(request, hosted(request).rejects().lines())),
                Route.get("/rules/{id}/preview", this::preview));
    }

    private void status(Context request) {
        HostedRule rule = hosted(request);
        Replies.json(request, StatusFields.of(rule.status(), rule.rejects().lines()));
    }

    private void tally(Context request) {
        Tally tally = hosted(request).status().tally();
        Replies.jsonText(
                request, TallyJson.of(tally != null ? tally : new Tally(Map.of(), List.of(), Map.of(), List.of())));
    }

    private void topology(Context request) {
        List<Step> steps = plan(request).steps();
        List<String> names = new ArrayList<>();
        List<String> sources = new ArrayList<>();
        Map<String, List<String>> edges = new LinkedHashMap<>();
        int operators = 0;
        for (Step step : steps) {
            String name;
            if (step.operation() instanceof Scan) {
                name = "source_" + step.name();
                sources.add(name);
            } else if (step.operation() instanceof Operation.Write) {
                name = "sink_" + step.name();
            } else if (step.operation() instanceof Operation.Rejects) {
                name = step.name();
            } else {
                name = StatusFields.operatorName(++operators, step.operation().kind());
            }
            names.add(name);
            step.inputs()
                    .forEach(input -> edges.computeIfAbsent(names.get(input.step()), from -> new ArrayList<>())
                            .add(name));
        }
        Replies.json(request, new TreeMap<>(Map.of("sources", sources, "edges", edges)));
    }

    /** Server-sent events. Javalin's own would answer curl, which does not ask for them by name, with an empty 200. */
    private void preview(Context request) throws InterruptedException {
        HostedRule rule = hosted(request);
        if (!seats.tryAcquire()) {
            request.header("Retry-After", String.valueOf(HEARTBEAT.toSeconds()));
            throw new RequestException(
                    503, RequestException.GENERAL, MOST_VIEWERS + " previews are open already. Close one.");
        }
        try (Preview.Viewer viewer = rule.preview().watch()) {
            OutputStream out = request.contentType("text/event-stream").res().getOutputStream();
            for (Preview.Glimpse glimpse = viewer.next(Duration.ZERO);
                    glimpse != null;
                    glimpse = viewer.next(HEARTBEAT)) {
                out.write(events(glimpse).getBytes(UTF_8));
                out.flush();
            }
        } catch (IOException viewerHasLeft) {
            // There is nobody to tell.
        } finally {
            seats.release();
        }
    }

    private static String events(Preview.Glimpse glimpse) {
        StringBuilder events = new StringBuilder();
        // In JSON a line break can only be white space, which a record may have kept from its sender.
        glimpse.rows()
                .forEach(row -> events.append("data: ")
                        .append(row.replace('\n', ' ').replace('\r', ' '))
                        .append("\n\n"));
        if (glimpse.skipped() > 0) {
            events.append("event: skipped\ndata: ").append(glimpse.skipped()).append("\n\n");
        }
        return events.isEmpty() ? ":\n\n" : events.toString();
    }

    private HostedRule hosted(Context request) {
        return registry.hosted(registry.rule(request.pathParam("id")));
    }

    /** What it is running, or else what it would. */
    private Plan plan(Context request) {
        Rule rule = registry.rule(request.pathParam("id"));
        return registry.hosted(rule)
                .running()
                .orElseGet(() -> registry.plan(rule))
                .plan();
    }
}
