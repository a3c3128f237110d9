package dev.braid.internal.operators.reconcile;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.operators.api.Context;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of one key from every input, and the one row that sums them up. It is filled and closed again and again. */
final class Group {
    /** The key, the status and the differences. */
    private static final int SUMMARY_CELLS = 3;

    private static final byte[] NO_DIFFERENCES = {'[', ']'};

    private final Context context;
    private final Side[] sides;
    private final List<Reconcile.Comparison> comparisons;
    private final List<List<Evaluator>> comparedValues = new ArrayList<>();
    private final Map<Reconcile.Status, byte[]> labels = new EnumMap<>(Reconcile.Status.class);
    private final int sideCells;
    private final RowBuilder out = new RowBuilder();

    Group(Side[] sides, List<Reconcile.Comparison> comparisons, Context context) {
        this.context = context;
        this.sides = sides;
        this.comparisons = comparisons;
        int cells = 0;
        for (Side side : sides) {
            cells += side.cellCount();
        }
        this.sideCells = cells;
        for (Reconcile.Comparison comparison : comparisons) {
            comparedValues.add(Evaluators.compileAll(comparison.values()));
        }
        for (Reconcile.Status status : Reconcile.Status.values()) {
            labels.put(status, status.label().getBytes(US_ASCII));
        }
    }

    /** The row must stay valid until {@link #close}. */
    void add(int input, Row row) {
        sides[input].add(row);
    }

    /** Emits the group's row, gives each of its records an outcome, and empties it. */
    void close(boolean hasKey, long time) {
        List<String> differences = comparisons.isEmpty() ? List.of() : differences();
        int present = 0;
        boolean duplicated = false;
        for (Side side : sides) {
            present += side.hasData() ? 1 : 0;
            duplicated |= side.hasDuplicates();
        }
        boolean complete = present == sides.length;
        if (present > 0) {
            emit(status(hasKey, duplicated, complete, differences.isEmpty()), differences, time);
        }
        Outcome outcome = complete ? Outcome.MATCHED : Outcome.UNMATCHED;
        for (int input = 0; input < sides.length; input++) {
            Side side = sides[input];
            for (long index = 0; index < side.size(); index++) {
                boolean surplus = index > 0 && side.hasDuplicates();
                context.count(input, side.row(index), !hasKey ? Outcome.NO_KEY : surplus ? Outcome.DUPLICATE : outcome);
            }
            side.clear();
        }
    }

    private static Reconcile.Status status(boolean hasKey, boolean duplicated, boolean complete, boolean agreed) {
        if (!hasKey) {
            return Reconcile.Status.NO_KEY;
        }
        if (duplicated) {
            return Reconcile.Status.DUPLICATE;
        }
        if (!complete) {
            return Reconcile.Status.MISSING;
        }
        return agreed ? Reconcile.Status.MATCHED : Reconcile.Status.MISMATCH;
    }

    private void emit(Reconcile.Status status, List<String> differences, long time) {
        int first = 0;
        while (!sides[first].hasData()) {
            first++;
        }
        out.restart(sideCells + SUMMARY_CELLS, time, false);
        out.stampInput(first);
        out.stampLike(sides[first].kept());
        addSides();
        sides[first].addKey(out);
        byte[] label = requireNonNull(labels.get(status));
        out.add(CellType.PLAIN_TEXT, label, 0, label.length);
        if (differences.isEmpty()) {
            out.add(CellType.JSON, NO_DIFFERENCES, 0, NO_DIFFERENCES.length);
        } else {
            out.addValue(differences);
        }
        context.countStatus(status);
        context.emit(out.finish());
    }

    /** A kept row on which a compared expression fails is set aside, and the group is compared without it. */
    private List<String> differences() {
        List<String> differences = tryToCompare();
        while (differences == null) {
            differences = tryToCompare();
        }
        return differences;
    }

    private @Nullable List<String> tryToCompare() {
        out.restart(sideCells, Row.NO_TIME, false);
        addSides();
        Row cells = out.finish();
        List<String> differences = new ArrayList<>();
        for (int item = 0; item < comparisons.size(); item++) {
            List<@Nullable Object> values = new ArrayList<>();
            for (int input = 0; input < sides.length; input++) {
                try {
                    if (sides[input].hasData()) {
                        values.add(comparedValues.get(item).get(input).evaluate(cells));
                    }
                } catch (ValueException e) {
                    context.setAside(input, sides[input].removeKept(), Outcome.FAILED, e.problem());
                    return null;
                }
            }
            Reconcile.Comparison comparison = comparisons.get(item);
            if (values.size() > 1 && !Agreement.holds(values, comparison.tolerance())) {
                differences.add(comparison.name());
            }
        }
        return differences;
    }

    private void addSides() {
        for (Side side : sides) {
            side.addCells(out);
        }
    }
}
