package dev.braid.internal.http;

import dev.braid.connector.Commons;
import dev.braid.internal.core.connect.EndpointSettings;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Repeats a request that may yet succeed: a bounded number of times, ever more slowly, and never sooner than asked. */
final class Retries {
    /** Runs a task once some time has passed. */
    interface Delay {
        void after(Duration time, Runnable task);

        static Delay onTimerOf(Commons commons) {
            return (time, task) -> {
                Future<?> unused = commons.timer().schedule(task, time.toNanos(), TimeUnit.NANOSECONDS);
            };
        }
    }

    /** The last reply, and which attempt brought it. */
    record Outcome(Reply reply, int attempts) {}

    private static final Duration FIRST_WAIT = Duration.ofMillis(250);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    private final Caller caller;
    private final int mostAttempts;
    private final Delay delay;

    Retries(EndpointSettings settings, Caller caller, Delay delay) {
        this.caller = caller;
        this.mostAttempts = (int) settings.number("MAXATTEMPTS", 10, 1, 1_000_000);
        this.delay = delay;
    }

    /** Cancelling the result stops the attempts. */
    CompletableFuture<Outcome> call(HttpRequest request, boolean mayRepeat) {
        Series series = new Series(request, mayRepeat ? mostAttempts : 1);
        series.attempt();
        return series.outcome;
    }

    private final class Series {
        final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
        private final HttpRequest request;
        private final int allowed;
        private int attempts;
        private Duration wait = FIRST_WAIT;

        Series(HttpRequest request, int allowed) {
            this.request = request;
            this.allowed = allowed;
        }

        void attempt() {
            if (!outcome.isDone()) {
                attempts++;
                Future<?> unused = caller.call(request)
                        .thenAccept(this::onReply)
                        .exceptionally(failure -> {
                            outcome.completeExceptionally(failure);
                            return null;
                        });
            }
        }

        private void onReply(Reply reply) {
            if (outcome.isDone()) {
                return;
            }
            if (!reply.mayPass()) {
                caller.endTrouble();
                outcome.complete(new Outcome(reply, attempts));
            } else if (attempts == allowed) {
                caller.reportTrouble(reply, "It was given up.");
                outcome.complete(new Outcome(reply, attempts));
            } else {
                caller.reportTrouble(reply, "It will be tried again.");
                Duration time = Collections.max(List.of(wait, reply.retryAfter()));
                wait = Collections.min(List.of(wait.multipliedBy(2), LONGEST_WAIT));
                delay.after(time, this::attempt);
            }
        }
    }
}
