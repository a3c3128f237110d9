package dev.braid.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Chunk;
import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.message.Message;
import dev.braid.internal.formats.message.MessageChunks;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Fetches a URL again and again, or if it is finite once. */
final class PullSource extends MessageSource {
    private final Caller caller;
    private final Retries retries;
    private final byte[] body;
    private final Duration interval;
    private final boolean skipsUnchanged;
    private final boolean finite;
    private final Environment environment;
    private volatile boolean reachable = true;

    PullSource(Endpoint endpoint, Environment environment) {
        super(endpoint, environment);
        Settings settings = new Settings(endpoint);
        String url = settings.required("URL", "https://example.com/state")
                + settings.text("DATASOURCE").orElse("");
        String method = settings.choice("METHOD", "POST", "GET", "PUT");
        this.caller = new Caller(settings, url, method, "application/json", environment.limits());
        this.retries = new Retries(settings, caller, Retries.REAL_TIME, environment);
        this.body = settings.text("BODY").orElse("").getBytes(UTF_8);
        this.interval = settings.duration("INTERVAL", "10s");
        this.skipsUnchanged = settings.flag("INCREMENTAL");
        this.finite = settings.flag("FINITE");
        this.environment = environment;
        for (String property : finite ? List.of("INTERVAL", "INCREMENTAL") : List.of("MAXATTEMPTS")) {
            if (settings.text(property).isPresent()) {
                throw settings.invalid(
                        property, "has no effect " + (finite ? "with" : "without") + " FINITE=\"true\"", "Remove it.");
            }
        }
    }

    @Override
    public boolean isLive() {
        return !finite;
    }

    @Override
    public boolean isListening() {
        return reachable;
    }

    @Override
    public SourceReader read(Selection selection) {
        return new Poller(format.chunks(selection, List.of()));
    }

    /** It asks only when the job wants more, so a job that is behind skips polls rather than queueing them. */
    private final class Poller implements SourceReader {
        private final MessageChunks chunks;
        private final CountDownLatch stopped = new CountDownLatch(1);
        private long nextPollNanos = System.nanoTime();
        private long replies;
        private byte @Nullable [] previous;

        Poller(MessageChunks chunks) {
            this.chunks = chunks;
        }

        @Override
        public @Nullable Chunk next() {
            byte[] payload;
            if (finite) {
                payload = replies == 0 ? retries.call(body, ErrorCode.INPUT_UNREADABLE) : null;
            } else {
                payload = poll();
            }
            return payload == null ? null : chunks.of(List.of(new Message(payload)), ++replies);
        }

        @Override
        public boolean drain() {
            stopped.countDown();
            return true;
        }

        @Override
        public void close() {
            stopped.countDown();
        }

        private byte @Nullable [] poll() {
            try {
                while (!stopped.await(nextPollNanos - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                    long started = System.nanoTime();
                    Reply reply = caller.call(body);
                    nextPollNanos = Math.max(
                            started + interval.toNanos(),
                            System.nanoTime() + reply.retryAfter().toNanos());
                    if (isNews(reply)) {
                        return reply.body();
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            return null;
        }

        private boolean isNews(Reply reply) {
            reachable = reply.problem() == null;
            if (!reachable) {
                environment.warn(name + ": a request to " + caller.server() + " failed, as " + reply.problem()
                        + ". Polling goes on.");
                return false;
            }
            boolean unchanged = Arrays.equals(reply.body(), previous);
            previous = skipsUnchanged ? reply.body().clone() : null;
            return reply.body().length > 0 && !unchanged;
        }
    }
}
