package dev.braid.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Recovery;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.formats.message.Inbox;
import dev.braid.internal.formats.message.Message;
import dev.braid.internal.formats.message.MessageSource;
import java.net.URI;
import java.net.http.HttpRequest;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/** Fetches a URL again and again, or if it is finite once. */
final class PullSource extends MessageSource {
    private final HttpRequest request;
    private final Caller caller;
    private final Retries.Delay delay;
    private final Retries retries;
    private final Duration interval;
    private final boolean skipsUnchanged;
    private final boolean finite;
    private volatile boolean reachable = true;

    /** The digest of the last reply that was kept, if unchanged ones are skipped. */
    private volatile byte[] previous = {};

    PullSource(Endpoint endpoint, Environment environment) {
        super(endpoint, environment);
        EndpointSettings settings = new EndpointSettings(endpoint);
        URI url = Requests.url(
                settings,
                settings.required("URL", "https://example.com/state")
                        + settings.text("DATASOURCE").orElse(""));
        String method = settings.choice("METHOD", "POST", "GET", "PUT", "PATCH", "DELETE");
        BodyType bodyType = BodyType.given(settings).orElse(BodyType.JSON);
        request = Requests.build(method, url, Requests.headers(settings), bodyType, body(settings, bodyType));
        caller = new Caller(settings, url, environment);
        delay = Retries.Delay.onTimerOf(environment.commons());
        retries = new Retries(settings, caller, delay);
        interval = settings.duration("INTERVAL", "10s");
        skipsUnchanged = settings.flag("INCREMENTAL");
        finite = settings.flag("FINITE");
        for (String property : finite ? List.of("INTERVAL", "INCREMENTAL") : List.of("MAXATTEMPTS")) {
            if (settings.has(property)) {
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
    public void recover(Recovery recovery) {
        super.recover(recovery);
        // The journal's last reply is later than the one that the bookmark knows.
        previous = state.hadUnread() ? new byte[0] : state.savedNote();
    }

    /** A finite source whose reply is not in the checkpoint asks again. */
    @Override
    public boolean canReplay() {
        return finite || super.canReplay();
    }

    @Override
    protected byte[] note() {
        return previous;
    }

    @Override
    public SourceReader read(Selection selection) {
        Inbox queue = openInbox(selection);
        if (finite && state.firstNewNumber() > 1) {
            queue.drain();
        } else if (finite) {
            fetchOnce(queue);
        } else {
            new Poller(queue).poll();
        }
        return queue;
    }

    private static byte[] body(EndpointSettings settings, BodyType type) {
        try {
            return type.encode(settings.text("BODY").orElse("").getBytes(UTF_8));
        } catch (ValueException mayShowASecret) {
            throw settings.invalid("BODY", "is not a form", "Write a JSON object, or name=value pairs.");
        }
    }

    private void fetchOnce(Inbox queue) {
        CompletableFuture<Retries.Outcome> call = retries.call(request, true);
        queue.whenClosed(() -> call.cancel(false));
        Future<?> unused = call.whenComplete((outcome, failure) -> {
            if (failure != null) {
                queue.fail(unreadable("a request was cut short", "").causedBy(failure));
            } else if (outcome.reply().problem() != null) {
                queue.fail(unreadable(
                        caller.describeFailure(outcome.reply(), outcome.attempts()),
                        outcome.reply().mayPass()
                                ? "Check the server, or raise MAXATTEMPTS."
                                : "Check the URL, METHOD and HEADERS."));
            } else {
                queue.add(new Message(outcome.reply().body()), () -> {});
                queue.drain();
            }
        });
    }

    private static byte[] digestOf(byte[] body) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(body);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }

    private BraidException unreadable(String problem, String fix) {
        return new BraidException(ErrorCode.INPUT_UNREADABLE, name + ": " + problem + ".", fix);
    }

    /** It asks again only once the last reply is kept and there is room, so a job that is behind skips polls. */
    private final class Poller {
        private final Inbox queue;

        Poller(Inbox queue) {
            this.queue = queue;
        }

        void poll() {
            if (!queue.isAccepting()) {
                return;
            }
            if (!queue.hasRoomFor(0)) {
                delay.after(interval, this::poll);
                return;
            }
            long startedNanos = System.nanoTime();
            Future<?> unused = caller.call(request)
                    .thenAccept(reply -> onReply(reply, startedNanos))
                    .exceptionally(failure -> {
                        queue.fail(unreadable("polling cannot go on", "").causedBy(failure));
                        return null;
                    });
        }

        private void onReply(Reply reply, long startedNanos) {
            if (!queue.isAccepting()) {
                return;
            }
            Runnable pollAgain = () -> delay.after(
                    Collections.max(List.of(interval.minusNanos(System.nanoTime() - startedNanos), reply.retryAfter())),
                    this::poll);
            if (!isAnswer(reply)) {
                pollAgain.run();
                return;
            }
            byte[] digest = skipsUnchanged ? digestOf(reply.body()) : new byte[0];
            Runnable whenKept = () -> {
                previous = digest;
                pollAgain.run();
            };
            if (reply.body().length == 0 || (skipsUnchanged && Arrays.equals(digest, previous))) {
                whenKept.run();
            } else {
                queue.add(new Message(reply.body()), whenKept);
            }
        }

        private boolean isAnswer(Reply reply) {
            reachable = reply.problem() == null;
            if (!reachable) {
                caller.reportTrouble(reply, "Polling goes on.");
                return false;
            }
            caller.endTrouble();
            return true;
        }
    }
}
