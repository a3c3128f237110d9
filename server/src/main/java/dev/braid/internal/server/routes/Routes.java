package dev.braid.internal.server.routes;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.server.canvas.DataFiles;
import dev.braid.internal.server.canvas.Studio;
import dev.braid.internal.server.catalog.DataFolder;
import dev.braid.internal.server.registry.Registry;
import java.util.ArrayList;
import java.util.List;

/** Every route of the server. */
public final class Routes {
    private Routes() {}

    public static List<Route> all(Registry registry, DataFolder data, Studio studio, DataFiles files) {
        List<Route> routes = new ArrayList<>();
        routes.add(Route.get("/ping", request -> {}));
        routes.add(Route.get(
                "/openapi.json",
                request -> request.contentType("application/json")
                        .result(requireNonNull(Routes.class.getResourceAsStream("openapi.json")))));
        routes.add(Route.get(
                "/metrics", request -> request.contentType(Metrics.CONTENT_TYPE).result(Metrics.of(registry))));
        routes.addAll(new DefinitionRoutes(registry, false).routes());
        routes.addAll(new DefinitionRoutes(registry, true).routes());
        routes.addAll(new RuleRoutes(registry).routes());
        routes.addAll(new InsightRoutes(registry).routes());
        routes.addAll(new WhyRoutes(registry).routes());
        routes.addAll(new TransferRoutes(registry, data).routes());
        routes.addAll(new ConfKeyRoutes(registry).routes());
        routes.addAll(new CanvasRoutes(studio, files, () -> registry.limits()).routes());
        routes.addAll(new RunRoutes(studio).routes());
        return routes;
    }
}
