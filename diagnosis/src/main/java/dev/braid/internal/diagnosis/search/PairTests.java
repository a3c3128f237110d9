package dev.braid.internal.diagnosis.search;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.core.written.WrittenJoin;
import dev.braid.internal.diagnosis.result.Candidate;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Tries a left and a right row against each condition and time bound of one join, one by one. */
final class PairTests {
    private static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=");

    /** The values are those that a comparison compares. */
    private record Condition(int index, Term term, Evaluator test, List<Evaluator> values) {}

    /** With no times, it is on those of the rows. */
    private record Bound(int index, Gap gap, List<Evaluator> times) {}

    private final Side left;
    private final Side right;
    private final List<Condition> conditions = new ArrayList<>();
    private final List<Bound> bounds = new ArrayList<>();
    private final int boundCount;
    private final RowBuilder builder = new RowBuilder();
    private final boolean readsCells;

    PairTests(WrittenJoin written, Side left, Side right) {
        this.left = left;
        this.right = right;
        this.boundCount = written.bounds().size();
        for (int index = 0; index < written.conditions().size(); index++) {
            Term test = written.conditions().get(index).test();
            if (left.sufficesFor(test)) {
                conditions.add(new Condition(index, test, Evaluators.compile(test), comparedValues(test)));
            }
        }
        for (int index = 0; index < boundCount; index++) {
            WrittenJoin.Bound bound = written.bounds().get(index);
            WrittenJoin.Fields fields = bound.fields();
            if (fields == null || left.sufficesFor(fields.left())) {
                List<Term> times = fields == null ? List.of() : List.of(fields.left(), fields.right());
                bounds.add(new Bound(index, bound.gap(), Evaluators.compileAll(times)));
            }
        }
        this.readsCells = !conditions.isEmpty()
                || bounds.stream().anyMatch(bound -> !bound.times().isEmpty());
    }

    /** Two rows that are being tried. It lasts until the next is made. */
    final class Pair {
        private final Row leftRow;
        private final Row rightRow;
        private final Row cells;

        private Pair(Row leftRow, Row rightRow) {
            this.leftRow = leftRow;
            this.rightRow = rightRow;
            this.cells = readsCells ? joined(leftRow, rightRow) : leftRow;
        }

        /** The places, among the written conditions, of those that do not hold. */
        List<Integer> failedConditions() {
            List<Integer> failed = List.of();
            for (Condition condition : conditions) {
                if (!holds(condition)) {
                    failed = failed.isEmpty() ? new ArrayList<>(1) : failed;
                    failed.add(condition.index());
                }
            }
            return failed;
        }

        List<Candidate.Failure> failures() {
            List<Candidate.Failure> failures = new ArrayList<>();
            for (Condition condition : conditions) {
                if (!holds(condition)) {
                    failures.add(new Candidate.Failure(
                            condition.term().text().replaceAll("\\s*\\R\\s*", " "), values(condition)));
                }
            }
            return failures;
        }

        /** For each written bound, how far past it the right time is: negative if too early, END if a time is null. */
        long[] excesses() {
            long[] excesses = new long[boundCount];
            for (Bound bound : bounds) {
                excesses[bound.index()] = excess(bound);
            }
            return excesses;
        }

        private long excess(Bound bound) {
            long leftTime = bound.times().isEmpty()
                    ? leftRow.time()
                    : time(bound.times().get(0));
            long rightTime = bound.times().isEmpty()
                    ? rightRow.time()
                    : time(bound.times().get(1));
            if (leftTime == Row.NO_TIME || rightTime == Row.NO_TIME) {
                return Times.END;
            }
            long offset = Times.minus(rightTime, leftTime);
            if (offset < bound.gap().leastNanos()) {
                return Math.max(-Times.END, Times.minus(offset, bound.gap().leastNanos()));
            }
            return offset > bound.gap().mostNanos()
                    ? Times.minus(offset, bound.gap().mostNanos())
                    : 0;
        }

        private long time(Evaluator field) {
            try {
                return field.evaluate(cells) instanceof Instant instant ? Times.of(instant) : Row.NO_TIME;
            } catch (ValueException e) {
                return Row.NO_TIME;
            }
        }

        private boolean holds(Condition condition) {
            try {
                return condition.test().test(cells);
            } catch (ValueException e) {
                return false;
            }
        }

        private String values(Condition condition) {
            if (condition.values().isEmpty()) {
                return "";
            }
            try {
                return Values.describe(condition.values().get(0).evaluate(cells))
                        + " " + ((Expression.Call) condition.term().expression()).function() + " "
                        + Values.describe(condition.values().get(1).evaluate(cells));
            } catch (ValueException e) {
                return "";
            }
        }
    }

    Pair pair(int leftNumber, int rightNumber) {
        return new Pair(left.rows.row(leftNumber), right.rows.row(rightNumber));
    }

    private Row joined(Row leftRow, Row rightRow) {
        builder.restart(left.wholeWidth() + right.wholeWidth(), leftRow.time(), false);
        builder.stampLike(leftRow);
        builder.stampLike(rightRow);
        left.addCells(leftRow, builder);
        right.addCells(rightRow, builder);
        return builder.finish();
    }

    private static List<Evaluator> comparedValues(Term test) {
        return test.expression() instanceof Expression.Call call && COMPARISONS.contains(call.function())
                ? call.arguments().stream()
                        .map(value -> Evaluators.compile(new Term(value, test.text())))
                        .toList()
                : List.of();
    }
}
