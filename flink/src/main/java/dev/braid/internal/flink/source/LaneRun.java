package dev.braid.internal.flink.source;

import dev.braid.connector.Source;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.flink.task.Fingerprint;
import dev.braid.internal.flink.task.Stage;
import dev.braid.internal.flink.task.Task;
import dev.braid.internal.runtime.flow.Outlet;
import dev.braid.internal.runtime.flow.Receiver;
import dev.braid.internal.runtime.source.SourceNode;
import dev.braid.row.Row;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One split being read, by the embedded engine's own reader: so formats, lateness and positions are the same. */
final class LaneRun implements AutoCloseable {
    final SourceNode node;

    private final LaneSplit split;
    private final Fingerprint fingerprint;
    private final Outlet outlet = new Outlet();

    /** By checkpoint, the bookmarks of those that are not known to be complete. */
    private final NavigableMap<Long, byte[]> bookmarks = new TreeMap<>();

    private byte @Nullable [] lastCompleted;

    /** A new lane starts from the time that its task has promised. */
    LaneRun(
            Task task,
            int step,
            LaneSplit split,
            Stage stage,
            SourceNode.Setting setting,
            long promised,
            Runnable timeMoved) {
        Source whole = task.source(step);
        Source source = split.lane() == LaneSplit.WHOLE ? whole : whole.lane(split.lane(), split.isNew());
        this.split = split;
        this.fingerprint = new Fingerprint(task, step);
        this.node = new SourceNode(task.plan, step, source, stage.ledgerOf(step), outlet, task.positions, setting);
        outlet.connect(new Forwarder(stage.outletOf(step), timeMoved), 0);
        byte[] bookmark = split.saved().length > 0 ? restore(new StateReader(split.saved())) : new byte[0];
        if (split.isNew() && split.saved().length == 0) {
            node.joinAt(promised);
        }
        if (task.job.checkpoints()) {
            node.trail().recover(new SourceRecovery(task, step, split.readerId(), bookmark));
        }
    }

    int lane() {
        return split.lane();
    }

    LaneSplit save(long checkpoint) {
        byte[] bookmark = node.trail().bookmark();
        bookmarks.put(checkpoint, bookmark);
        return new LaneSplit(split.lane(), split.readerId(), split.isNew(), StateWriter.bytesOf(out -> {
            fingerprint.save(out);
            out.writeLong(node.time());
            out.writeBytes(bookmark);
            node.save(out);
        }));
    }

    void completed(long checkpoint) {
        byte[] bookmark = bookmarks.get(checkpoint);
        bookmarks.headMap(checkpoint, true).clear();
        if (bookmark != null) {
            node.trail().checkpointed(bookmark);
            // One behind, since this may be a savepoint, and a recovery would go back to the checkpoint before it.
            if (lastCompleted != null) {
                node.trail().release(lastCompleted);
            }
            lastCompleted = bookmark;
        }
    }

    @Override
    public void close() {
        node.close();
    }

    private byte[] restore(StateReader in) {
        fingerprint.check(in);
        outlet.restoreTime(in.readLong());
        byte[] bookmark = in.readBytes();
        node.restore(in, UnaryOperator.identity());
        return bookmark;
    }

    /** The source's time is that of its slowest lane, which the task works out. */
    private record Forwarder(Outlet source, Runnable timeMoved) implements Receiver {
        @Override
        public void accept(int input, Row row) {
            source.emit(row);
        }

        @Override
        public void retract(int input, Row row) {
            source.retract(row);
        }

        @Override
        public void advance(int input, long time) {
            timeMoved.run();
        }
    }
}
