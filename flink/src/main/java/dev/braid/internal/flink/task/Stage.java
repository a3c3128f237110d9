package dev.braid.internal.flink.task;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.flink.plan.Route;
import dev.braid.internal.flink.plan.Spread;
import dev.braid.internal.flink.tally.Report;
import dev.braid.internal.flink.tally.StepReport;
import dev.braid.internal.flink.wire.Envelope;
import dev.braid.internal.flink.wire.TableChanges;
import dev.braid.internal.runtime.flow.CountingContext;
import dev.braid.internal.runtime.flow.Ledger;
import dev.braid.internal.runtime.flow.OperatorNode;
import dev.braid.internal.runtime.flow.Outlet;
import dev.braid.internal.runtime.source.SourceNode;
import dev.braid.internal.runtime.state.MemoryBudget;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The steps of one stage in one task, wired to one another and to the routes that lead on. Its head is run by its owner. */
public final class Stage {
    /** The least time of a table that has had its first load. */
    public static final long LOADED = Times.START + 1;

    private final Task task;
    private final Consumer<Envelope> exits;
    private final Map<Integer, Member> members = new LinkedHashMap<>();
    private final List<TableChanges> tableChanges = new ArrayList<>();

    public Stage(Task task, int head, Consumer<Envelope> exits) {
        this.task = task;
        this.exits = exits;
        for (int index : task.stages.membersOf(head)) {
            Member member = new Member(index);
            members.put(index, member);
            if (task.stages.spreadOf(index).kind() == Spread.Kind.WITH_INPUT) {
                OperatorNode node = new OperatorNode(task.plan, wiringOf(index), MemoryBudget.unlimited());
                member.context = node;
                outletOf(member.step.inputs().get(0).step()).connect(node, 0);
            }
            for (Route route : task.stages.routesOfRows(index)) {
                member.outlet.connect(new Sender(task, route, exitOf(route)), route.input());
            }
        }
    }

    public Outlet outletOf(int step) {
        return member(step).outlet;
    }

    public Ledger ledgerOf(int source) {
        return member(source).ledgers.get(0);
    }

    public CountingContext.Wiring wiringOf(int step) {
        Member member = member(step);
        return new CountingContext.Wiring(
                member.step,
                member.ledgers,
                member.outlet,
                task.positions,
                warning -> member.warning = warning,
                task.code);
    }

    /** Has the reports include what the head's context counts. */
    public void reportOn(int head, CountingContext context) {
        member(head).context = context;
    }

    /** Sends on what its tables that change have done since the last call. */
    public void sendTableChanges() {
        tableChanges.forEach(TableChanges::send);
    }

    public Report report() {
        Report report = task.newReport();
        members.forEach((index, member) -> {
            StepReport part = report.of(task.stages.idOf(index));
            member.ledgers.forEach(ledger -> part.inputs.add(ledger.account()));
            part.rowsOut = member.outlet.rows();
            part.warning = member.warning;
            if (member.context != null) {
                part.statuses.putAll(member.context.statuses());
            }
        });
        return report;
    }

    private Consumer<Envelope> exitOf(Route route) {
        if (!task.stages.carriesTableChanges(route)) {
            return exits;
        }
        TableChanges changes = new TableChanges(route.number(), exits);
        tableChanges.add(changes);
        return changes;
    }

    private Member member(int step) {
        return requireNonNull(members.get(step));
    }

    private final class Member {
        final Step step;
        final Outlet outlet = new Outlet();
        final List<Ledger> ledgers = new ArrayList<>();

        @Nullable
        CountingContext context;

        @Nullable
        String warning;

        Member(int index) {
            step = task.stages.step(index);
            if (step.operation() instanceof Scan scan) {
                ledgers.add(task.ledger(
                        index, 0, step.name(), SourceNode.rejectedRecord(step.name(), scan, task.code), exits));
            }
            for (Input input : step.inputs()) {
                ledgers.add(task.ledger(index, ledgers.size(), input.alias(), input.record(), exits));
            }
        }
    }
}
