package dev.braid.internal.flink.step;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.flink.plan.Route;
import dev.braid.internal.flink.state.FlinkBackend;
import dev.braid.internal.flink.state.KeyedStore;
import dev.braid.internal.flink.task.Fingerprint;
import dev.braid.internal.flink.task.Stage;
import dev.braid.internal.flink.task.Task;
import dev.braid.internal.flink.wire.Endings;
import dev.braid.internal.flink.wire.Envelope;
import dev.braid.internal.flink.wire.Exits;
import dev.braid.internal.flink.wire.SavedBytes;
import dev.braid.internal.flink.wire.TableChanges;
import dev.braid.internal.runtime.flow.Outlet;
import dev.braid.internal.runtime.flow.Receiver;
import dev.braid.internal.runtime.source.LookUpNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractInput;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorV2;
import org.apache.flink.streaming.api.operators.MultipleInputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * A stage whose head reads other stages. Flink's watermarks here are Braid's times as they are, in nanoseconds: rounded to
 * milliseconds, they would change what a step remembers when a late row comes.
 */
final class StageOperator extends AbstractStreamOperatorV2<Envelope> implements MultipleInputStreamOperator<Envelope> {
    private static final int FORMAT = 1;
    private static final long REPORT_MILLIS = 500;

    /** A TaskManager runs many stages, and a checkpoint waits while a cache is written. */
    private static final long CACHE_BYTES =
            Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 64);

    private final Task task;
    private final int head;
    private final List<Route> routes;
    private final Exits exits = new Exits(output);
    private final Stage stage;
    private final Fingerprint fingerprint;
    private final long[] inputTimes;
    private final List<LookUpNode> lookUps = new ArrayList<>();
    private SavedBytes saved;
    private KeyedStore store;
    private Receiver entry;
    private boolean hasNews = true;

    @SuppressWarnings("NullAway.Init") // Flink initializes the state before anything else.
    StageOperator(StreamOperatorParameters<Envelope> parameters, Task task, int head) {
        super(parameters, task.stages.routesTo(head).size());
        this.task = task;
        this.head = head;
        this.routes = task.stages.routesTo(head);
        this.stage = new Stage(task, head, exits);
        this.fingerprint = new Fingerprint(task, head);
        this.inputTimes = new long[task.stages.step(head).inputs().size()];
        Arrays.fill(inputTimes, Times.START);
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        saved = new SavedBytes(context, "times");
        long clock = saved.get().map(this::restoreTimes).orElse(Times.START);
        store = new KeyedStore(new FlinkBackend(this), clock, CACHE_BYTES);
        entry = task.stages.step(head).operation() instanceof Operation.Rejects
                ? new RejectsRelay(stage.outletOf(head))
                : keyedStep();
    }

    @Override
    public void open() {
        Future<?> unused =
                getProcessingTimeService().scheduleWithFixedDelay(time -> report(), REPORT_MILLIS, REPORT_MILLIS);
    }

    @Override
    @SuppressWarnings("rawtypes") // As Flink declares it.
    public List<org.apache.flink.streaming.api.operators.Input> getInputs() {
        return IntStream.range(0, routes.size())
                .<org.apache.flink.streaming.api.operators.Input>mapToObj(Inlet::new)
                .toList();
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) {
        store.flush();
        report();
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        saved.set(StateWriter.bytesOf(out -> {
            out.writeLong(FORMAT);
            fingerprint.save(out);
            out.writeLong(store.clock());
            Arrays.stream(inputTimes).forEach(out::writeLong);
        }));
    }

    @Override
    public void finish() {
        report();
    }

    @Override
    public void close() throws Exception {
        lookUps.forEach(Endings::closeInput);
        Endings.closeInput(task);
        super.close();
    }

    private long restoreTimes(byte[] bytes) {
        StateReader in = new StateReader(bytes);
        in.requireFormat(FORMAT, "A step's state on Flink");
        fingerprint.check(in);
        long clock = in.readLong();
        Arrays.setAll(inputTimes, input -> in.readLong());
        return clock;
    }

    private Receiver keyedStep() {
        CheckpointableKeyedStateBackend<Key> backend =
                (CheckpointableKeyedStateBackend<Key>) this.<Key>getKeyedStateBackend();
        int emptyKeyGroup = KeyGroupRangeAssignment.assignToKeyGroup(
                Key.EMPTY, getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks());
        KeyedStep step = new KeyedStep(
                task,
                head,
                stage.wiringOf(head),
                store,
                inputTimes,
                backend.getKeyGroupRange().contains(emptyKeyGroup));
        stage.reportOn(head, step);
        if (task.stages.step(head).operation() instanceof Join join && join.pairing() instanceof Pairing.Table table) {
            int tableStep =
                    task.stages.step(head).inputs().get(table.tableInput()).step();
            if (task.stages.step(tableStep).operation() instanceof Scan scan && scan.isLookedUp()) {
                LookUpNode lookUp = new LookUpNode(tableStep, scan, task.source(tableStep), stage.ledgerOf(tableStep));
                lookUps.add(lookUp);
                return lookUp.before(step, join, table.tableInput());
            }
        }
        return step;
    }

    private void report() {
        if (hasNews) {
            hasNews = false;
            exits.accept(Envelope.ofReport(stage.report().toBytes()));
        }
    }

    /** One of Flink's inputs. A table that is looked up has none. */
    private final class Inlet extends AbstractInput<Envelope, Envelope> {
        private final int input;
        private final boolean getsTableChanges;

        Inlet(int index) {
            super(StageOperator.this, index + 1);
            this.input = routes.get(index).input();
            this.getsTableChanges = task.stages.carriesTableChanges(routes.get(index));
        }

        /** The store chooses the key, once it has written back the last one's pages. */
        @Override
        public boolean hasKeyContext() {
            return false;
        }

        @Override
        public void processElement(StreamRecord<Envelope> element) {
            Envelope envelope = element.getValue();
            hasNews = true;
            if (getsTableChanges) {
                TableChanges.unpack(envelope, this::take);
            } else {
                take(envelope);
            }
            stage.sendTableChanges();
        }

        @Override
        public void processWatermark(Watermark watermark) {
            Outlet outlet = stage.outletOf(head);
            long before = outlet.time();
            hasNews = true;
            entry.advance(input, watermark.getTimestamp());
            stage.sendTableChanges();
            if (outlet.time() > before) {
                StageOperator.this.output.emitWatermark(new Watermark(outlet.time()));
            }
        }

        private void take(Envelope envelope) {
            store.enter(envelope.key());
            if (envelope.retracts()) {
                entry.retract(input, envelope.row());
            } else {
                entry.accept(input, envelope.row());
            }
            store.leave();
        }
    }
}
