package dev.braid.internal.operators.window;

import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.WindowRule;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import java.util.List;

/** Makes the operator for each rule by which records open and close windows. Each must be given its rows in order. */
public final class RecordWindowOperators {
    private RecordWindowOperators() {}

    public static Operator create(Operation.RecordWindows windows, Context context) {
        return create(List.of(windows.rule()), windows.timed(), new EachMember(context, windows.timed()), context);
    }

    /** The rules are one rule, as it reads the rows of each input. */
    public static Operator create(List<WindowRule> rules, boolean timed, Audience audience, Context context) {
        WindowRule rule = rules.get(0);
        if (rule instanceof WindowRule.Sliding) {
            return new SlidingWindows(
                    rules.stream().map(WindowRule.Sliding.class::cast).toList(), audience, context);
        }
        if (rule instanceof WindowRule.Session session) {
            return new SessionWindows(session, audience, context);
        }
        if (rule instanceof WindowRule.Count count) {
            return new CountWindows(count, timed, audience, context);
        }
        return new StateWindows(rules.stream().map(WindowRule.State.class::cast).toList(), timed, audience, context);
    }
}
