package dev.braid.internal.flink.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.error.BraidException;
import dev.braid.internal.flink.task.Briefing;
import dev.braid.internal.flink.wire.Endings;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.SavepointType;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.CheckpointStreamFactory;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFutures;
import org.apache.flink.util.IOUtils;

/**
 * A sink in a job with checkpoints. Each task has a writer, and Flink deals the writers out again if the number of tasks
 * changes: a task that gets none makes one, and one that gets several keeps the spare ones for their unwritten rows.
 */
final class DurableSinkOperator extends SinkOperator {
    private static final long serialVersionUID = 1;

    private final boolean replays;
    private transient ListState<byte[]> state;
    private transient List<DurableWriter> writers;

    /** See {@link dev.braid.connector.Recovery#replays}. */
    @SuppressWarnings("NullAway.Init") // Flink initializes the state before anything else.
    DurableSinkOperator(Briefing.Packed job, int step, boolean replays) {
        super(job, step);
        this.replays = replays;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        writers = new ArrayList<>();
        super.initializeState(context);
        state = context.getOperatorStateStore()
                .getListState(new ListStateDescriptor<>("writers", BytePrimitiveArraySerializer.INSTANCE));
        for (byte[] saved : state.get()) {
            writers.add(new DurableWriter(task, step, SavedSink.read(saved), exits));
        }
        if (writers.isEmpty()) {
            writers.add(new DurableWriter(task, step, SavedSink.fresh(newWriterId(context.isRestored())), exits));
        }
        if (!context.isRestored()) {
            task.folderOf(step).ifPresent(SinkFolder::forgetLastWordsIn);
        }
    }

    @Override
    void start() throws InterruptedException {
        try {
            for (DurableWriter writer : writers) {
                writer.start(replays);
                sinks.add(writer.sink());
            }
        } catch (BraidException e) {
            throw switch (e.code()) {
                case STATE_MISMATCH, STATE_DAMAGED, INVALID_ARGUMENT, INVALID_PROPERTY ->
                    new SuppressRestartsException(e);
                default -> e;
            };
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) {
        writers.forEach(writer -> writer.prepare(checkpoint));
        report();
    }

    /** Only this form of the method tells whether the job stops here. */
    @Override
    public OperatorSnapshotFutures snapshotState(
            long checkpoint, long timestamp, CheckpointOptions options, CheckpointStreamFactory streams)
            throws Exception {
        boolean stops = options.getCheckpointType() instanceof SavepointType savepoint && savepoint.isSynchronous();
        if (stops) {
            endReports();
        }
        state.clear();
        for (DurableWriter writer : writers) {
            if (stops) {
                writer.noteStopping();
            }
            writer.secure();
            if (stops) {
                writer.freeze();
            }
            state.add(writer.save(checkpoint).toBytes());
        }
        return super.snapshotState(checkpoint, timestamp, options, streams);
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        super.notifyCheckpointComplete(checkpoint);
        writers.forEach(writer -> writer.commit(checkpoint));
    }

    /** The final checkpoint is yet to come, but this is the last time that anything can be sent on. */
    @Override
    public void finish() {
        writers.forEach(DurableWriter::endInput);
        report();
        endReports();
    }

    @Override
    void stop() {
        try {
            if (Endings.isOrderly(getContainingTask())) {
                writers.stream().filter(DurableWriter::hasEnded).forEach(DurableWriter::finish);
            }
        } finally {
            IOUtils.closeAllQuietly(writers);
        }
    }

    /** Before the first checkpoint, each attempt must come to the same id. Afterwards another task may have that one. */
    private String newWriterId(boolean isRestored) {
        String origin =
                task.job.runId() + " " + getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
        UUID id = isRestored ? UUID.randomUUID() : UUID.nameUUIDFromBytes(origin.getBytes(UTF_8));
        return id.toString().replace("-", "");
    }
}
