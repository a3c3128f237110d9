package dev.braid.internal.runtime;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Layout;
import dev.braid.connector.Sink;
import dev.braid.connector.Source;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.checkpoint.SavedStep;
import dev.braid.internal.runtime.flow.CountingContext;
import dev.braid.internal.runtime.flow.Ledger;
import dev.braid.internal.runtime.flow.Observer;
import dev.braid.internal.runtime.flow.OperatorNode;
import dev.braid.internal.runtime.flow.Outlet;
import dev.braid.internal.runtime.flow.Positions;
import dev.braid.internal.runtime.flow.Receiver;
import dev.braid.internal.runtime.flow.Witness;
import dev.braid.internal.runtime.flow.Witnessed;
import dev.braid.internal.runtime.shape.PlanShape;
import dev.braid.internal.runtime.shape.Readers;
import dev.braid.internal.runtime.shape.Shape;
import dev.braid.internal.runtime.sink.Receipts;
import dev.braid.internal.runtime.sink.SinkNode;
import dev.braid.internal.runtime.source.LookUpNode;
import dev.braid.internal.runtime.source.SourceNode;
import dev.braid.internal.runtime.state.MemoryBudget;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The running steps of a plan, wired together. */
final class Graph {
    final List<SourceNode> sources = new ArrayList<>();
    final Map<Integer, LookUpNode> lookUpsByStep = new TreeMap<>();
    final Map<Integer, OperatorNode> operatorsByStep = new TreeMap<>();
    final Map<Integer, SinkNode> sinksByStep = new TreeMap<>();

    /** The plan's sinks, and the one for rejects. */
    final List<SinkNode> outputs = new ArrayList<>();

    final Positions positions;

    private final Plan plan;
    private final Observer observer;
    private final MemoryBudget memory;
    private final Map<Integer, Source> sourcesByStep = new HashMap<>();
    private final List<Outlet> outlets = new ArrayList<>();
    private final List<List<Ledger>> ledgers = new ArrayList<>();
    private final List<Outlet> unwatchingRejects = new ArrayList<>();
    private final List<Outlet> endedInputs = new ArrayList<>();
    private final Map<Integer, Receiver> receiversByStep = new HashMap<>();
    private final BitSet onlyShown = new BitSet();
    private @Nullable StepParts rejectsLog;
    private int ledgerCount;

    Graph(Plan plan, Connectors connectors, JobOptions options, SourceNode.Setting setting) {
        this.plan = plan;
        this.observer = options.observer();
        this.memory = options.memory();
        this.positions = new Positions(step -> requireNonNull(sourcesByStep.get(step)));
        observer.locateBy(positions);
        for (int index = 0; index < plan.steps().size(); index++) {
            addStep(index, connectors, setting);
        }
        for (int index = 0; index < plan.steps().size(); index++) {
            if (plan.steps().get(index).operation() instanceof Operation.Rejects stream) {
                feed(stream, outlets.get(index));
            }
        }
        Sink rejects = options.rejects();
        if (rejects != null) {
            List<Layout> layout = List.of(new Layout.Columns(Operation.Rejects.COLUMNS));
            List<Ledger> ofLog = List.of(new Ledger("rejects", ledgerCount++, null, positions));
            Receipts receipts = new Receipts("rejects", ofLog);
            SinkNode log = new SinkNode(rejects, layout, List.of(), receipts, setting.workers(), setting.depth());
            outputs.add(log);
            Shape shape = new Shape("sink", new TreeMap<>(), List.of(), List.of());
            rejectsLog = new StepParts(SavedStep.REJECTS, shape, "file", 0, new Outlet(), ofLog, null, null, log);
            ledgers.forEach(ofStep -> ofStep.forEach(ledger -> ledger.sendRejectsTo(line -> log.accept(0, line))));
        }
    }

    /** Creates the outputs and starts to listen, after which rows may flow. */
    void start() {
        sources.forEach(SourceNode::claim);
        outputs.forEach(SinkNode::start);
        sources.forEach(SourceNode::start);
        unwatchingRejects.forEach(outlet -> outlet.advance(Times.END));
    }

    /** The plan's steps in order, and then the output for rejects, which others' refusals may add to. */
    List<StepParts> parts(PlanShape shapes, Readers readers) {
        Map<Integer, SourceNode> sourceNodes = new HashMap<>();
        sources.forEach(source -> sourceNodes.put(source.step(), source));
        List<StepParts> parts = new ArrayList<>();
        for (Step step : plan.steps()) {
            int index = parts.size();
            String type = step.operation() instanceof Scan scan ? scan.source().type() : "";
            parts.add(new StepParts(
                    step.name(),
                    shapes.of(index),
                    step.operation() instanceof Operation.Write write
                            ? write.sink().type()
                            : type,
                    sourceNodes.containsKey(index) ? readers.statelessQueriesOf(index) : 0,
                    outlets.get(index),
                    ledgers.get(index),
                    sourceNodes.get(index),
                    operatorsByStep.get(index),
                    sinksByStep.get(index)));
        }
        if (rejectsLog != null) {
            parts.add(rejectsLog);
        }
        return parts;
    }

    boolean isOnlyShown(int step) {
        return onlyShown.get(step);
    }

    /** Gives one input of a step no more rows. It learns that with the restored times. */
    void endInput(int step, int input) {
        Outlet outlet = outlets.get(plan.steps().get(step).inputs().get(input).step());
        endedInputs.add(outlet.disconnect(requireNonNull(receiversByStep.get(step)), input));
    }

