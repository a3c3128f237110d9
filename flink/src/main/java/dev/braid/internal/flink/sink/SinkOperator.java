package dev.braid.internal.flink.sink;

import dev.braid.internal.flink.tally.Report;
import dev.braid.internal.flink.task.Briefing;
import dev.braid.internal.flink.task.Task;
import dev.braid.internal.flink.wire.Envelope;
import dev.braid.internal.flink.wire.Exits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Writes a sink's rows, with the connector that the embedded engine would use. */
abstract class SinkOperator extends AbstractStreamOperator<Envelope>
        implements OneInputStreamOperator<Envelope, Envelope> {
    private static final long serialVersionUID = 1;
    private static final long FLUSH_MILLIS = 50;
    private static final int ROWS_BETWEEN_LOOKS = 256;

    final int step;
    transient Task task;
    transient Exits exits;

    /** Those that have been started. The first gets every row, and any others only complete what they had. */
    transient List<RunningSink> sinks;

    private final Briefing.Packed job;
    private transient Semaphore room;
    private transient byte[] lastReport;
    private boolean hasEndedReports;
    private int rowsSinceLook;

    @SuppressWarnings("NullAway.Init") // Flink initializes the state before anything else.
    SinkOperator(Briefing.Packed job, int step) {
        this.job = job;
        this.step = step;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        task = job.open(getContainingTask().getEnvironment().getUserCodeClassLoader());
        exits = new Exits(output);
        sinks = new ArrayList<>();
        room = new Semaphore(0);
    }

    @Override
    public final void open() throws InterruptedException {
        start();
        if (task.plan.hasLiveSource()) {
            Future<?> unused =
                    getProcessingTimeService().scheduleWithFixedDelay(time -> flush(), FLUSH_MILLIS, FLUSH_MILLIS);
        }
    }

    @Override
    public final void processElement(StreamRecord<Envelope> element) throws InterruptedException {
        sinks.get(0).accept(element.getValue());
        if (++rowsSinceLook == ROWS_BETWEEN_LOOKS) {
            rowsSinceLook = 0;
            awaitRoom();
        }
    }

    @Override
    public final void close() throws Exception {
        if (task != null) {
            try (Task unused = task) {
                stop();
            }
        }
        super.close();
    }

    /** Adds to the {@link #sinks}. */
    abstract void start() throws InterruptedException;

    /** Closes whatever was started, whether the task has ended or failed. */
    abstract void stop();

    final void flush() {
        sinks.forEach(sink -> sink.node().flush());
        report();
    }

    final void report() {
        Report report = task.newReport();
        sinks.forEach(sink -> sink.addCountsTo(report));
        byte[] bytes = report.toBytes();
        if (!hasEndedReports && !Arrays.equals(bytes, lastReport)) {
            lastReport = bytes;
            exits.accept(Envelope.ofReport(bytes));
        }
    }

    /** What it counts from now on is in its {@link LastWords}, and must not reach the tally twice. */
    final void endReports() {
        hasEndedReports = true;
    }

    /** To take no rows is how a slow output slows the job. A flush hears of a failure, and warns of an outage. */
    private void awaitRoom() throws InterruptedException {
        while (sinks.get(0).node().isFull(room::release)) {
            if (!room.tryAcquire(FLUSH_MILLIS, TimeUnit.MILLISECONDS)) {
                flush();
            }
        }
    }
}
