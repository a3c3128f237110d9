package dev.braid.internal.flink.sink;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Layout;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.flink.tally.Report;
import dev.braid.internal.flink.task.Task;
import dev.braid.internal.flink.wire.Envelope;
import dev.braid.internal.runtime.flow.Ledger;
import dev.braid.internal.runtime.sink.Receipts;
import dev.braid.internal.runtime.sink.SinkNode;
import dev.braid.internal.runtime.work.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One sink with its accounts, in a task or in the client. */
public final class RunningSink implements AutoCloseable {
    private final Task task;
    private final int step;
    private final List<Ledger> ledgers = new ArrayList<>();
    private final Workers workers = new Workers("encoder", 0);
    private final SinkNode node;

    /** The lines of the rows that it refuses leave by the exits. */
    public RunningSink(Task task, int step, Consumer<Envelope> exits) {
        this.task = task;
        this.step = step;
        Operation.Write write = writeOf(task, step);
        for (Layout layout : write.layouts()) {
            int query = ledgers.size();
            String alias = step == task.stages.rejectsLog()
                    ? "rejects"
                    : task.stages.step(step).inputs().get(query).alias();
            ledgers.add(task.ledger(step, query, alias, Receipts.record(layout), exits));
        }
        Receipts receipts = new Receipts(write.sink().name(), ledgers);
        this.node = new SinkNode(
                task.connectors.sink(write.sink()), write.layouts(), write.timedFields(), receipts, workers, 2);
    }

    public static Operation.Write writeOf(Task task, int step) {
        return step == task.stages.rejectsLog()
                ? new Operation.Write(
                        requireNonNull(task.job.rejects()), List.of(new Layout.Columns(Operation.Rejects.COLUMNS)))
                : (Operation.Write) task.stages.step(step).operation();
    }

    public SinkNode node() {
        return node;
    }

    public void accept(Envelope envelope) {
        node.accept(task.stages.routes().get(envelope.route()).input(), envelope.row());
    }

    public void addCountsTo(Report report) {
        ledgers.forEach(ledger -> report.of(task.stages.idOf(step)).inputs.add(ledger.account()));
    }

    @Override
    public void close() {
        try (workers) {
            node.close();
        }
    }
}
