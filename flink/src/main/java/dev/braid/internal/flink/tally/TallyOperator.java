package dev.braid.internal.flink.tally;

import dev.braid.internal.flink.plan.Stages;
import dev.braid.internal.flink.wire.Endings;
import dev.braid.internal.flink.wire.Envelope;
import dev.braid.internal.flink.wire.SavedBytes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Adds up every task's reports, keeps the sum in checkpoints, and shows it as metrics and to the job's client. */
public final class TallyOperator extends AbstractStreamOperator<Envelope>
        implements OneInputStreamOperator<Envelope, Envelope> {
    /** The accumulator that has the bytes of the summed {@link Report}. */
    public static final String ACCUMULATOR = "braid.report";

    private static final long serialVersionUID = 1;
    private static final long PUBLISH_MILLIS = 250;

    private final List<TallyMetrics.Metered> steps;
    private final Conclusion conclusion;
    private transient Running running;

    @SuppressWarnings("NullAway.Init") // Flink initializes the state before anything else.
    public TallyOperator(Stages stages, Conclusion conclusion) {
        this.conclusion = conclusion;
        this.steps = IntStream.range(0, stages.plan().steps().size())
                .mapToObj(index -> TallyMetrics.Metered.of(stages, index))
                .toList();
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        running = new Running(new SavedBytes(context, "sum"));
        running.publish();
    }

    @Override
    public void open() {
        getRuntimeContext().addAccumulator(ACCUMULATOR, running.forClient);
        TallyMetrics.register(steps, () -> running.sum, getMetricGroup());
        Future<?> unused = getProcessingTimeService()
                .scheduleWithFixedDelay(time -> running.publishIfChanged(), PUBLISH_MILLIS, PUBLISH_MILLIS);
    }

    @Override
    public void processElement(StreamRecord<Envelope> element) {
        Report report = Report.read(element.getValue().copyOfBytes());
        running.latest.put(report.reporter(), report);
        running.hasChanged = true;
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        running.publishIfChanged();
        running.saved.set(running.sum.toBytes());
    }

    @Override
    public void finish() {
        running.publishIfChanged();
        output.collect(new StreamRecord<>(Envelope.ofReport(running.sum.toBytes())));
    }

    @Override
    public void close() throws Exception {
        super.close();
        if (running != null && Endings.isOrderly(getContainingTask())) {
            running.publishIfChanged();
            running.forClient.add(
                    conclusion.conclude(running.sum, getUserCodeClassloader()).toBytes());
        }
    }

    /** What there is only in the task. */
    private static final class Running {
        final SavedBytes saved;
        final Report earlier;
        final Map<String, Report> latest = new TreeMap<>();
        final LatestBytes forClient = new LatestBytes();
        volatile Report sum;
        boolean hasChanged;

        Running(SavedBytes saved) throws Exception {
            this.saved = saved;
            this.earlier = saved.get().map(Report::read).orElseGet(() -> new Report(""));
            this.sum = earlier;
        }

        void publishIfChanged() {
            if (hasChanged) {
                publish();
            }
        }

        void publish() {
            Report all = new Report("");
            all.add(earlier);
            latest.values().forEach(all::add);
            sum = all;
            forClient.add(all.toBytes());
            hasChanged = false;
        }
    }
}
