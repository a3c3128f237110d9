package dev.braid.internal.flink.step;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.flink.plan.Route;
import dev.braid.internal.flink.state.KeyedStore;
import dev.braid.internal.flink.task.Stage;
import dev.braid.internal.flink.task.Task;
import dev.braid.internal.operators.Operators;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.runtime.flow.CountingContext;
import dev.braid.internal.runtime.flow.Receiver;
import dev.braid.row.Row;
import java.util.BitSet;

/** Runs one operator on keyed state, and keeps its clock. The partition has been entered when it is given a row. */
final class KeyedStep extends CountingContext implements Receiver {
    private final KeyedStore store;
    private final long[] inputTimes;
    private final boolean ownsEmptyKey;
    private final boolean isChangingTable;
    private final BitSet changingTables = new BitSet();

    /** The rows of streams that came before a table that changes had its first load, marked with their inputs. */
    private final Shelf early;

    private final Operator operator;

    /** The times of the inputs are lent to it for good, and it keeps them up to date. */
    KeyedStep(Task task, int index, Wiring wiring, KeyedStore store, long[] inputTimes, boolean ownsEmptyKey) {
        super(wiring);
        this.store = store;
        this.inputTimes = inputTimes;
        this.ownsEmptyKey = ownsEmptyKey;
        this.isChangingTable = task.plan.isChangingTable(index);
        for (Route route : task.stages.routesTo(index)) {
            int from = step.inputs().get(route.input()).step();
            changingTables.set(
                    route.input(), step.operation().isTable(route.input()) && task.plan.isChangingTable(from));
        }
        this.early = store.shelf(Shelf.Order.ARRIVAL, due -> handOver(due.marks(), due.row()));
        this.operator = Operators.create(task.plan, step, this);
    }

    @Override
    public void accept(int input, Row row) {
        accounts[input].countIn();
        if (!changingTables.isEmpty()
                && store.clock() < Stage.LOADED
                && !step.operation().isTable(input)) {
            early.hold(null, row, Times.START, input);
        } else {
            handOver(input, row);
        }
    }

    @Override
    public void retract(int input, Row row) {
        operator.onRetraction(input, row);
    }

    @Override
    public void advance(int input, long time) {
        inputTimes[input] = Math.max(time, inputTimes[input]);
        if (changingTables.stream().anyMatch(table -> inputTimes[table] < Stage.LOADED)) {
            return;
        }
        if (!changingTables.isEmpty() && store.clock() < Stage.LOADED) {
            store.advance(Stage.LOADED);
        }
        long clock = operator.clock(inputTimes);
        if (clock == Times.START) {
            return;
        }
        if (clock > store.clock()) {
            if (ownsEmptyKey) {
                announce(clock);
            }
            store.advance(clock);
        }
        // Even if the clock has not moved, since after a restore Flink has forgotten what the time was.
        // A table that changes has no time of its own, but a join must learn when its first load is through.
        outlet.advance(Math.max(operator.outputTime(clock), isChangingTable ? Stage.LOADED : Times.START));
    }

    @Override
    public Shelf shelf(Shelf.Order order, Shelf.DueHandler handler) {
        return store.shelf(order, handler);
    }

    @Override
    public <T> KeyedValue<T> value(KeyedValue.Codec<T> codec) {
        return store.value(codec);
    }

    @Override
    public long now() {
        return store.now();
    }

    private void handOver(int input, Row row) {
        operator.onRow(input, row);
    }

    private void announce(long clock) {
        store.enter(Key.EMPTY);
        if (clock == Times.END) {
            operator.onInputEnd();
        } else {
            operator.beforeClockMoves(clock);
        }
        store.leave();
    }
}
