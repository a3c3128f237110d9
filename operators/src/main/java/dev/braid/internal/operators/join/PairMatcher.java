package dev.braid.internal.operators.join;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.key.KeyReader;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.support.Admission;
import dev.braid.row.Row;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What all joins share: reading keys, trying a pair against {@code ON}, and giving each row its outcome. */
final class PairMatcher {
    private final Context context;
    private final Join.Type type;
    private final JoinedRows rows;
    private final KeyReader[] keys;
    private final @Nullable Evaluator condition;
    private final String conditionFailed;

    PairMatcher(Join join, JoinedRows rows, Context context) {
        this.context = context;
        this.type = join.type();
        this.rows = rows;
        this.keys = new KeyReader[] {
            new KeyReader(Evaluators.compileAll(join.leftKey()), false),
            new KeyReader(Evaluators.compileAll(join.rightKey()), false)
        };
        Term term = join.condition();
        this.condition = term == null ? null : compile(term, context);
        this.conditionFailed =
                term == null ? "" : "it matched nothing, and " + term.text() + " failed for a pair with it";
    }

    private static Evaluator compile(Term condition, Context context) {
        return condition.expression() instanceof Expression.Custom custom
                ? context.code().condition(custom.name())
                : Evaluators.compile(condition);
    }

    static int other(int input) {
        return 1 - input;
    }

    /** Null if the row can match nothing; {@link #keyless} then says why. */
    @Nullable
    Key key(int input, Row row) {
        return Admission.keyOrNull(keys[input], row);
    }

    /** As {@link #key}, for a join that also needs the row's time. */
    @Nullable
    Key timedKey(int input, Row row) {
        return row.time() == Row.NO_TIME ? null : key(input, row);
    }

    /** The marks of a row that has no key. */
    int keyless(int input, Row row) {
        return keyFailure(input, row) == null ? Marks.NO_KEY : Marks.KEY_FAILED;
    }

    /** Tests two rows of equal key against the rest of {@code ON}, and returns the marks that both have earned. */
    int test(int input, Row row, Row partner) {
        return condition == null ? Marks.MATCHED : test(condition, rows.toTest(input, row, partner));
    }

    /** As {@link #test}, and emits the pair if it matches. */
    int match(int input, Row row, Row partner) {
        int marks = test(input, row, partner);
        if (marks == Marks.MATCHED) {
            emitPair(input, row, partner);
        }
        return marks;
    }

    /** Matches a row with every candidate, marks them, and returns the row's own marks. */
    int matchAll(int input, Row row, Shelf.Cursor candidates) {
        int marks = Marks.NONE;
        while (candidates.next()) {
            int earned = match(input, row, candidates.row());
            Marks.add(candidates, earned);
            marks |= earned;
        }
        return marks;
    }

    void emitPair(int input, Row row, Row partner) {
        context.emit(rows.pair(input, row, partner));
    }

    /** Ends a row's part in the join, once no partner can come. */
    void settle(int input, Row row, int marks) {
        if (!Marks.has(marks, Marks.MATCHED)) {
            emitAloneIfKept(input, row);
        }
        count(input, row, marks);
    }

    /** Settles each of an input's rows as it falls due. */
    Shelf.DueHandler settling(int input) {
        return due -> settle(input, due.row(), due.marks());
    }

    /** Ends a row's part in one window, and returns the marks to carry into its next. */
    int settleInWindow(int input, Row row, int marks) {
        if (!Marks.has(marks, Marks.MATCHED_IN_WINDOW)) {
            emitAloneIfKept(input, row);
        }
        return marks & ~Marks.MATCHED_IN_WINDOW;
    }

    /** As {@link #match}, for a join whose rows may be in several windows. */
    int matchInWindow(int input, Row row, Row partner) {
        int marks = match(input, row, partner);
        return marks == Marks.MATCHED ? marks | Marks.MATCHED_IN_WINDOW : marks;
    }

    void count(int input, Row row, int marks) {
        count(input, row, marks, type.keeps(input));
    }

    /** As {@link #count}, for a row that does not come out alone, whatever the join's type. */
    void countLeftOut(int input, Row row, int marks) {
        count(input, row, marks, false);
    }

    private void count(int input, Row row, int marks, boolean kept) {
        if (Marks.has(marks, Marks.MATCHED)) {
            context.count(input, Outcome.MATCHED);
        } else if (Marks.has(marks, Marks.KEY_FAILED)) {
            context.setAside(input, row, Outcome.FAILED, Objects.requireNonNullElse(keyFailure(input, row), ""));
        } else if (Marks.has(marks, Marks.FAILED)) {
            context.setAside(input, row, Outcome.FAILED, conditionFailed);
        } else if (Marks.has(marks, Marks.NO_KEY)) {
            countUnpaired(input, row, Outcome.NO_KEY, "its key or time is null, and null matches nothing", kept);
        } else {
            countUnpaired(input, row, Outcome.UNMATCHED, "it found no partner", kept);
        }
    }

    /** The output time of a join that holds each row for as long as {@code gap} lets a partner come. */
    long heldBack(long clock, Gap gap) {
        long time = Math.min(clock, Times.minus(clock, gap.mostNanos()));
        return type.keeps(Join.RIGHT) ? Math.min(time, Times.plus(clock, gap.leastNanos())) : time;
    }

    void emitAloneIfKept(int input, Row row) {
        if (type.keeps(input)) {
            context.emit(rows.alone(input, row));
        }
    }

    private void countUnpaired(int input, Row row, Outcome outcome, String detail, boolean kept) {
        if (kept) {
            context.count(input, row, outcome);
        } else {
            context.setAside(input, row, outcome, detail);
        }
    }

    private int test(Evaluator on, Row pair) {
        try {
            return on.test(pair) ? Marks.MATCHED : Marks.NONE;
        } catch (ValueException e) {
            context.warnOnce(pair, "ON failed, so this pair and any like it do not match: " + e.problem());
            return Marks.FAILED;
        }
    }

    @Nullable
    String keyFailure(int input, Row row) {
        try {
            Key unused = keys[input].read(row);
            return null;
        } catch (ValueException e) {
            return e.problem();
        }
    }
}
