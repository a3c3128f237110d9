package dev.braid.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.internal.formats.message.Message;
import dev.braid.internal.formats.message.MessageFormat;
import dev.braid.internal.formats.message.MessageQueue;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of a request to one source's path. It answers 200 only for what is in the job's queue. */
record PushRoute(String method, @Nullable String token, MessageFormat format, MessageQueue queue, Limits limits) {
    private static final String BEARER = "Bearer ";
    private static final Map<String, String> SOON = Map.of("Retry-After", "1");

    Answer answer(HttpExchange request) throws IOException {
        if (!isAuthorized(request.getRequestHeaders().getFirst("Authorization"))) {
            return new Answer(
                    401,
                    "Give this stream's token as 'Authorization: Bearer ...'.",
                    Map.of("WWW-Authenticate", "Bearer"));
        }
        if (!request.getRequestMethod().equals(method)) {
            return new Answer(405, "Use " + method + ".", Map.of("Allow", method));
        }
        int most = limits.get(Limit.REQUEST_SIZE);
        byte[] body = request.getRequestBody().readNBytes(most + 1);
        if (body.length > most) {
            return new Answer(413, "The body is past " + limits.describe(Limit.REQUEST_SIZE) + ". Send it in parts.");
        }
        Optional<String> problem = format.problemIn(body);
        // A bad payload is queued too, so that it is counted and kept as a reject.
        if (!queue.offer(new Message(body), () -> {})) {
            return queue.isAccepting()
                    ? new Answer(429, "The job is behind, and did not take this. Send it again.", SOON)
                    : new Answer(503, "The job is stopping, and did not take this. Send it again.", SOON);
        }
        return problem.map(cause -> new Answer(400, "A record was set aside: " + cause + ". Any others were taken."))
                .orElse(new Answer(200, "ok"));
    }

    private boolean isAuthorized(@Nullable String header) {
        if (token == null) {
            return true;
        }
        // In constant time, so that timing does not give the token away.
        return header != null
                && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                && MessageDigest.isEqual(
                        header.substring(BEARER.length()).strip().getBytes(UTF_8), token.getBytes(UTF_8));
    }
}
