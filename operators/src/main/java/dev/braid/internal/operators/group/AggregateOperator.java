package dev.braid.internal.operators.group;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.key.KeyReader;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.Admission;
import dev.braid.internal.operators.support.AggregateCalls;
import dev.braid.internal.operators.support.Placement;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Folds each row into its groups as it comes, so state grows with the groups and not the rows. The row that opens a
 * group waits on a shelf, which closes groups in the order in which they were opened.
 */
public final class AggregateOperator implements Operator {
    private final Context context;
    private final int inputWidth;
    private final @Nullable Placement placement;
    private final KeyReader keys;
    private final boolean alwaysOneRow;
    private final boolean onGrid;
    private final AggregateCalls calls;
    private final KeyedValue<OpenGroups> open;
    private final Shelf emptyCheck;
    private final @Nullable WindowTicker ticker;
    private final Shelf openers;
    private final RowBuilder out = new RowBuilder();

    public AggregateOperator(Operation.Aggregate aggregate, int inputWidth, Context context) {
        this.context = context;
        this.inputWidth = inputWidth;
        this.placement = aggregate.windowing() == null ? null : new Placement(aggregate.windowing());
        this.onGrid = placement != null && !placement.isTagged();
        this.keys = new KeyReader(keyParts(aggregate), true);
        this.alwaysOneRow = placement == null && aggregate.key().isEmpty();
        this.calls = new AggregateCalls(aggregate.calls(), context.code());
        this.open = context.value(OpenGroups.codec(calls));
        this.emptyCheck = context.shelf(Shelf.Order.ARRIVAL, due -> emitIfNoRowCame());
        this.ticker = aggregate.evenIfEmpty()
                ? new WindowTicker(
                        context, requireNonNull(aggregate.windowing()).window(), this::emitIfEmpty)
                : null;
        this.openers = context.shelf(Shelf.Order.TIME, this::onGroupClosed);
    }

    private static List<Evaluator> keyParts(Operation.Aggregate aggregate) {
        List<Evaluator> parts = new ArrayList<>(Evaluators.compileAll(aggregate.key()));
        Windowing windowing = aggregate.windowing();
        if (windowing != null && windowing.tagged()) {
            parts.add(Evaluators.compile(new Expression.Column(windowing.slot())));
        }
        return parts;
    }

    @Override
    public void onRow(int input, Row row) {
        if (onGrid && Admission.refuseUnordered(context, input, row)) {
            return;
        }
        if (placement != null && placement.first(row) == Placement.NONE) {
            context.count(input, Outcome.FILTERED);
            return;
        }
        Key key;
        List<@Nullable Object> values;
        try {
            key = requireNonNull(keys.read(row));
            values = calls.prepare(row);
        } catch (ValueException e) {
            context.setAside(input, row, Outcome.FAILED, e.problem());
            return;
        }
        OpenGroups groups = Objects.requireNonNullElseGet(open.get(key), OpenGroups::new);
        try {
            addToEachWindow(groups, key, row, values);
            context.count(input, Outcome.PASSED);
        } catch (ValueException fromCustomCode) {
            context.setAside(input, row, Outcome.FAILED, fromCustomCode.problem());
        }
        if (!groups.isEmpty()) {
            open.put(key, groups);
        }
    }

    private void addToEachWindow(OpenGroups groups, Key key, Row row, List<@Nullable Object> values) {
        if (placement == null) {
            add(groups, key, Times.END, row, values);
            return;
        }
        for (long end = placement.first(row); end != Placement.NONE; end = placement.next(row, end)) {
            add(groups, key, Placement.dueAt(end), row, values);
        }
    }

    private void add(OpenGroups groups, Key key, long due, Row row, List<@Nullable Object> values) {
        if (groups.add(due, row, values, calls)) {
            openers.hold(key, row, due, 0);
        }
    }

    private void onGroupClosed(Shelf.Due due) {
        Key key = requireNonNull(due.key());
        OpenGroups groups = requireNonNull(open.get(key));
        OpenGroups.Group group = groups.close(due.due());
        if (groups.isEmpty()) {
            open.remove(key);
        } else {
            open.put(key, groups);
        }

        int width = inputWidth + calls.size() + (onGrid ? 1 : 0);
        out.restart(width, placement == null ? Row.NO_TIME : due.due(), false);
        out.stampRank(group.first().time());
        out.stampLike(group.first());
        out.addCells(group.first(), inputWidth);
        AggregateCalls.addResults(group.accumulators(), out);
        if (placement != null && onGrid) {
            placement.addWindowCell(Placement.endOf(due), out);
        }
        context.emit(out.finish());
    }

    @Override
    public void beforeClockMoves(long clock) {
        if (ticker != null) {
            ticker.beforeClockMoves(clock);
        }
    }

    @Override
    public void onInputEnd() {
        if (ticker != null) {
            ticker.stop();
        }
        if (alwaysOneRow) {
            // Due after any rows that are still being put in order, and before their group closes.
            emptyCheck.hold(null, RowBuilder.emptyRow(), Times.END, 0);
        }
    }

    private void emitIfEmpty(long end) {
        OpenGroups groups = open.get(Key.EMPTY);
        if (groups == null || !groups.has(Placement.dueAt(end))) {
            out.restart(inputWidth + calls.size() + 1, Placement.dueAt(end), false);
            out.addMissing(inputWidth);
            AggregateCalls.addResults(calls.start(), out);
            requireNonNull(placement).addWindowCell(end, out);
            context.emit(out.finish());
        }
    }

    private void emitIfNoRowCame() {
        if (open.get(Key.EMPTY) == null) {
            out.restart(inputWidth + calls.size(), Row.NO_TIME, false);
            out.addMissing(inputWidth);
            AggregateCalls.addResults(calls.start(), out);
            context.emit(out.finish());
        }
    }

    @Override
    public @Nullable Key partition(int input, Row row) {
        return Admission.keyOrNull(keys, row);
    }

    @Override
    public long outputTime(long clock) {
        return placement == null ? Times.onlyAtEnd(clock) : clock;
    }
}
