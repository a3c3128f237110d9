package dev.braid.internal.http;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.formats.send.BackloggedTransport;
import dev.braid.internal.formats.send.Outgoing;
import java.net.http.HttpRequest;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends one request at a time, so rows keep their order and a slow server slows the job. */
final class RestTransport extends BackloggedTransport {
    private final String name;
    private final Caller caller;
    private final Retries retries;
    private final Function<Outgoing, HttpRequest> requests;

    private final Queue<HttpRequest> unsent = new ArrayDeque<>();
    private @Nullable CompletableFuture<Retries.Outcome> underWay;
    private boolean sending;
    private boolean closed;

    /** How many messages have waited out an outage behind one that was given up, and so get only one attempt. */
    private int overdue;

    /** A message that can make no request throws a {@link ValueException}. */
    RestTransport(String name, Caller caller, Retries retries, Function<Outgoing, HttpRequest> requests) {
        super(name);
        this.name = name;
        this.caller = caller;
        this.retries = retries;
        this.requests = requests;
    }

    @Override
    public void send(Outgoing message) {
        HttpRequest request;
        try {
            request = requests.apply(message);
        } catch (ValueException e) {
            message.refuse(e.problem());
            return;
        }
        backlog.add(message);
        synchronized (this) {
            unsent.add(request);
            if (sending) {
                return;
            }
            sending = true;
        }
        sendNext();
    }

    @Override
    public void close() {
        backlog.close();
        synchronized (this) {
            closed = true;
            if (underWay != null) {
                underWay.cancel(false);
            }
        }
    }

    private void sendNext() {
        CompletableFuture<Retries.Outcome> call;
        synchronized (this) {
            if (closed || unsent.isEmpty() || !backlog.startNext()) {
                sending = false;
                return;
            }
            call = retries.call(unsent.remove(), overdue == 0);
            underWay = call;
        }
        Future<?> unused = call.thenAccept(this::onOutcome).exceptionally(failure -> {
            backlog.fail(new BraidException(ErrorCode.INTERNAL, "'" + name + "' could not go on sending.", "")
                    .causedBy(failure));
            return null;
        });
    }

    private void onOutcome(Retries.Outcome outcome) {
        if (outcome.reply().problem() != null) {
            backlog.oldest().refuse(caller.describeFailure(outcome.reply(), outcome.attempts()));
        }
        synchronized (this) {
            if (!outcome.reply().mayPass()) {
                overdue = 0;
            } else {
                overdue = overdue > 0 ? overdue - 1 : unsent.size();
            }
        }
        backlog.removeOldest();
        sendNext();
    }
}
