package dev.braid.internal.formats.cells;

import org.jspecify.annotations.Nullable;

/** What the first cells of one column have shown. */
final class ColumnEvidence {
    private static final int ROWS_JUDGED = 10_000;

    /** Enough where no later cell could make a difference but by outnumbering these. */
    private static final int VALUES_TO_RULE_OUT_NUMBERS = 300;

    final NumberEvidence numbers = new NumberEvidence();
    final DateEvidence dates = new DateEvidence();

    /** The cells that are neither empty nor a word for no number. */
    int values;

    boolean hasNoNumberWord;

    @Nullable
    Sighting notANumber;

    @Nullable
    Sighting paddedText;

    private int rows;
    private boolean isOpen = true;

    /** Whether more cells could change anything. */
    boolean isOpen() {
        return isOpen;
    }

    /** Counts a plain number that shows nothing new. Most cells are, and they are judged before the JVM is warm. */
    boolean takesAsUsual(byte[] bytes, int from, int to) {
        if (from == to
                || numbers.allResembleSerials
                || numbers.allResembleCodes
                || !NumericCells.isNumber(bytes, from, to)
                || (numbers.needsPoint == null && NumericCells.hasPoint(bytes, from, to))) {
            return false;
        }
        isOpen = ++rows < ROWS_JUDGED;
        numbers.count++;
        values++;
        return true;
    }

    void observe(JudgedCell cell) {
        isOpen = ++rows < ROWS_JUDGED;
        if (cell.from == cell.to) {
            return;
        }
        if (numbers.observe(cell)) {
            values++;
        } else if (NumericCells.meansNoNumber(cell.bytes, cell.from, cell.to)) {
            hasNoNumberWord = true;
        } else {
            values++;
            notANumber = cell.unless(notANumber);
            if (!dates.observe(cell) && cell.isPadded()) {
                paddedText = cell.unless(paddedText);
            }
            boolean awaitsOrder = isMostlyDates() && dates.needsOrder() && dates.ownOrder() == null;
            isOpen &= values < VALUES_TO_RULE_OUT_NUMBERS || isMostlyNumbers() || awaitsOrder;
        }
    }

    boolean isMostlyNumbers() {
        return 2 * numbers.count >= values && numbers.count > 0 && !numbers.areCodes();
    }

    boolean isMostlyDates() {
        return 2 * dates.count >= values && dates.count > numbers.count;
    }
}
