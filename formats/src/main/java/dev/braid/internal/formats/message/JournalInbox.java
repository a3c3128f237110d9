package dev.braid.internal.formats.message;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import dev.braid.error.BraidException;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.formats.journal.Frame;
import dev.braid.internal.formats.journal.Journal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An inbox whose messages reach the job through a journal. */
final class JournalInbox implements Inbox {
    private final Journal journal;
    private final MessageChunks chunks;
    private final int metadataCount;
    private final UnaryOperator<List<@Nullable Object>> withExtraFields;
    private final AtomicReference<Runnable> whenClosed = new AtomicReference<>(() -> {});
    private volatile Runnable whenReady = () -> {};
    private volatile Runnable whenRoom = () -> {};
    private volatile @Nullable BraidException failure;
    private volatile boolean ended;

    /** Only a message's metadata is written, and its extra fields are made from that, as a changed job may want others. */
    JournalInbox(
            Journal journal,
            MessageChunks chunks,
            int metadataCount,
            UnaryOperator<List<@Nullable Object>> withExtraFields) {
        this.journal = journal;
        this.chunks = chunks;
        this.metadataCount = metadataCount;
        this.withExtraFields = withExtraFields;
        journal.whenChanged(() -> {
            whenReady.run();
            whenRoom.run();
        });
    }

    @Override
    public boolean add(Message message, Runnable whenKept) {
        return journal.append(StateWriter.bytesOf(out -> message.save(out, metadataCount)), whenKept);
    }

    @Override
    public CompletableFuture<Boolean> secured() {
        return journal.durable();
    }

    @Override
    public boolean hasRoomFor(int payloadBytes) {
        return journal.hasRoomFor(payloadBytes);
    }

    @Override
    public void whenRoom(Runnable listener) {
        whenRoom = listener;
    }

    @Override
    public void whenClosed(Runnable task) {
        whenClosed.set(task);
    }

    @Override
    public boolean isAccepting() {
        return journal.isAccepting();
    }

    @Override
    public boolean isEmpty() {
        return journal.isEmpty();
    }

    @Override
    public boolean hasEnded() {
        return ended;
    }

    @Override
    public void fail(BraidException cause) {
        if (journal.isAccepting()) {
            failure = cause;
            journal.stopAccepting();
        }
    }

    @Override
    public boolean isReady() {
        return journal.isReadable() || isSpent();
    }

    @Override
    public void whenReady(Runnable listener) {
        whenReady = listener;
    }

    /** It never waits, so a reader that is not ready gives a chunk with no records. */
    @Override
    public @Nullable Chunk next() {
        if (isSpent()) {
            BraidException cause = failure;
            if (cause != null) {
                throw cause;
            }
            ended = true;
            return null;
        }
        List<Frame> frames = journal.read();
        return records -> frames.forEach(frame -> decode(frame, records));
    }

    @Override
    public boolean drain() {
        journal.stopAccepting();
        return true;
    }

    @Override
    public void close() {
        journal.close();
        whenClosed.getAndSet(() -> {}).run();
    }

    private boolean isSpent() {
        return !journal.isAccepting() && journal.isEmpty();
    }

    private void decode(Frame frame, RecordSink records) {
        List<Message> messages = new ArrayList<>(frame.entries().size());
        for (byte[] entry : frame.entries()) {
            messages.add(Message.restore(new StateReader(entry), metadataCount, withExtraFields));
        }
        records.arrivedAt(frame.arrivalNanos());
        chunks.of(messages, frame.firstNumber()).decode(records);
    }
}
