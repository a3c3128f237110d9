package dev.braid.internal.server.routes;

import dev.braid.internal.core.value.Durations;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.server.catalog.JsonObjects;
import dev.braid.internal.server.registry.Registry;
import dev.braid.internal.server.registry.RequestException;
import dev.braid.internal.server.running.TrialRun;
import dev.braid.internal.sql.rule.Rule;
import io.javalin.http.Context;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Says why the records of a rule, or of a query that is no rule yet, find no partner. */
final class WhyRoutes {
    private static final Duration USUAL_LISTENING = Duration.ofSeconds(10);
    private static final Duration LONGEST_LISTENING = Duration.ofMinutes(5);
    private static final int USUAL_EXAMPLES = 3;
    private static final int MOST_EXAMPLES = 100;
    private static final String EXAMPLE = "{\"sql\": \"SELECT * FROM a JOIN b ON a.id = b.id WITHIN 5s\"}";

    private final Registry registry;
    private final Semaphore seats = new Semaphore(TrialRun.MOST_AT_ONCE);

    WhyRoutes(Registry registry) {
        this.registry = registry;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/rules/{id}/why", request -> answer(request, registry.rule(request.pathParam("id")))),
                Route.post("/why", request -> answer(request, postedRule(request))));
    }

    /** The body is a rule that needs no id and no actions. */
    private Rule postedRule(Context request) throws IOException {
        Map<String, @Nullable Object> rule =
                new LinkedHashMap<>(Bodies.json(request, registry.limits(), EXAMPLE, JsonObjects::object));
        rule.putIfAbsent("id", "why");
        rule.put("actions", List.of(Map.of("nop", Map.of())));
        return Rule.parse(JsonWriter.toJson(rule), registry.limits());
    }

    private void answer(Context request, Rule rule) {
        Duration listening = listening(request.queryParam("for"));
        int examples = Bodies.number(request, "examples", USUAL_EXAMPLES, MOST_EXAMPLES);
        if (!seats.tryAcquire()) {
            request.header("Retry-After", String.valueOf(USUAL_LISTENING.toSeconds()));
            throw new RequestException(
                    503,
                    RequestException.GENERAL,
                    TrialRun.MOST_AT_ONCE + " such questions are being answered already. Try again soon.");
        }
        try {
            Replies.json(
                    request,
                    RequestException.checking(
                            RequestException.PLAN,
                            "Rule " + rule.id(),
                            () -> registry.trialOf(rule, request.queryParam("input"), request.queryParam("where"))
                                    .diagnose(listening, examples)));
        } finally {
            seats.release();
        }
    }

    private static Duration listening(@Nullable String given) {
        long nanos = given == null
                ? USUAL_LISTENING.toNanos()
                : Durations.parse(given).orElse(Long.MAX_VALUE);
        if (nanos > LONGEST_LISTENING.toNanos()) {
            throw RequestException.invalid("?for must be a duration like 30s, of at most "
                    + Durations.format(LONGEST_LISTENING.toNanos()) + ".");
        }
        return Duration.ofNanos(nanos);
    }
}
