package dev.braid.internal.operators.group;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.function.Comparisons;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.KeyedValue;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.api.Sorter;
import dev.braid.internal.operators.support.Placement;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import dev.braid.row.Stamps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Orders each window, or the whole input. With a limit, it holds little more than that many rows. */
public final class SortOperator implements Operator {
    /** How far past twice the limit the held rows may grow before they are cut back to it. */
    private static final int SLACK_ROWS = 64;

    private record Ranked(Row row, List<@Nullable Object> keys) {}

    private final Context context;
    private final @Nullable Placement placement;
    private final List<Operation.Sort.Key> order;
    private final List<Evaluator> keys = new ArrayList<>();
    private final long limit;
    private final ByKeys ranking = new ByKeys();
    private final Shelf held;
    private final Sorter<Ranked> sorted;
    private final KeyedValue<Long> heldCounts;
    private final RowBuilder out = new RowBuilder();

    public SortOperator(Operation.Sort sort, Context context) {
        this.context = context;
        this.placement = sort.windowing() == null ? null : new Placement(sort.windowing());
        this.order = sort.keys();
        this.limit = sort.limit();
        boolean readOnce = placement == null && limit == Long.MAX_VALUE;
        this.held = context.shelf(readOnce ? Shelf.Order.GROUPED : Shelf.Order.ARRIVAL, this::onComplete);
        this.sorted = context.sorter(ranking);
        this.heldCounts = context.value(KeyedValue.COUNTS);
        for (Operation.Sort.Key key : order) {
            keys.add(Evaluators.compile(key.value()));
        }
    }

    @Override
    public void onRow(int input, Row row) {
        try {
            // Fail now, while the row can still be set aside alone.
            keys.forEach(key -> key.evaluate(row));
        } catch (ValueException e) {
            context.setAside(input, row, Outcome.FAILED, e.problem());
            return;
        }
        Key window = partition(input, row);
        held.hold(window, row, placement == null ? Times.END : Placement.dueAt(placement.first(row)), 0);
        if (limit != Long.MAX_VALUE) {
            long count = Objects.requireNonNullElse(heldCounts.get(window), 0L) + 1;
            heldCounts.put(window, (count - SLACK_ROWS) / 2 > limit ? cutBack(window) : count);
        }
    }

    /** Keeps one row more than the limit, so that even with a limit of none something falls due to tidy up. */
    private long cutBack(Key window) {
        sort(window);
        Ranked lastKept = sorted.get(limit);
        sorted.clear();
        long kept = 0;
        for (Shelf.Cursor cursor = held.all(window); cursor.next(); ) {
            if (ranking.compare(ranking.rank(cursor.row()), lastKept) > 0) {
                cursor.release();
                context.count(0, Outcome.FILTERED);
            } else {
                kept++;
            }
        }
        return kept;
    }

    private void onComplete(Shelf.Due due) {
        Key window = requireNonNull(due.key()).copy();
        sort(window);
        for (long position = 0; position < sorted.size(); position++) {
            context.count(0, position < limit ? Outcome.PASSED : Outcome.FILTERED);
            if (position < limit) {
                Row row = sorted.get(position).row();
                out.restart(row.width(), row.time(), row.isLate());
                out.stampRank(due.due());
                if (placement != null && placement.tag(row) instanceof Long number) {
                    // So that a later step that goes by position sees windows that end together one after another.
                    out.stampRank(number);
                }
                out.stampRank(position);
                out.stampLike(row);
                out.addCells(row, row.width());
                context.emit(out.finish());
            }
        }
        sorted.clear();
        held.release(window, Times.START, Times.END);
        heldCounts.remove(window);
    }

    /** The caller clears the sorter. */
    private void sort(Key window) {
        for (Shelf.Cursor cursor = held.all(window); cursor.next(); ) {
            sorted.add(cursor.row());
        }
    }

    private static int compareValues(Operation.Sort.Key key, @Nullable Object first, @Nullable Object second) {
        if (first == null || second == null) {
            int nullsLast = Boolean.compare(first == null, second == null);
            return key.nullsFirst() ? -nullsLast : nullsLast;
        }
        return key.descending() ? Comparisons.order(second, first) : Comparisons.order(first, second);
    }

    @Override
    public Key partition(int input, Row row) {
        return placement == null ? Key.EMPTY : Key.of(Arrays.asList(placement.first(row), placement.tag(row)));
    }

    @Override
    public long outputTime(long clock) {
        return placement == null ? Times.onlyAtEnd(clock) : placement.earliestOpen(clock);
    }

    private final class ByKeys implements Sorter.Ranking<Ranked> {
        @Override
        public Ranked rank(Row row) {
            List<@Nullable Object> values = new ArrayList<>(keys.size());
            for (Evaluator key : keys) {
                Object value = key.evaluate(row);
                values.add(value == null ? null : Comparisons.sortable(value));
            }
            return new Ranked(row, values);
        }

        @Override
        public Row rowOf(Ranked ranked) {
            return ranked.row();
        }

        @Override
        public int compare(Ranked first, Ranked second) {
            for (int index = 0; index < order.size(); index++) {
                int result = compareValues(
                        order.get(index), first.keys().get(index), second.keys().get(index));
                if (result != 0) {
                    return result;
                }
            }
            // A bare LIMIT must not reorder an input, and only a window is in time order to begin with.
            boolean byPosition = order.isEmpty() && placement == null;
            return byPosition
                    ? Stamps.compare(first.row(), second.row())
                    : Stamps.compareInTime(first.row(), second.row());
        }
    }
}
