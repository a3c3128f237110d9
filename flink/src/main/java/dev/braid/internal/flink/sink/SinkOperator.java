package dev.braid.internal.flink.sink;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.flink.tally.Report;
import dev.braid.internal.flink.task.Briefing;
import dev.braid.internal.flink.task.Task;
import dev.braid.internal.flink.wire.Envelope;
import dev.braid.internal.flink.wire.Exits;
import java.util.concurrent.Future;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** Writes one sink's rows, with the connector that the embedded engine would use. */
public final class SinkOperator extends AbstractStreamOperator<Envelope>
        implements OneInputStreamOperator<Envelope, Envelope> {
    private static final long serialVersionUID = 1;
    private static final long FLUSH_MILLIS = 50;

    private final Briefing.Packed job;
    private final int step;
    private transient Task task;
    private transient Exits exits;
    private transient @Nullable RunningSink sink;

    @SuppressWarnings("NullAway.Init") // Flink opens it before anything else.
    public SinkOperator(Briefing.Packed job, int step) {
        this.job = job;
        this.step = step;
    }

    @Override
    public void open() {
        task = job.open(getUserCodeClassloader());
        exits = new Exits(output);
        sink = new RunningSink(task, step, exits);
        sink.node().start();
        if (task.plan.hasLiveSource()) {
            Future<?> unused =
                    getProcessingTimeService().scheduleWithFixedDelay(time -> flush(), FLUSH_MILLIS, FLUSH_MILLIS);
        }
    }

    @Override
    public void processElement(StreamRecord<Envelope> element) {
        requireNonNull(sink).accept(element.getValue());
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) {
        flush();
    }

    @Override
    public void finish() {
        requireNonNull(sink).node().finish();
        report();
    }

    @Override
    public void close() throws Exception {
        if (sink != null) {
            sink.close();
            task.close();
        }
        super.close();
    }

    private void flush() {
        requireNonNull(sink).node().flush();
        report();
    }

    private void report() {
        Report report = task.newReport();
        requireNonNull(sink).addCountsTo(report);
        exits.accept(Envelope.ofReport(report.toBytes()));
    }
}
