package dev.braid.internal.http;

import static java.util.Objects.requireNonNullElse;

import dev.braid.connector.Commons;
import dev.braid.connector.Environment;
import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.core.value.Numbers;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Makes requests to one server, with no thread waiting for them. It follows no redirect, which would send the headers and
 * rows somewhere else.
 */
final class Caller {
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofMinutes(10);

    private final String name;
    private final String server;
    private final Duration timeout;
    private final Environment environment;
    private final Commons commons;
    private final Limits limits;
    private volatile boolean inTrouble;

    Caller(EndpointSettings settings, URI url, Environment environment) {
        settings.requireCertificatesAreChecked(
                url.getScheme().equals("https"), "Add the server's authority to Java's trust store instead.");
        this.name = settings.name();
        // A path or query may hold a secret.
        this.server = url.getScheme() + "://" + url.getRawAuthority();
        this.timeout = settings.duration("TIMEOUT", "5s");
        this.environment = environment;
        this.commons = environment.commons();
        this.limits = environment.limits();
    }

    /** A phrase such as "a request to http://host failed 3 times, as it answered 503". */
    String describeFailure(Reply reply, int attempts) {
        return "a request to " + server + " failed" + (attempts > 1 ? " " + attempts + " times" : "") + ", as "
                + reply.problem();
    }

    /** Shows a failure as the endpoint's trouble, with a sentence on what comes next. */
    void reportTrouble(Reply reply, String sequel) {
        String trouble = name + ": " + describeFailure(reply, 1) + ". " + sequel;
        inTrouble = true;
        environment.warn(trouble);
        environment.reportTrouble(name, trouble);
    }

    void endTrouble() {
        if (inTrouble) {
            inTrouble = false;
            environment.reportTrouble(name, null);
        }
    }

    /** The time-out covers the whole exchange, the reply's body included. A failure is a reply too. */
    CompletableFuture<Reply> call(HttpRequest request) {
        ByteOutput received = new ByteOutput(256);
        CompletableFuture<HttpResponse<Void>> exchange = SharedClient.of(commons)
                .sendAsync(request, HttpResponse.BodyHandlers.ofByteArrayConsumer(part -> {
                    if (part.isPresent() && !isOversized(received)) {
                        received.write(part.get());
                    }
                }));
        AtomicBoolean timedOut = new AtomicBoolean();
        Future<?> deadline = commons.timer()
                .schedule(
                        () -> {
                            timedOut.set(true);
                            exchange.cancel(true);
                        },
                        timeout.toNanos(),
                        TimeUnit.NANOSECONDS);
        return exchange.handle((response, failure) -> {
            deadline.cancel(false);
            if (failure == null) {
                return judge(response, received);
            }
            return Reply.failure(
                    timedOut.get()
                            ? "it did not answer within " + Durations.format(timeout.toNanos())
                            : describe(failure),
                    true);
        });
    }

    private boolean isOversized(ByteOutput received) {
        return received.size() > limits.get(Limit.REQUEST_SIZE);
    }

    private Reply judge(HttpResponse<Void> response, ByteOutput received) {
        int status = response.statusCode();
        if (status / 100 != 2) {
            boolean mayPass = status == 408 || status == 429 || status >= 500;
            Duration wait = response.headers()
                    .firstValue("Retry-After")
                    .map(Caller::retryAfter)
                    .orElse(Duration.ZERO);
            return new Reply(new byte[0], "it answered " + status, mayPass, wait);
        }
        if (isOversized(received)) {
            return Reply.failure("its answer is past " + limits.describe(Limit.REQUEST_SIZE), false);
        }
        return new Reply(received.toByteArray(), null, false, Duration.ZERO);
    }

    /** Seconds, or a date. */
    private static Duration retryAfter(String header) {
        Duration wait;
        try {
            wait = Numbers.spelledBy(header) instanceof Long seconds
                    ? Duration.ofSeconds(seconds)
                    : Duration.between(
                            Instant.now(), ZonedDateTime.parse(header, DateTimeFormatter.RFC_1123_DATE_TIME));
        } catch (DateTimeException e) {
            return Duration.ZERO;
        }
        return wait.isNegative() ? Duration.ZERO : Collections.min(List.of(wait, LONGEST_RETRY_AFTER));
    }

    private static String describe(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException ? requireNonNullElse(failure.getCause(), failure) : failure;
        return cause instanceof ConnectException
                ? "no connection could be made"
                : requireNonNullElse(cause.getMessage(), "the connection failed");
    }
}
