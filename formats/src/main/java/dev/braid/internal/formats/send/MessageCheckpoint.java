package dev.braid.internal.formats.send;

import dev.braid.connector.Prepared;
import dev.braid.connector.Recovery;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A {@link MessageWriter}'s part in one checkpoint: its transport's, and the rows that have reached nobody yet. */
final class MessageCheckpoint implements Prepared {
    private final Prepared ofTransport;
    private final Recovery recovery;
    private final Unsent lingering;
    private final @Nullable Backlog backlog;
    private final List<Outgoing> unanswered;
    private final boolean isLast;
    private volatile boolean holdsRows;

    /** After the last, no row comes. */
    MessageCheckpoint(
            Prepared ofTransport,
            Recovery recovery,
            Unsent lingering,
            @Nullable Backlog backlog,
            List<Outgoing> unanswered,
            boolean isLast) {
        this.ofTransport = ofTransport;
        this.recovery = recovery;
        this.lingering = lingering;
        this.backlog = backlog;
        this.unanswered = unanswered;
        this.isLast = isLast;
    }

    @Override
    public byte[] secure() {
        List<Unsent.Group> groups = new ArrayList<>();
        if (backlog != null && !unanswered.isEmpty()) {
            awaitAnswers(backlog);
            Set<Outgoing> left = Set.copyOf(backlog.messages());
            for (Outgoing message : unanswered) {
                // A refusal since the mark is not in this checkpoint's tally.
                if (left.contains(message) || message.isRefused()) {
                    groups.add(new Unsent.Group(message.query(), false, message.rows()));
                }
            }
        }
        groups.addAll(lingering.groups());
        holdsRows = !groups.isEmpty();
        return SendState.save(ofTransport.secure(), new Unsent(lingering.shapes(), groups));
    }

    @Override
    public void commit() {
        ofTransport.commit();
    }

    /** Whether a restart from it would send anything. */
    boolean holdsRows() {
        return holdsRows;
    }

    private void awaitAnswers(Backlog waiting) {
        if (isLast) {
            waiting.awaitEmpty();
        } else {
            waiting.awaitBriefly(unanswered.get(unanswered.size() - 1));
        }
        if (recovery.isStopping()) {
            waiting.comeToRest();
        }
    }
}
