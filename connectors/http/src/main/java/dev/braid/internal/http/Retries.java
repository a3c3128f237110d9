package dev.braid.internal.http;

import dev.braid.connector.Environment;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Repeats a request that may yet succeed: a bounded number of times, ever more slowly, and never sooner than asked. */
final class Retries {
    /** Lets time pass. */
    interface Sleeper {
        void sleep(Duration time) throws InterruptedException;
    }

    static final Sleeper REAL_TIME = time -> TimeUnit.NANOSECONDS.sleep(time.toNanos());

    private static final Duration FIRST_WAIT = Duration.ofMillis(250);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    private final String name;
    private final Caller caller;
    private final int attempts;
    private final Sleeper sleeper;
    private final Environment environment;

    Retries(Settings settings, Caller caller, Sleeper sleeper, Environment environment) {
        this.name = settings.name();
        this.caller = caller;
        this.attempts = settings.number("MAXATTEMPTS", 10, 1_000_000);
        this.sleeper = sleeper;
        this.environment = environment;
    }

    /** Returns the reply's body, or throws an error with this code. */
    byte[] call(byte[] body, ErrorCode ifItFails) {
        Duration wait = FIRST_WAIT;
        try {
            for (int attempt = 1; ; attempt++) {
                Reply reply = caller.call(body);
                if (reply.problem() == null) {
                    return reply.body();
                }
                String failure = name + ": a request to " + caller.server() + " failed";
                if (!reply.mayPass() || attempt == attempts) {
                    throw new BraidException(
                            ifItFails,
                            failure + (attempt > 1 ? " " + attempt + " times" : "") + ", as " + reply.problem() + ".",
                            reply.mayPass()
                                    ? "Check the server, or raise MAXATTEMPTS."
                                    : "Check the URL, METHOD and HEADERS.");
                }
                environment.warn(failure + ", as " + reply.problem() + ". It will be tried again.");
                sleeper.sleep(Collections.max(List.of(wait, reply.retryAfter())));
                wait = Collections.min(List.of(wait.multipliedBy(2), LONGEST_WAIT));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BraidException(ifItFails, name + ": a request was cut short, as the job is ending.", "")
                    .causedBy(e);
        }
    }
}
