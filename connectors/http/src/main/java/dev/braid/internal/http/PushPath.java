package dev.braid.internal.http;

import com.sun.net.httpserver.HttpExchange;
import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.internal.core.connect.Gate;
import dev.braid.internal.core.connect.RequestGuard;
import dev.braid.internal.formats.message.Message;
import dev.braid.internal.formats.message.MessageFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** Decides what becomes of a request to one path. It answers 200 only for what is in the queue or journal of every job that reads it. */
final class PushPath {

    private final List<PushRoute> routes = new CopyOnWriteArrayList<>();
    private final Gate gate;

    /** Completes once the jobs that have left in order to start again are back. */
    private volatile CompletableFuture<Void> allBack = CompletableFuture.completedFuture(null);

    PushPath(Gate gate) {
        this.gate = gate;
    }

    void add(PushRoute route) {
        routes.add(route);
    }

    synchronized boolean removeAndHasMore(PushRoute route) {
        gate.restartOf(route.job()).ifPresent(restart -> allBack = CompletableFuture.allOf(allBack, restart));
        routes.remove(route);
        return !routes.isEmpty();
    }

    Answer answer(HttpExchange request) throws IOException {
        CompletableFuture<Void> awaited = allBack;
        boolean hasAll = awaited.isDone();
        List<PushRoute> all = List.copyOf(routes);
        String authorization = request.getRequestHeaders().getFirst("Authorization");
        List<PushRoute> allowed = all.stream()
                .filter(route -> RequestGuard.isAuthorized(route.token(), authorization))
                .toList();
        if (allowed.isEmpty()) {
            return all.isEmpty() ? Answer.STOPPING : Answer.UNAUTHORIZED;
        }
        List<PushRoute> takers = allowed.stream()
                .filter(route -> route.method().equals(request.getRequestMethod()))
                .toList();
        if (takers.isEmpty()) {
            String method = allowed.get(0).method();
            return new Answer(405, "Use " + method + ".", Map.of("Allow", method));
        }
        Limits limits = takers.get(0).limits();
        int most = limits.get(Limit.REQUEST_SIZE);
        byte[] body = request.getRequestBody().readNBytes(most + 1);
        if (body.length > most) {
            return new Answer(413, "The body is past " + limits.describe(Limit.REQUEST_SIZE) + ". Send it in parts.");
        }
        // A bad payload is queued too, so that it is counted and kept as a reject.
        Answer ifTaken = problemIn(body, takers)
                .map(cause -> new Answer(400, "A record was set aside: " + cause + ". Any others were taken."))
                .orElse(new Answer(200, "ok"));
        List<CompletableFuture<Boolean>> secured = new ArrayList<>();
        Optional<Answer> refusal = gate.pass(
                () -> hasAll && !isAnyLeaving(takers, awaited)
                        ? queueForAll(body, takers, secured)
                        : Optional.of(Answer.STOPPING),
                Optional.of(Answer.STOPPING));
        return refusal.orElseGet(() -> secured.stream().allMatch(CompletableFuture::join) ? ifTaken : Answer.NOT_KEPT);
    }

    /** Whether one of them is being restarted, or has been since {@link #allBack} was this. It would miss the record. */
    @SuppressWarnings("ReferenceEquality")
    private boolean isAnyLeaving(List<PushRoute> takers, CompletableFuture<Void> awaited) {
        return takers.stream().anyMatch(route -> gate.restartOf(route.job()).isPresent()) || allBack != awaited;
    }

    /** All or none, so that sending again repeats it for nobody. The lock also gives every job the same order. */
    private synchronized Optional<Answer> queueForAll(
            byte[] body, List<PushRoute> takers, List<CompletableFuture<Boolean>> secured) {
        if (takers.stream()
                .anyMatch(route -> route.queue().isAccepting() && !route.queue().hasRoomFor(body.length))) {
            return Optional.of(Answer.BEHIND);
        }

        for (PushRoute route : takers) {
            if (route.queue().add(new Message(takers.size() == 1 ? body : body.clone()), () -> {})) {
                secured.add(route.queue().secured());
            }
        }
        return secured.isEmpty() ? Optional.of(Answer.STOPPING) : Optional.empty();
    }

    private static Optional<String> problemIn(byte[] body, List<PushRoute> takers) {
        Set<List<Object>> tried = new HashSet<>();
        for (PushRoute route : takers) {
            MessageFormat format = route.format();
            Optional<String> problem =
                    tried.add(List.of(format.kind(), format.delimiter())) ? format.problemIn(body) : Optional.empty();
            if (problem.isPresent()) {
                return problem;
            }
        }
        return Optional.empty();
    }
}
