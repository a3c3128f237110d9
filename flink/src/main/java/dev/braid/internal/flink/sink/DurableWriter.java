package dev.braid.internal.flink.sink;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Prepared;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.flink.tally.Report;
import dev.braid.internal.flink.task.Task;
import dev.braid.internal.flink.wire.Envelope;
import dev.braid.internal.runtime.checkpoint.CheckpointThreads;
import dev.braid.internal.runtime.checkpoint.Publishing;
import dev.braid.internal.runtime.sink.SinkNode;
import dev.braid.row.Row;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One writer of a sink, led through Flink's checkpoints as the embedded engine leads it through its own. Flink need not
 * complete every checkpoint, nor tell of each that it has, so a later one commits whatever the earlier ones prepared.
 */
final class DurableWriter implements AutoCloseable {
    private final Task task;
    private final int step;
    private final Operation.Write write;
    private final RunningSink sink;
    private final SinkNode node;

    /** The commits that the next checkpoint will stand for. */
    private final List<Runnable> prepared = new ArrayList<>();

    private final NavigableMap<Long, List<Runnable>> uncommitted = new TreeMap<>();
    private final List<Row> lastRejectLines = new ArrayList<>();
    private SavedSink saved;
    private Prepared latest = Prepared.NOTHING;
    private long rowsPrepared;
    private @Nullable SinkFolder folder;
    private @Nullable SinkRecovery recovery;
    private @Nullable Publishing committing;

    /** Its accounts as the tally has them, once it has saved its state for the last time. */
    private @Nullable List<Account> reported;

    DurableWriter(Task task, int step, SavedSink from, Consumer<Envelope> exits) {
        this.task = task;
        this.step = step;
        this.write = RunningSink.writeOf(task, step);
        this.saved = from;
        this.sink = new RunningSink(task, step, line -> {
            if (reported == null) {
                exits.accept(line);
            } else {
                lastRejectLines.add(line.row().copy());
            }
        });
        this.node = sink.node();
    }

    RunningSink sink() {
        return sink;
    }

    /** Brings the output to where the checkpoint left it, and writes what that had not committed. */
    void start(boolean replays) throws InterruptedException {
        Optional<Path> ofSink = task.folderOf(step);
        if (ofSink.isPresent()) {
            folder = new SinkFolder(ofSink.get(), saved.writerId());
            folder.requireNotAhead(write.sink(), saved.epoch());
            saved = folder.beginning(task.job.runId(), saved.epoch()).orElse(saved);
        }
        recovery = new SinkRecovery(write, saved, folder == null ? null : folder.path(), replays);
        node.recover(recovery);
        sink.start();
        if (folder != null) {
            folder.forgetLastWords();
            if (recovery.needsFirstCheckpoint()) {
                latest = node.prepare(saved.epoch());
                secure();
                folder.noteBeginning(task.job.runId(), saved);
            }
        }
    }

    /** Marks the place of a barrier. What it has counted by the end of this call is in the checkpoint's tally. */
    void prepare(long checkpoint) {
        if (reported == null) {
            // So the checkpoint has none of the rows of the last, and an output that is slow holds the job back.
            awaitCommit();
            long epoch = Math.max(checkpoint, saved.epoch() + 1);
            latest = node.prepare(epoch);
            noteAnyRows(epoch);
            prepared.add(latest::commit);
            saved = new SavedSink(saved.writerId(), epoch, saved.type(), saved.bytes());
        }
    }

    /** Makes what was last prepared durable. */
    void secure() {
        if (reported == null) {
            saved = new SavedSink(saved.writerId(), saved.epoch(), write.sink().type(), latest.secure());
        }
    }

    /** Gives what the checkpoint is to keep. */
    SavedSink save(long checkpoint) {
        if (!prepared.isEmpty()) {
            uncommitted.put(checkpoint, List.copyOf(prepared));
            prepared.clear();
        }
        return saved;
    }

    /** Says that every row has come, and prepares for the final checkpoint ahead of its barrier. */
    void endInput() {
        for (int query = 0; query < write.layouts().size(); query++) {
            node.advance(query, Times.END);
        }
        // The first round waits for the answers that need no checkpoint, and the second counts their refusals.
        for (int round = 0; round < 2; round++) {
            prepare(saved.epoch() + 1);
            secure();
        }
        freeze();
    }

    /** A job that has been drained has no next run to leave rows to. */
    void noteStopping() {
        if (reported == null) {
            requireNonNull(recovery).noteStopping();
        }
    }

    /** From now on its counts do not reach the tally, so its state must stay as it is to agree with them. */
    void freeze() {
        if (reported == null) {
            reported = sink.accounts();
        }
    }

    /** Starts to commit, on another thread, all that the checkpoint has. */
    void commit(long checkpoint) {
        NavigableMap<Long, List<Runnable>> complete = uncommitted.headMap(checkpoint, true);
        List<Runnable> due = complete.values().stream().flatMap(List::stream).toList();
        complete.clear();
        if (!due.isEmpty()) {
            awaitCommit();
            committing = new Publishing(() -> due.forEach(Runnable::run), () -> {});
            CheckpointThreads.of(task.connectors.environment().commons())
                    .executor()
                    .execute(committing);
        }
    }

    /** Whether the last state that it will have is in a complete checkpoint. */
    boolean hasEnded() {
        return reported != null && prepared.isEmpty() && uncommitted.isEmpty();
    }

    /** Completes the output of a writer that {@link #hasEnded}. */
    void finish() {
        awaitCommit();
        if (step == task.stages.rejectsLog()) {
            LastWords.addRejectsTo(sink, task);
        }
        node.finish();
        if (folder != null) {
            Report changes = task.newReport();
            sink.addChangesTo(changes, requireNonNull(reported));
            folder.leave(new LastWords(saved, changes, lastRejectLines));
        }
    }

    @Override
    public void close() {
        try (SinkFolder unused = folder;
                sink) {
            if (committing != null) {
                committing.cancel();
            }
        }
    }

    private void noteAnyRows(long epoch) {
        SinkFolder own = folder;
        long rows = sink.accounts().stream().mapToLong(Account::in).sum();
        if (own != null && rows > rowsPrepared) {
            prepared.add(() -> own.noteRowsOf(epoch));
        }
        rowsPrepared = rows;
    }

    private void awaitCommit() {
        if (committing != null) {
            committing.await();
            committing = null;
        }
    }
}
