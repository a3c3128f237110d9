package dev.braid.internal.diagnosis.fix;

import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.written.WrittenJoin;
import dev.braid.internal.diagnosis.recording.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Makes a step's operation as the planner would from a changed script. */
final class Rewrites {
    private Rewrites() {}

    /** The step's operation, with another in place of one of its joins. */
    static Operation withJoin(Recording recording, int index, Join changed) {
        if (recording.step().operation() instanceof JoinsInWindows chain) {
            List<Join> joins = new ArrayList<>(chain.joins());
            joins.set(index, changed);
            return new JoinsInWindows(chain.rules(), joins);
        }
        return changed;
    }

    /** The join with this pairing, and with a condition made of these parts. */
    static Join with(
            Join join, Pairing pairing, List<WrittenJoin.Condition> conditions, List<WrittenJoin.Bound> bounds) {
        TreeMap<Integer, List<Expression>> asWritten = new TreeMap<>();
        for (WrittenJoin.Condition condition : conditions) {
            asWritten
                    .computeIfAbsent(condition.stretch().start(), start -> new ArrayList<>())
                    .add(condition.test().expression());
        }
        for (WrittenJoin.Bound bound : bounds) {
            if (bound.test() != null) {
                asWritten
                        .computeIfAbsent(bound.stretch().start(), start -> new ArrayList<>())
                        .add(bound.test().expression());
            }
        }
        // The order decides which pairs a part that can fail is tried on.
        List<Expression> parts =
                asWritten.values().stream().flatMap(List::stream).toList();
        Term condition = parts.isEmpty() ? null : new Term(all(parts), "ON");
        return new Join(join.type(), pairing, join.leftKey(), join.rightKey(), condition);
    }

    static Expression all(List<Expression> tests) {
        return tests.size() == 1 ? tests.get(0) : new Expression.Call("and", tests);
    }
}
