package dev.braid.internal.runtime.harness;

import dev.braid.internal.core.expression.AggregateCall;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.time.EpochUnit;
import dev.braid.internal.core.time.TimeFormat;
import dev.braid.internal.core.time.Window;
import dev.braid.internal.core.value.DataType;
import java.time.ZoneOffset;
import java.util.List;

/** Short ways to write the parts of a plan. Times in tests are small numbers of nanoseconds. */
public final class Terms {
    public static final TimeFormat NANOSECONDS = new TimeFormat(EpochUnit.NANOSECONDS, null, ZoneOffset.UTC);
    public static final List<Term> BY_KEY = List.of(column(Fact.KEY));

    /** Fails where the value is 0. */
    public static final Term SIX_BY_VALUE = call("div", literal(6L), column(Fact.VALUE));

    /** For a join of two sources. It fails where the right value is 0. */
    public static final Term LEFT_VALUE_REACHES_RIGHT =
            call(">=", call("div", column(Fact.VALUE), column(Fact.WIDTH + Fact.VALUE)), literal(1L));

    private Terms() {}

    public static Term column(int slot) {
        return new Term(new Expression.Column(slot), "$" + slot);
    }

    public static Term literal(Object value) {
        return new Term(new Expression.Literal(value), String.valueOf(value));
    }

    public static Term call(String function, Term first, Term second) {
        return new Term(
                new Expression.Call(function, first.expression(), second.expression()),
                first.text() + " " + function + " " + second.text());
    }

    public static Term datetime(Term nanos) {
        return new Term(new Expression.Cast(nanos.expression(), DataType.DATETIME, NANOSECONDS), nanos.text());
    }

    public static AggregateCall aggregate(String function, int slot) {
        return new AggregateCall(function, column(slot), false);
    }

    public static Windowing tumbling(long size) {
        return hopping(size, size);
    }

    public static Windowing hopping(long size, long hop) {
        return new Windowing(new Window(size, hop, ZoneOffset.UTC), Windowing.BY_TIME);
    }

    public static Windowing inSlot(Windowing windowing, int slot) {
        return new Windowing(windowing.window(), slot);
    }

    public static Join join(Join.Type type, Pairing pairing) {
        return join(type, pairing, null);
    }

    public static Join join(Join.Type type, Pairing pairing, Term condition) {
        return new Join(type, pairing, BY_KEY, BY_KEY, condition);
    }
}
