package dev.braid.internal.operators.join;

import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.support.InTimeOrder;
import java.util.function.Supplier;

/** Makes the operator for each kind of join. */
public final class Joins {
    private Joins() {}

    /**
     * Makes the operator for a join.
     *
     * @param presort whether to put the rows in time order first. It changes no result, and delays each; but searching
     *     and holding rows is cheap only when they come nearly in order
     * @param changing whether its table, if it has one, changes
     */
    public static Operator create(Join join, JoinShape shape, boolean presort, boolean changing, Context context) {
        Pairing pairing = join.pairing();
        if (pairing instanceof Pairing.Table table) {
            return new TableJoin(join, table.tableInput(), changing, shape, context);
        }
        if (pairing instanceof Pairing.TablePerWindow perWindow) {
            return new TablePerWindowJoin(join, perWindow, changing, shape, context);
        }
        if (pairing instanceof Pairing.Unbounded) {
            return new UnboundedJoin(join, shape, context);
        }
        Supplier<Operator> timeBound = () -> timeBound(join, shape, context);
        return presort || pairing instanceof Pairing.OneToOne
                ? InTimeOrder.streaming(context, 2, timeBound)
                : timeBound.get();
    }

    private static Operator timeBound(Join join, JoinShape shape, Context context) {
        Pairing pairing = join.pairing();
        if (pairing instanceof Pairing.Interval interval) {
            return new IntervalJoin(join, interval.gap(), shape, context);
        }
        if (pairing instanceof Pairing.OneToOne oneToOne) {
            return new IntervalJoin(join, oneToOne.gap(), shape, context);
        }
        if (pairing instanceof Pairing.Closest closest) {
            return new ClosestJoin(join, closest, shape, context);
        }
        return new WindowJoin(join, (Pairing.SameWindow) pairing, shape, context);
    }
}
