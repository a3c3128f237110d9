package dev.braid.internal.operators.window;

import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.WindowRule;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;

/** Makes the operator for each rule by which records open and close windows. Each must be given its rows in order. */
public final class RecordWindowOperators {
    private RecordWindowOperators() {}

    public static Operator create(Operation.RecordWindows windows, Context context) {
        WindowRule rule = windows.rule();
        if (rule instanceof WindowRule.Sliding sliding) {
            return new SlidingWindows(sliding, context);
        }
        if (rule instanceof WindowRule.Session session) {
            return new SessionWindows(session, context);
        }
        if (rule instanceof WindowRule.Count count) {
            return new CountWindows(count, windows.timed(), context);
        }
        return new StateWindows((WindowRule.State) rule, windows.timed(), context);
    }
}
