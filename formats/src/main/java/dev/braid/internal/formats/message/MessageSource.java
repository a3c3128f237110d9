package dev.braid.internal.formats.message;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Recovery;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.internal.formats.journal.SourceState;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What sources of messages share: they are read once, and their messages are counted from 1, on through restarts. */
public abstract class MessageSource implements Source {
    protected final String name;
    protected final MessageFormat format;
    protected final Environment environment;
    protected final SourceState state;
    private volatile @Nullable Inbox inbox;
    private volatile boolean suspended;

    protected MessageSource(Endpoint endpoint, Environment environment) {
        this.name = endpoint.name();
        this.format = MessageFormat.of(endpoint, environment);
        this.environment = environment;
        this.state = new SourceState(endpoint, environment);
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public final boolean canBeReadAgain() {
        return false;
    }

    @Override
    public Optional<List<String>> columns() {
        return format.columns(List.of());
    }

    @Override
    public final List<Map<String, @Nullable Object>> sample() {
        return List.of();
    }

    @Override
    public final List<Path> files() {
        return List.of();
    }

    @Override
    public final String position(int part, long offset) {
        return MessagePositions.describe(name, part, offset);
    }

    @Override
    public void recover(Recovery recovery) {
        state.recover(recovery, isLive());
    }

    @Override
    public boolean canReplay() {
        return state.hasJournal();
    }

    @Override
    public final boolean hasBacklog() {
        return state.hasBacklog();
    }

    @Override
    public final byte[] bookmark() {
        return state.bookmark(note());
    }

    @Override
    public final void release(byte[] bookmark) {
        state.release(bookmark);
    }

    @Override
    public final void suspend() {
        suspended = true;
        Inbox current = inbox;
        if (current != null) {
            current.drain();
        }
    }

    protected final boolean isSuspended() {
        return suspended;
    }

    /** What the connector adds to a bookmark, and finds again as {@link SourceState#savedNote}. */
    protected byte[] note() {
        return new byte[0];
    }

    /** The way from senders to the job, for messages that are only a payload. */
    protected final Inbox openInbox(Selection selection) {
        return openInbox(format.chunks(selection, List.of()), UnaryOperator.identity());
    }

    /** The function puts the values of a message's extra fields before its metadata, from which alone it makes them. */
    protected final Inbox openInbox(MessageChunks chunks, UnaryOperator<List<@Nullable Object>> withExtraFields) {
        Inbox opened = state.hasJournal()
                ? new JournalInbox(state.openJournal(), chunks, metadata().size(), withExtraFields)
                : new MessageQueue(chunks, capacityBytes(), state.firstNewNumber(), state::passTo);
        inbox = opened;
        return opened;
    }

    /** How much may wait for the job if there is no journal. */
    protected long capacityBytes() {
        return MessageQueue.USUAL_CAPACITY_BYTES;
    }
}
