package dev.braid.internal.sql.relation;

import static java.util.Objects.requireNonNull;

import dev.braid.error.ErrorCode;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A window in {@code GROUP BY} that has the arguments and suffixes which its form allows. */
public record WrittenWindow(Form form, Formula.Suffixed written) {
    private static final List<String> UNITS = List.of("dd", "hh", "mi", "ss", "ms");
    private static final long[] UNIT_MILLIS = {86_400_000, 3_600_000, 60_000, 1_000, 1};

    public enum Form {
        TUMBLING("TumblingWindow", 2, 2, "a unit and a size", "ss, 10"),
        HOPPING("HoppingWindow", 3, 3, "a unit, a size and a hop", "ss, 10, 5"),
        SLIDING("SlidingWindow", 2, 3, "a unit, a size and perhaps a delay", "ss, 10"),
        SESSION("SessionWindow", 3, 3, "a unit, a length at which to cut it, and a gap", "mi, 60, 5"),
        COUNT("CountWindow", 1, 2, "a number of records and perhaps a step", "100"),
        STATE("StateWindow", 1, 2, "a condition that opens it and perhaps one that closes it", "speed > 0, speed = 0");

        private final String function;
        private final int leastArguments;
        private final int mostArguments;
        private final String takes;
        private final String example;

        Form(String function, int leastArguments, int mostArguments, String takes, String example) {
            this.function = function;
            this.leastArguments = leastArguments;
            this.mostArguments = mostArguments;
            this.takes = takes;
            this.example = example;
        }

        /** Whether the clock decides where its windows lie, and not the records. */
        public boolean isOnGrid() {
            return this == TUMBLING || this == HOPPING;
        }

        /** How an error calls it. */
        public String phrase() {
            return "A " + name().toLowerCase(Locale.ROOT) + " window";
        }
    }

    public static boolean isWindow(Formula formula) {
        Formula.Suffixed call = Formula.Suffixed.of(formula);
        return call != null && call.call().function().endsWith("window");
    }

    /** The window among the items of a {@code GROUP BY}, if there is one. */
    public static @Nullable WrittenWindow among(List<Formula> groupBy) {
        WrittenWindow found = null;
        for (Formula formula : groupBy) {
            if (isWindow(formula)) {
                if (found != null) {
                    throw formula.span()
                            .error(
                                    ErrorCode.INVALID_QUERY,
                                    "A query can have only one window.",
                                    "Put the first in a subquery.");
                }
                Formula.Suffixed call = requireNonNull(Formula.Suffixed.of(formula));
                found = new WrittenWindow(formOf(call.call()), call);
                found.check();
            }
        }
        return found;
    }

    public Span span() {
        return written.span();
    }

    public List<Formula> arguments() {
        return written.call().operands();
    }

    /** An argument that counts the unit in the first. Only a delay can be 0. */
    public long nanos(int index) {
        long unitNanos = unitNanos(arguments().get(0));
        Formula amount = arguments().get(index);
        boolean delay = form == Form.SLIDING && index == 2;
        if (amount instanceof Formula.Constant constant
                && constant.value() instanceof Long count
                && count >= (delay ? 0 : 1)
                && count < Times.END / unitNanos) {
            return count * unitNanos;
        }
        String role = form == Form.SESSION ? "length or gap" : "size or hop";
        throw amount.span()
                .error(
                        ErrorCode.INVALID_ARGUMENT,
                        amount.span().text() + " cannot be a window's " + (delay ? "delay" : role) + ".",
                        "Write a whole number" + (delay ? "" : " above 0") + ", for at most 292 years.");
    }

    /** An argument that counts records. */
    public long count(int index, long most) {
        Formula amount = arguments().get(index);
        if (amount instanceof Formula.Constant constant
                && constant.value() instanceof Long count
                && count > 0
                && count <= most) {
            return count;
        }
        throw amount.span()
                .error(
                        ErrorCode.INVALID_ARGUMENT,
                        amount.span().text() + " cannot be a count window's " + (index == 0 ? "size." : "step."),
                        "Write a whole number above 0" + (index == 0 ? "." : ", and at most the size."));
    }

    private static Form formOf(Formula.Call call) {
        List<String> names = new ArrayList<>();
        for (Form form : Form.values()) {
            if (form.function.equalsIgnoreCase(call.function())) {
                return form;
            }
            names.add(form.function);
        }
        String text = call.span().text();
        String name = text.substring(0, text.indexOf('(')).strip();
        throw call.span()
                .error(ErrorCode.UNKNOWN_FUNCTION, "There is no window '" + name + "'.", Spelling.suggest(name, names));
    }

    private void check() {
        if (arguments().size() < form.leastArguments
                || arguments().size() > form.mostArguments
                || written.call().distinct()) {
            throw span().error(
                            ErrorCode.INVALID_ARGUMENT,
                            form.phrase() + " takes " + form.takes + ".",
                            "Write one like " + form.function + "(" + form.example + ").");
        }
        if (written.when() != null && form != Form.SLIDING) {
            throw span().error(
                            ErrorCode.INVALID_QUERY,
                            "Only a sliding window can take OVER (WHEN ...).",
                            "To keep records out of this one, use FILTER (WHERE ...).");
        }
        if (!written.partition().isEmpty() && form != Form.STATE) {
            throw span().error(
                            ErrorCode.INVALID_QUERY,
                            "Only a state window can take OVER (PARTITION BY ...).",
                            "To split each window by a key, add the key to GROUP BY.");
        }
    }

    private static long unitNanos(Formula unit) {
        int index = unit instanceof Formula.Reference name
                ? UNITS.indexOf(name.name().toLowerCase(Locale.ROOT))
                : -1;
        if (index < 0) {
            throw unit.span()
                    .error(
                            ErrorCode.INVALID_ARGUMENT,
                            unit.span().text() + " is not a window's unit.",
                            "Use dd (days), hh (hours), mi (minutes), ss (seconds) or ms (milliseconds).");
        }
        return UNIT_MILLIS[index] * Times.NANOS_PER_MILLI;
    }
}
