package dev.braid.internal.formats.send;

import dev.braid.connector.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The refusals that the job has yet to take. Any thread may call it. */
final class Refusals implements Consumer<Refusal> {
    private List<Refusal> waiting = new ArrayList<>();
    private @Nullable List<Refusal> beforeMark;

    @Override
    public synchronized void accept(Refusal refusal) {
        waiting.add(refusal);
    }

    /** Runs a change so that it is wholly before or wholly after any {@link #mark}. */
    synchronized void atOnce(Runnable change) {
        change.run();
    }

    /**
     * Makes the next {@link #take} give just the refusals so far, and returns the messages that are not among them. So a
     * checkpoint either counts a message as failed or holds it, and never both.
     */
    synchronized List<Outgoing> mark(List<Outgoing> messages) {
        if (beforeMark != null) {
            waiting.addAll(0, beforeMark);
        }
        beforeMark = waiting;
        waiting = new ArrayList<>();
        return messages.stream().filter(message -> !message.isRefused()).toList();
    }

    synchronized boolean isEmpty() {
        return waiting.isEmpty() && (beforeMark == null || beforeMark.isEmpty());
    }

    synchronized List<Refusal> take() {
        List<Refusal> taken = beforeMark;
        beforeMark = null;
        if (taken == null) {
            taken = waiting;
            waiting = new ArrayList<>();
        }
        return taken;
    }
}
