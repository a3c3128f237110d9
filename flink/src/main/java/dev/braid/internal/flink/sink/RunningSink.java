package dev.braid.internal.flink.sink;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Layout;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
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

    void start() {
        node.start();
        if (step != task.stages.rejectsLog()) {
            node.introduce(task.plan, step);
        }
    }

    public void accept(Envelope envelope) {
        node.accept(task.stages.routes().get(envelope.route()).input(), envelope.row());
    }

    public void addCountsTo(Report report) {
        add(accounts(), report);
    }

    /** A copy of each query's counts. */
    List<Account> accounts() {
        return ledgers.stream().map(ledger -> ledger.account().copy()).toList();
    }

    /** Adds how the rows' outcomes have changed since it had these {@link #accounts}. Unanswered rows are pending. */
    void addChangesTo(Report report, List<Account> earlier) {
        List<Account> changes = new ArrayList<>();
        for (Account now : node.counts().inputs().values()) {
            Account then = earlier.get(changes.size());
            Account change = new Account();
            for (Outcome outcome : Outcome.values()) {
                change.count(outcome, now.of(outcome) - then.of(outcome));
                Account.Example example = now.example(outcome);
                if (example != null) {
                    change.setExample(outcome, example);
                }
            }
            changes.add(change);
        }
        add(changes, report);
    }

    @Override
    public void close() {
        try (workers) {
            node.close();
        }
    }

    private void add(List<Account> accounts, Report report) {
        Report own = new Report("");
        own.of(task.stages.idOf(step)).inputs.addAll(accounts);
        report.add(own);
    }
}
