package dev.braid.internal.sql.graph;

import dev.braid.internal.core.expression.AggregateCall;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.AnalyticCall;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.WindowRule;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.time.Window;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A step with one input, whose rows keep that input's cells and may gain some at the end. */
public final class RowNode extends Node {
    private final List<Term> reads;
    private final @Nullable Windowing windowing;
    private final List<Integer> added;
    private final boolean setsRowsAside;
    private final Function<Node, Operation> operationOnInput;

    private RowNode(
            Edge input,
            List<Term> reads,
            @Nullable Windowing windowing,
            List<Integer> added,
            boolean setsRowsAside,
            Function<Node, Operation> operationOnInput) {
        super(input.node.graph, List.of(input));
        this.reads = reads;
        this.windowing = windowing;
        this.added = added;
        this.setsRowsAside = setsRowsAside;
        this.operationOnInput = operationOnInput;
    }

    public static Node filter(Edge input, Term condition) {
        return reading(input, List.of(condition), rows -> new Operation.Filter(rows.placed(condition)));
    }

    public static Node deduplicate(Edge input, List<Term> key, long withinNanos, boolean nullsMatch) {
        return reading(input, key, rows -> new Operation.Deduplicate(rows.placed(key), withinNanos, nullsMatch));
    }

    public static Node newest(Edge input, List<Term> key, boolean changing, @Nullable Term removal) {
        List<Term> reads = new ArrayList<>(key);
        if (removal != null) {
            reads.add(removal);
        }
        return reading(
                input, reads, rows -> new Operation.Newest(rows.placed(key), changing, rows.placedIfAny(removal)));
    }

    public static Node lastRows(Edge input, long count, boolean changing) {
        return new RowNode(input, List.of(), null, List.of(), false, rows -> new Operation.LastRows(count, changing));
    }

    public static Node unnest(Edge input, Term array, String name, int elementCell) {
        return new RowNode(
                input,
                List.of(array),
                null,
                List.of(elementCell),
                true,
                rows -> new Operation.Unnest(rows.placed(array), name));
    }

    public static Node inTimeOrder(Edge input) {
        return reading(input, List.of(), rows -> new Operation.Union(true));
    }

    public static Node limit(Edge input, long count) {
        return new RowNode(input, List.of(), null, List.of(), false, rows -> new Operation.Limit(count));
    }

    /** Adds each call's result in the cell that it is listed under. */
    public static Node analytic(Edge input, List<Term> key, Map<Integer, AnalyticCall> calls, boolean timed) {
        List<Term> reads = new ArrayList<>(key);
        calls.values().forEach(call -> reads.addAll(call.terms()));
        return new RowNode(input, reads, null, List.copyOf(calls.keySet()), true, rows -> {
            List<AnalyticCall> placed = new ArrayList<>();
            for (AnalyticCall call : calls.values()) {
                placed.add(call.with(rows.placed(call.arguments()), rows.placedIfAny(call.when())));
            }
            return new Operation.Analytic(rows.placed(key), placed, timed);
        });
    }

    /** The cells are for each window's tag, start and end. */
    public static Node recordWindows(Edge input, WindowRule rule, boolean timed, List<Integer> cells) {
        return new RowNode(
                input,
                rule.terms(),
                null,
                cells,
                true,
                rows -> new Operation.RecordWindows(rule.map(rows::placed), timed));
    }

    /** With an {@code emptyCell}, a window that has no rows gives one in which that cell is true. */
    public static Node windows(Edge input, Window window, int windowCell, @Nullable Integer emptyCell) {
        List<Integer> added = emptyCell == null ? List.of(windowCell) : List.of(windowCell, emptyCell);
        return new RowNode(
                input, List.of(), null, added, true, rows -> new Operation.Windows(window, emptyCell != null));
    }

    /**
     * Groups rows.
     *
     * @param calls by the cell that holds each one's result
     * @param windowCell where the window goes, if there is windowing that is not tagged
     */
    public static Node aggregate(
            Edge input,
            @Nullable Windowing windowing,
            List<Term> key,
            Map<Integer, AggregateCall> calls,
            int windowCell,
            boolean evenIfEmpty) {
        List<Term> reads = new ArrayList<>(key);
        for (AggregateCall call : calls.values()) {
            reads.add(call.argument());
        }
        List<Integer> added = new ArrayList<>(calls.keySet());
        if (windowing != null && !windowing.tagged()) {
            added.add(windowCell);
        }
        return new RowNode(
                input,
                reads,
                windowing,
                added,
                true,
                rows -> new Operation.Aggregate(
                        windowing == null ? null : rows.placed(windowing),
                        rows.placed(key),
                        rows.placedCalls(calls.values()),
                        evenIfEmpty));
    }

    /** Adds each call's result over the row's window in the cell that it is listed under. */
    public static Node windowTotals(Edge input, Windowing windowing, Map<Integer, AggregateCall> calls) {
        List<Term> reads = calls.values().stream().map(AggregateCall::argument).toList();
        return new RowNode(
                input,
                reads,
                windowing,
                List.copyOf(calls.keySet()),
                true,
                rows -> new Operation.WindowTotals(rows.placed(windowing), rows.placedCalls(calls.values())));
    }

    public static Node sort(Edge input, @Nullable Windowing windowing, List<Operation.Sort.Key> keys, long limit) {
        List<Term> reads = new ArrayList<>();
        for (Operation.Sort.Key key : keys) {
            reads.add(key.value());
        }
        return new RowNode(input, reads, windowing, List.of(), true, rows -> {
            List<Operation.Sort.Key> placed = new ArrayList<>();
            for (Operation.Sort.Key key : keys) {
                placed.add(new Operation.Sort.Key(rows.placed(key.value()), key.descending(), key.nullsFirst()));
            }
            return new Operation.Sort(windowing == null ? null : rows.placed(windowing), placed, limit);
        });
    }

    private static Node reading(Edge input, List<Term> reads, Function<Node, Operation> operationOnInput) {
        return new RowNode(input, reads, null, List.of(), true, operationOnInput);
    }

    @Override
    boolean setsRowsAside() {
        return setsRowsAside;
    }

    @Override
    void demand() {
        BitSet passed = (BitSet) used.clone();
        for (int cell : added) {
            passed.clear(cell);
        }
        input(0).used.or(passed);
        input(0).useAll(reads);
        input(0).useWindow(windowing);
    }

    @Override
    boolean arrange() {
        keepSlotsOf(input(0));
        for (int cell : added) {
            append(cell);
        }
        return true;
    }

    @Override
    Operation operation() {
        return operationOnInput.apply(input(0));
    }
}
