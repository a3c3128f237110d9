package dev.braid.internal.sql.join;

import dev.braid.internal.core.time.EpochUnit;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.written.Amount;
import dev.braid.internal.core.written.Stretch;
import dev.braid.internal.sql.syntax.Formula;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds what to rewrite in a time bound, so that it reaches further and still reads as its author wrote it. */
final class BoundAmounts {
    private static final Pattern BARE_NUMBER = Pattern.compile("(?<![\\w.`'\\[])[1-9]\\d*+(?![\\w.`'\\]])");

    private final Formula.Operator comparison;
    private final EpochUnit unit;

    private BoundAmounts(Formula.Operator comparison, EpochUnit unit) {
        this.comparison = comparison;
        this.unit = unit;
    }

    static @Nullable Amount of(Condition bound) {
        return bound.formula() instanceof Formula.Operator comparison
                ? new BoundAmounts(comparison, bound.leftTime().format().unit()).find()
                : null;
    }

    private @Nullable Amount find() {
        Formula first = comparison.operands().get(0);
        Formula second = comparison.operands().get(1);
        if (comparison.symbol().equals("=")) {
            String subtracted = second instanceof Formula.Operator
                    ? "(" + second.span().text() + ")"
                    : second.span().text();
            String distance = "abs(" + first.span().text() + " - " + subtracted + ") <= ";
            return new Amount(comparison.span().stretch(), distance, false, 0, 1, null);
        }
        int direction = comparison.symbol().startsWith("<") ? 1 : -1;
        Amount amount = written(second, direction);
        // The two halves of a BETWEEN share their first operand.
        if (amount == null && !isHalfOfBetween(first, second)) {
            amount = written(first, -direction);
        }
        if (amount == null && second.contains(Formula.Reference.class::isInstance)) {
            return new Amount(second.span().stretch(), second.span().text(), true, 0, direction, null);
        }
        return amount;
    }

    private static boolean isHalfOfBetween(Formula first, Formula second) {
        return first.span().upTo(second.span()).text().toUpperCase(Locale.ROOT).contains("BETWEEN");
    }

    /** The amount in an operand that is a constant, or ends by adding or subtracting one. */
    private @Nullable Amount written(Formula operand, int direction) {
        Stretch whole = operand.span().stretch();
        Long nanos = nanos(operand);
        if (nanos != null) {
            return new Amount(whole, "", false, nanos, direction, unitOf(operand));
        }
        if (operand instanceof Formula.Operator sum
                && (sum.symbol().equals("+") || sum.symbol().equals("-"))) {
            Formula base = sum.operands().get(0);
            Formula last = sum.operands().get(1);
            Long added = nanos(last);
            if (added != null) {
                long signed = sum.symbol().equals("-") ? -added : added;
                return new Amount(whole, base.span().text(), true, signed, direction, unitOf(last));
            }
        }
        return null;
    }

    private @Nullable Long nanos(Formula formula) {
        if (formula instanceof Formula.Operator negation && negation.symbol().equals("negate")) {
            Long size = nanos(negation.operands().get(0));
            return size == null ? null : -size;
        }
        Object value = formula instanceof Formula.Constant constant ? constant.value() : null;
        if (value instanceof Number number) {
            return Numbers.decimal(number)
                    .multiply(BigDecimal.valueOf(unit.nanos()))
                    .longValue();
        }
        return value instanceof Duration duration ? duration.toNanos() : null;
    }

    /** Zero has no unit of its own, and a number may not be allowed in its place unless the condition has another. */
    private @Nullable EpochUnit unitOf(Formula constant) {
        if (constant.contains(part -> part instanceof Formula.Constant fixed && fixed.value() instanceof Duration)) {
            return null;
        }
        boolean hasBareNumber = BARE_NUMBER.matcher(comparison.span().text()).find();
        return hasBareNumber || !Objects.equals(nanos(constant), 0L) ? unit : null;
    }
}