    /** Gives one input of a step only the rows that pass a test. */
    void screenInput(int step, int input, Predicate<Row> passes) {
        Outlet outlet = outlets.get(plan.steps().get(step).inputs().get(input).step());
        outlet.screen(requireNonNull(receiversByStep.get(step)), input, passes);
    }

    void announceRestoredTimes() {
        outlets.forEach(Outlet::announceRestoredTime);
        endedInputs.forEach(Outlet::announceRestoredTime);
    }

    long timeOf(int step) {
        return outlets.get(step).time();
    }

    void watch(int step, Consumer<Row> watcher) {
        Receiver receiver = new Receiver() {
            @Override
            public void accept(int input, Row row) {
                watcher.accept(row);
            }

            @Override
            public void retract(int input, Row row) {}

            @Override
            public void advance(int input, long time) {}
        };
        outlets.get(step).connect(receiver, 0);
    }

    private void addStep(int index, Connectors connectors, SourceNode.Setting setting) {
        Step step = plan.steps().get(index);
        Outlet outlet = new Outlet();
        List<Ledger> ofStep = new ArrayList<>();
        outlets.add(outlet);
        ledgers.add(ofStep);
        if (step.operation() instanceof Scan scan) {
            Source source = connectors.source(scan.source());
            sourcesByStep.put(index, source);
            Expression record = SourceNode.rejectedRecord(step.name(), scan, setting.code());
            ofStep.add(new Ledger(step.name(), ledgerCount++, record, positions));
            Witness witness = observer.witness(index, 0);
            if (witness != null) {
                ofStep.get(0).showTo(witness);
                watch(index, witness::arrived);
            }
            if (scan.isLookedUp()) {
                lookUpsByStep.put(index, new LookUpNode(index, scan, source, ofStep.get(0)));
            } else {
                sources.add(new SourceNode(plan, index, source, ofStep.get(0), outlet, positions, setting));
            }
        } else if (step.operation() instanceof Operation.Write write) {
            for (Input input : step.inputs()) {
                Expression record = Receipts.record(write.layouts().get(ofStep.size()));
                ofStep.add(new Ledger(input.alias(), ledgerCount++, record, positions));
            }
            Receipts receipts = new Receipts(step.name(), ofStep);
            SinkNode sink = new SinkNode(
                    connectors.sink(write.sink()),
                    write.layouts(),
                    write.timedFields(),
                    receipts,
                    setting.workers(),
                    setting.depth());
            for (int query = 0; query < step.inputs().size(); query++) {
                String giver = plan.steps().get(step.inputs().get(query).step()).name();
                sink.finishWith(query, setting.code().finishers().get(giver));
            }
            sinksByStep.put(index, sink);
            onlyShown.set(index, connectors.sink(write.sink()).isOnlyShown());
            outputs.add(sink);
            connectInputs(index, sink);
        } else if (!(step.operation() instanceof Operation.Rejects)) {
            for (Input input : step.inputs()) {
                Ledger ledger = new Ledger(input.alias(), ledgerCount++, input.record(), positions);
                ledger.showTo(observer.witness(index, ofStep.size()));
                ofStep.add(ledger);
            }
            CountingContext.Wiring wiring = new CountingContext.Wiring(
                    step, ofStep, outlet, positions, connectors.environment()::warn, setting.code());
            OperatorNode node = new OperatorNode(plan, wiring, memory);
            operatorsByStep.put(index, node);
            connectOperator(index, Witnessed.ifWatched(node, ofStep), outlet);
        }
    }

    private void connectOperator(int index, Receiver node, Outlet outlet) {
        Step step = plan.steps().get(index);
        if (step.operation() instanceof Join join && join.pairing() instanceof Pairing.Table table) {
            int tableStep = step.inputs().get(table.tableInput()).step();
            LookUpNode lookUp = lookUpsByStep.get(tableStep);
            if (lookUp != null) {
                int stream = 1 - table.tableInput();
                Receiver lookingUp = lookUp.before(node, join, table.tableInput());
                receiversByStep.put(index, lookingUp);
                outlets.get(step.inputs().get(stream).step()).connect(lookingUp, stream);
                outlet.whenEnded(() -> outlets.get(tableStep).advance(Times.END));
                return;
            }
        }
        connectInputs(index, node);
    }

    private void connectInputs(int index, Receiver receiver) {
        Step step = plan.steps().get(index);
        receiversByStep.put(index, receiver);
        for (int input = 0; input < step.inputs().size(); input++) {
            outlets.get(step.inputs().get(input).step()).connect(receiver, input);
        }
    }

    /** A stream of rejects ends when every step that it watches has. */
    private void feed(Operation.Rejects stream, Outlet outlet) {
        List<Outlet> watchedSteps = new ArrayList<>();
        for (Operation.Rejects.Watched watched : stream.watched()) {
            List<Ledger> ofStep = ledgers.get(watched.step());
            if (!ofStep.isEmpty() && !sinksByStep.containsKey(watched.step())) {
                ofStep.get(watched.input()).sendRejectsTo(outlet::emit);
                watchedSteps.add(outlets.get(watched.step()));
            }
        }
        for (Outlet watched : watchedSteps) {
            watched.whenEnded(() -> {
                if (watchedSteps.stream().allMatch(step -> step.time() == Times.END)) {
                    outlet.advance(Times.END);
                }
            });
        }
        if (watchedSteps.isEmpty()) {
            unwatchingRejects.add(outlet);
        }
    }
}
