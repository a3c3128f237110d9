package dev.braid.internal.formats.cells;

import dev.braid.internal.core.time.SpelledDate;
import dev.braid.internal.core.time.SpelledDate.Order;
import org.jspecify.annotations.Nullable;

/** What the dates in one column have shown. Each sighting is the first of its kind. */
final class DateEvidence {
    int count;
    boolean hasTime;

    /** Not in ISO 8601. */
    @Nullable
    Sighting typed;

    @Nullable
    Sighting needsDayFirst;

    @Nullable
    Sighting needsMonthFirst;

    /** A date in either order, such as {@code 03/04/2024}. */
    @Nullable
    Sighting ambiguous;

    @Nullable
    Sighting shortYear;

    private boolean allDotted = true;

    /** Returns whether the cell is a date. */
    boolean observe(JudgedCell cell) {
        SpelledDate date = cell.date;
        if (!date.read(cell.bytes, cell.from, cell.to)) {
            return false;
        }
        boolean dayFirst = date.exists(Order.DAY_FIRST);
        boolean monthFirst = date.exists(Order.MONTH_FIRST);
        if (!dayFirst && !monthFirst) {
            return false;
        }
        count++;
        hasTime |= date.hasTime();
        if (!date.isIso()) {
            typed = cell.unless(typed);
        }
        if (date.hasShortYear()) {
            shortYear = cell.unless(shortYear);
        }
        if (date.needsOrder()) {
            allDotted &= date.isDotted() && !date.hasShortYear();
            if (!monthFirst) {
                needsDayFirst = cell.unless(needsDayFirst);
            } else if (!dayFirst) {
                needsMonthFirst = cell.unless(needsMonthFirst);
            } else {
                ambiguous = cell.unless(ambiguous);
            }
        }
        return true;
    }

    boolean needsOrder() {
        return ambiguous != null || needsDayFirst != null || needsMonthFirst != null;
    }

    /** The one order that these dates allow, if there is one. */
    @Nullable
    Order ownOrder() {
        if (needsMonthFirst != null) {
            return needsDayFirst == null ? Order.MONTH_FIRST : null;
        }
        return needsDayFirst != null || (ambiguous != null && allDotted) ? Order.DAY_FIRST : null;
    }
}
