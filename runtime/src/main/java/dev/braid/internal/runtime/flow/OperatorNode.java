package dev.braid.internal.runtime.flow;

import dev.braid.connector.Environment;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.core.tally.Account;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.Operators;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.api.Sorter;
import dev.braid.internal.runtime.state.MemoryBudget;
import dev.braid.internal.runtime.state.StepState;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Runs one operator: gives it rows and state, keeps its clock, and counts what it does. */
public final class OperatorNode implements Receiver, Context, AutoCloseable {
    private final Step step;
    private final Ledger[] ledgers;
    private final Account[] accounts;
    private final Outlet outlet;
    private final Positions positions;
    private final Environment environment;
    private final CustomCode code;
    private final StepState state;
    private final long[] inputTimes;
    private final long[] statuses = new long[Reconcile.Status.values().length];
    private final int[] comingHashes = new int[StepState.PREFETCH_KEYS];
    private final Operator operator;
    private boolean warned;

    public OperatorNode(
            Plan plan,
            Step step,
            List<Ledger> ledgers,
            Outlet outlet,
            Positions positions,
            Environment environment,
            CustomCode code,
            MemoryBudget memory) {
        this.step = step;
        this.code = code;
        this.state = new StepState(memory);
        this.ledgers = ledgers.toArray(new Ledger[0]);
        this.accounts = new Account[ledgers.size()];
        for (int input = 0; input < accounts.length; input++) {
            accounts[input] = ledgers.get(input).account();
        }
        this.outlet = outlet;
        this.positions = positions;
        this.environment = environment;
        this.inputTimes = new long[ledgers.size()];
        Arrays.fill(inputTimes, Times.START);
        this.operator = Operators.create(plan, step, this);
    }

    @Override
    public void accept(int input, Row row) {
        accounts[input].countIn();
        operator.onRow(input, row);
        state.keepToBudget();
    }

    @Override
    public void retract(int input, Row row) {
        operator.onRetraction(input, row);
    }

    @Override
    public void expect(int input, RowBuffer rows, int from) {
        if (!state.isLarge()) {
            return;
        }
        int count = 0;
        for (int at = from; at < rows.sizeInBytes() && count < comingHashes.length; ) {
            Row row = rows.rowAt(at);
            Key key = operator.partition(input, row);
            comingHashes[count++] = key == null ? 0 : key.hashCode();
            at += row.sizeInBytes();
        }
        state.prefetch(comingHashes, count);
    }

    @Override
    public void advance(int input, long time) {
        inputTimes[input] = time;
        long clock = operator.clock(inputTimes);
        if (clock <= state.now()) {
            return;
        }
        if (clock == Times.END) {
            operator.onInputEnd();
        } else {
            operator.beforeClockMoves(clock);
        }
        state.advance(clock);
        outlet.advance(operator.outputTime(clock));
    }

    @Override
    public Shelf shelf(Shelf.Order order, Shelf.DueHandler handler) {
        return state.shelf(order, handler);
    }

    @Override
    public <T> KeyedValue<T> value(KeyedValue.Codec<T> codec) {
        return state.value(codec);
    }

    @Override
    public <T> Sorter<T> sorter(Sorter.Ranking<T> ranking) {
        return state.sorter(ranking);
    }

    @Override
    public CustomCode code() {
        return code;
    }

    @Override
    public long now() {
        return state.now();
    }

    @Override
    public void emit(Row row) {
        outlet.emit(row);
    }

    @Override
    public void retract(Row row) {
        outlet.retract(row);
    }

    @Override
    public void count(int input, Outcome outcome) {
        accounts[input].count(outcome);
    }

    @Override
    public void count(int input, Row row, Outcome outcome) {
        ledgers[input].count(row, outcome);
    }

    @Override
    public void setAside(int input, Row row, Outcome outcome, String detail) {
        ledgers[input].setAside(row, outcome, detail);
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // An array, because this is counted for every row.
    public void countStatus(Reconcile.Status status) {
        statuses[status.ordinal()]++;
    }

    @Override
    public void warnOnce(Row row, String problem) {
        if (!warned) {
            warned = true;
            environment.warn(step.name() + ", at " + positions.of(row) + ": " + problem + ".");
        }
    }

    /** The earliest time at which a held row is due; {@link Times#END} if none is before the end. */
    public long firstDue() {
        return state.firstDue();
    }

    public long heldRows() {
        return state.heldRows();
    }

    public long keyedValues() {
        return state.keyedValues();
    }

    /** Writes the clock, the inputs' times and all that the operator keeps. It is called between rows. */
    public void saveState(StateWriter out) {
        state.save(out);
        out.writeLong(inputTimes.length);
        for (long time : inputTimes) {
            out.writeLong(time);
        }
    }

    /**
     * Takes up what {@link #saveState} wrote, before any row has come. It announces no time to the outlet.
     *
     * @param relayout is given each held row, and may lend its result until its next call
     */
    public void restoreState(StateReader in, UnaryOperator<Row> relayout) {
        state.restore(in, relayout);
        if (in.readInt() != inputTimes.length) {
            throw StateReader.damaged(step.name() + " had another number of inputs");
        }
        for (int input = 0; input < inputTimes.length; input++) {
            inputTimes[input] = in.readLong();
        }
    }

    /** Writes the counts that are in no {@link Account}. */
    public void saveCounts(StateWriter out) {
        out.writeBoolean(warned);
        out.writeLong(statuses.length);
        for (long count : statuses) {
            out.writeLong(count);
        }
    }

    public void restoreCounts(StateReader in) {
        warned = in.readBoolean();
        if (in.readInt() != statuses.length) {
            throw StateReader.damaged(step.name() + " has counts of unknown statuses");
        }
        for (int status = 0; status < statuses.length; status++) {
            statuses[status] = in.readLong();
        }
    }

    /** Drops what it holds, and gives back its memory and temporary files. The tally can still be read. */
    @Override
    public void close() {
        state.close();
    }

    public Account account(int input) {
        return accounts[input];
    }

    /** Called once the step has ended. One that has lost track of a record fails the job. */
    public void checkAccounted() {
        for (Account account : accounts) {
            if (!account.balances() || !state.isEmpty()) {
                throw new IllegalStateException(step.name() + " has not accounted for every record");
            }
        }
    }

    /** Whether the tally has something to say of it. */
    public boolean isWorthListing() {
        return !(step.operation() instanceof Operation.Custom custom && custom.auxiliary())
                || Arrays.stream(accounts).anyMatch(account -> account.of(Outcome.PASSED) < account.in());
    }

    /** A copy of the counts so far. */
    public Tally.StepCounts counts() {
        Map<String, Account> inputs = new LinkedHashMap<>();
        for (int input = 0; input < accounts.length; input++) {
            inputs.put(step.inputs().get(input).alias(), accounts[input].snapshot());
        }
        Map<String, Long> byStatus = new LinkedHashMap<>();
        if (step.operation() instanceof Reconcile) {
            Reconcile.Status[] names = Reconcile.Status.values();
            for (int index = 0; index < names.length; index++) {
                byStatus.put(names[index].label(), statuses[index]);
            }
        }
        return new Tally.StepCounts(step.name(), step.operation().kind(), outlet.rows(), inputs, byStatus);
    }
}
