package dev.braid.internal.flink.source;

import dev.braid.internal.flink.task.Briefing;
import dev.braid.internal.flink.task.Task;
import dev.braid.internal.flink.wire.Envelope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/**
 * Any of Braid's sources as one of Flink's. Flink's own would not do: they do not checkpoint a lane's greatest time, so a
 * recovery would change which records are late.
 */
public final class LaneSource
        implements org.apache.flink.api.connector.source.Source<Envelope, LaneSplit, LaneDealer.Dealt> {
    private static final long serialVersionUID = 1;

    private final Briefing.Packed job;
    private final int step;
    private final ArrayList<Integer> lanes;
    private final boolean isEndless;

    /** The lanes are those that it has at submission, or only {@link LaneSplit#WHOLE}. */
    public LaneSource(Briefing.Packed job, int step, List<Integer> lanes, boolean isEndless) {
        this.job = job;
        this.step = step;
        this.lanes = new ArrayList<>(lanes);
        this.isEndless = isEndless;
    }

    @Override
    public Boundedness getBoundedness() {
        return isEndless ? Boundedness.CONTINUOUS_UNBOUNDED : Boundedness.BOUNDED;
    }

    @Override
    public LaneReader createReader(SourceReaderContext context) {
        return new LaneReader(job.open(context.getUserCodeClassLoader()), step, context);
    }

    @Override
    public LaneDealer createEnumerator(SplitEnumeratorContext<LaneSplit> context) {
        Task task = openTask();
        String readerId = ReaderIds.of(task.job.runId(), step, isEndless ? task.folderOf(step) : Optional.empty());
        List<LaneSplit> splits = lanes.stream()
                .map(lane -> new LaneSplit(lane, readerId, false, new byte[0]))
                .toList();
        return dealer(task, new LaneDealer.Dealt(readerId, lanes, splits), context);
    }

    @Override
    public LaneDealer restoreEnumerator(SplitEnumeratorContext<LaneSplit> context, LaneDealer.Dealt dealt) {
        return dealer(openTask(), dealt, context);
    }

    @Override
    public SimpleVersionedSerializer<LaneSplit> getSplitSerializer() {
        return new SavedForm<>(LaneSplit::write, LaneSplit::read);
    }

    @Override
    public SimpleVersionedSerializer<LaneDealer.Dealt> getEnumeratorCheckpointSerializer() {
        return new SavedForm<>(LaneDealer.Dealt::write, LaneDealer.Dealt::read);
    }

    private Task openTask() {
        return job.open(Thread.currentThread().getContextClassLoader());
    }

    private LaneDealer dealer(Task task, LaneDealer.Dealt dealt, SplitEnumeratorContext<LaneSplit> context) {
        boolean mayGrow = isEndless && !lanes.contains(LaneSplit.WHOLE);
        return new LaneDealer(task, step, mayGrow, dealt, context);
    }
}
