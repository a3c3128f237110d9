package dev.braid.internal.runtime.flow;

import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.row.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The part of an operator's context that every runtime shares: all but its state. */
public abstract class CountingContext implements Context {
    /**
     * Where a step's rows, counts and warnings go.
     *
     * @param ledgers one for each input
     */
    public record Wiring(
            Step step,
            List<Ledger> ledgers,
            Outlet outlet,
            Positions positions,
            Consumer<String> warnings,
            CustomCode code) {}

    protected final Step step;
    protected final Account[] accounts;
    protected final Outlet outlet;
    private final Ledger[] ledgers;
    private final Positions positions;
    private final Consumer<String> warnings;
    private final CustomCode code;
    private final long[] statuses = new long[Reconcile.Status.values().length];
    private boolean warned;

    protected CountingContext(Wiring wiring) {
        this.step = wiring.step();
        this.ledgers = wiring.ledgers().toArray(new Ledger[0]);
        this.accounts = new Account[ledgers.length];
        for (int input = 0; input < accounts.length; input++) {
            accounts[input] = ledgers[input].account();
        }
        this.outlet = wiring.outlet();
        this.positions = wiring.positions();
        this.warnings = wiring.warnings();
        this.code = wiring.code();
    }

    @Override
    public final CustomCode code() {
        return code;
    }

    @Override
    public final void emit(Row row) {
        outlet.emit(row);
    }

    @Override
    public final void retract(Row row) {
        outlet.retract(row);
    }

    @Override
    public final void count(int input, Outcome outcome) {
        accounts[input].count(outcome);
    }

    @Override
    public final void count(int input, Row row, Outcome outcome) {
        ledgers[input].count(row, outcome);
    }

    @Override
    public final void setAside(int input, Row row, Outcome outcome, String detail) {
        ledgers[input].setAside(row, outcome, detail);
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // An array, because this is counted for every row.
    public final void countStatus(Reconcile.Status status) {
        statuses[status.ordinal()]++;
    }

    @Override
    public final void warnOnce(Row row, String problem) {
        if (!warned) {
            warned = true;
            warnings.accept(step.name() + ", at " + positions.of(row) + ": " + problem + ".");
        }
    }

    public final Account account(int input) {
        return accounts[input];
    }

    /** For a reconcile, how many of its rows have each status; else empty. */
    public final Map<String, Long> statuses() {
        Map<String, Long> byStatus = new LinkedHashMap<>();
        if (step.operation() instanceof Reconcile) {
            Reconcile.Status[] names = Reconcile.Status.values();
            for (int index = 0; index < names.length; index++) {
                byStatus.put(names[index].label(), statuses[index]);
            }
        }
        return byStatus;
    }

    /** Writes the counts that are in no {@link Account}. */
    public final void saveCounts(StateWriter out) {
        out.writeBoolean(warned);
        out.writeLong(statuses.length);
        for (long count : statuses) {
            out.writeLong(count);
        }
    }

    public final void restoreCounts(StateReader in) {
        warned = in.readBoolean();
        if (in.readInt() != statuses.length) {
            throw StateReader.damaged(step.name() + " has counts of unknown statuses");
        }
        for (int status = 0; status < statuses.length; status++) {
            statuses[status] = in.readLong();
        }
    }
}
