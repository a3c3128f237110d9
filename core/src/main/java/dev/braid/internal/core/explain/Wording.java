package dev.braid.internal.core.explain;

import dev.braid.internal.core.expression.AggregateCall;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.WindowRule;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.time.Window;
import dev.braid.internal.core.value.Durations;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Phrases for the parts of a plan. */
public final class Wording {
    private Wording() {}

    /** A step's kind in the tally, as words. */
    public static String kind(String kind) {
        return kind.replace("asof", "as-of").replace("one_to_one", "one-to-one").replace('_', ' ');
    }

    static String terms(List<Term> terms) {
        return terms.stream().map(Term::text).collect(Collectors.joining(", "));
    }

    static String calls(List<AggregateCall> calls) {
        return calls.stream().map(AggregateCall::text).collect(Collectors.joining(", "));
    }

    static String window(Window window) {
        String size = Durations.format(window.sizeNanos());
        String shape = window.sizeNanos() == window.hopNanos()
                ? "tumbling windows of " + size
                : "windows of " + size + ", one every " + Durations.format(window.hopNanos());
        return shape + byClockIn(window.zone());
    }

    static String rule(WindowRule rule) {
        if (rule instanceof WindowRule.Sliding sliding) {
            return "one for each row"
                    + (sliding.when() == null ? "" : " where " + sliding.when().text()) + ", from "
                    + Durations.format(sliding.sizeNanos()) + " before it"
                    + (sliding.delayNanos() == 0 ? "" : " until " + Durations.format(sliding.delayNanos()) + " after");
        }
        if (rule instanceof WindowRule.Session session && session.maxNanos() == Times.END) {
            return "sessions that end after a gap of " + Durations.format(session.gapNanos());
        }
        if (rule instanceof WindowRule.Session session) {
            return "sessions that end after a gap of " + Durations.format(session.gapNanos())
                    + (session.byArrival() ? ", or once they have lasted " : ", or once they are longer than ")
                    + Durations.format(session.maxNanos())
                    + " at a multiple of that" + byClockIn(session.zone());
        }
        if (rule instanceof WindowRule.Count count) {
            return "the last " + count.size() + " rows, after every " + count.step();
        }
        WindowRule.State state = (WindowRule.State) rule;
        return "from a row where " + state.open().text()
                + (state.close() == null
                        ? " up to the next"
                        : " through one where " + state.close().text());
    }

    private static String byClockIn(ZoneId zone) {
        return zone.normalized().equals(ZoneOffset.UTC) ? "" : ", by the clock in " + zone;
    }

    /** The bounds on the right's time, as a condition. */
    static String gap(Gap gap, String left, String right) {
        if (gap.leastNanos() > gap.mostNanos()) {
            return "the bounds contradict each other, so nothing can match";
        }
        List<String> bounds = new ArrayList<>();
        if (gap.leastNanos() != Times.START) {
            boolean strict = isNudged(gap.leastNanos(), 1);
            bounds.add((strict ? "after " : "at or after ") + shifted(left, gap.leastNanos() - (strict ? 1 : 0)));
        }
        if (gap.mostNanos() != Times.END) {
            boolean strict = isNudged(gap.mostNanos(), -1);
            bounds.add((strict ? "before " : "at or before ") + shifted(left, gap.mostNanos() + (strict ? 1 : 0)));
        }
        return right + " is " + (bounds.isEmpty() ? "at any time" : String.join(", and ", bounds));
    }

    /** How long past its own time a row is held. */
    static String heldFor(long nanos) {
        if (nanos == Times.END) {
            return "until the inputs end";
        }
        long rounded = isNudged(nanos, -1) ? nanos + 1 : nanos;
        return rounded <= 0
                ? "until every input has reached its time"
                : "for " + Durations.format(rounded) + " of event time";
    }

    /** A plan holds a strict bound as an inclusive one that is a nanosecond further in. */
    private static boolean isNudged(long nanos, int by) {
        return (nanos - by) % 1000 == 0;
    }

    private static String shifted(String time, long nanos) {
        return nanos == 0 ? time : time + (nanos < 0 ? " - " : " + ") + Durations.format(Math.abs(nanos));
    }
}
