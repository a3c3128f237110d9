package dev.braid.internal.server.routes;

import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.server.canvas.Studio;
import dev.braid.internal.server.canvas.run.CanvasRun;
import dev.braid.internal.server.canvas.run.RowView;
import dev.braid.internal.server.canvas.run.RunJson;
import dev.braid.internal.server.canvas.run.WhyJson;
import dev.braid.internal.server.registry.RequestException;
import dev.braid.internal.server.running.Stop;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Shows and ends the previews and deployments of canvases. */
final class RunRoutes {
    private static final int MOST_ON_A_PAGE = 1000;
    private static final Map<String, String> DOWNLOADS = Map.of(
            "csv", "text/csv; charset=utf-8",
            "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet");

    private final Studio studio;

    RunRoutes(Studio studio) {
        this.studio = studio;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/runs/{id}", request -> Replies.json(request, RunJson.of(run(request)))),
                Route.post("/runs/{id}/stop", request -> end(request, Stop.SUSPEND)),
                Route.post("/runs/{id}/drain", request -> end(request, Stop.DRAIN)),
                Route.get(
                        "/runs/{id}/rows",
                        request -> Replies.json(request, view(request).page(offset(request), limit(request)))),
                Route.get("/runs/{id}/download", this::download),
                Route.get("/runs/{id}/misses", this::misses),
                Route.get(
                        "/runs/{id}/why",
                        request -> Replies.json(
                                request,
                                WhyJson.of(
                                        run(request),
                                        text(request, "node"),
                                        text(request, "port"),
                                        text(request, "position")))));
    }

    private void end(Context request, Stop how) {
        CanvasRun run = run(request);
        studio.end(run, how);
        Replies.json(request, RunJson.of(run));
    }

    private void download(Context request) throws IOException {
        String format = text(request, "format");
        String type = DOWNLOADS.get(format);
        if (type == null) {
            throw RequestException.invalid("?format must be csv or xlsx.");
        }
        RowView view = view(request);
        request.contentType(type).header("Content-Disposition", "attachment; filename=rows." + format);
        view.write(format, request.res().getOutputStream());
    }

    private void misses(Context request) {
        Outcome outcome = Arrays.stream(Outcome.values())
                .filter(known -> known.label().equals(text(request, "outcome")))
                .findFirst()
                .orElseThrow(() ->
                        RequestException.invalid("?outcome must be unmatched, no_key, late, failed or malformed."));
        Replies.json(
                request,
                RunJson.misses(
                        run(request),
                        text(request, "node"),
                        text(request, "port"),
                        outcome,
                        offset(request),
                        limit(request)));
    }

    private RowView view(Context request) {
        return RowView.of(
                run(request),
                new RowView.Query(
                        text(request, "node"),
                        text(request, "port"),
                        text(request, "sort"),
                        Bodies.flag(request, "descending"),
                        text(request, "search"),
                        text(request, "status")));
    }

    private CanvasRun run(Context request) {
        return studio.run(request.pathParam("id"));
    }

    private static int offset(Context request) {
        return Bodies.number(request, "offset", 0, Integer.MAX_VALUE);
    }

    private static int limit(Context request) {
        return Bodies.number(request, "limit", MOST_ON_A_PAGE, MOST_ON_A_PAGE);
    }

    private static String text(Context request, String name) {
        return requireNonNullElse(request.queryParam(name), "");
    }
}
