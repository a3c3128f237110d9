package dev.braid.internal.formats.cells;

import org.jspecify.annotations.Nullable;

/** What the numbers in one column have shown. Each sighting is the first of its kind. */
final class NumberEvidence {
    /** The serial numbers of 1970 and 2070. */
    private static final int LEAST_LIKELY_SERIAL = 25_569;

    private static final int MOST_LIKELY_SERIAL = 62_094;

    int count;

    /** A number only with a decimal point, such as {@code 1,234.5}. */
    @Nullable
    Sighting needsPoint;

    /** A number only with a decimal comma, such as {@code 12,5}. */
    @Nullable
    Sighting needsComma;

    /** Another number with each mark, such as {@code 1,234} or {@code 1.234}. */
    @Nullable
    Sighting ambiguous;

    /** Whether one of those is not a plain number as it stands, as {@code 1.234} is. */
    boolean ambiguousIsTyped;

    /** Not a plain number as it stands. */
    @Nullable
    Sighting typed;

    String currency = "";

    @Nullable
    Sighting otherCurrency;

    boolean allResembleSerials = true;
    boolean allResembleCodes = true;
    boolean allResembleAddresses = true;

    /** Of those that are not plain. */
    boolean allResembleLists = true;

    private int firstLength;
    private boolean hasOneLength = true;

    /** Returns whether the cell is a number. */
    boolean observe(JudgedCell cell) {
        if (isTypedAsUsual(cell)) {
            count++;
            return true;
        }
        boolean isPlain = NumericCells.isNumber(cell.bytes, cell.from, cell.to);
        if (isPlain && (needsPoint != null || !NumericCells.hasPoint(cell.bytes, cell.from, cell.to))) {
            allResembleCodes = false;
            allResembleAddresses = false;
        } else if (!observeMarks(cell, isPlain)) {
            return false;
        }
        allResembleSerials = allResembleSerials && resemblesSerial(cell);
        count++;
        return true;
    }

    /** Addresses, and digits in groups or brackets that are all of one length, are more likely codes than amounts. */
    boolean areCodes() {
        return count > 0 && allResembleCodes;
    }

    /** The one decimal mark that these numbers allow, or {@link ColumnReading#NO_MARK}. */
    char ownMark() {
        if ((needsPoint == null) == (needsComma == null)) {
            return ColumnReading.NO_MARK;
        }
        return needsPoint != null ? '.' : ',';
    }

    /** Once the column's mark is known, a number that fits it need not be tried with the other. */
    private boolean isTypedAsUsual(JudgedCell cell) {
        TypedNumber number = cell.number;
        return typed != null
                && (needsPoint == null) != (needsComma == null)
                && !allResembleSerials
                && !allResembleCodes
                && !allResembleLists
                && number.read(cell.bytes, cell.from, cell.to)
                && number.currency().equals(currency)
                && number.spell(needsPoint == null ? ',' : '.');
    }

    private boolean observeMarks(JudgedCell cell, boolean isPlain) {
        TypedNumber number = cell.number;
        boolean isFramed = number.read(cell.bytes, cell.from, cell.to);
        boolean takesComma = isFramed && number.spell(',');
        boolean resemblesCode = takesComma && number.resemblesCode();
        boolean resemblesAddress = takesComma && number.resemblesAddress();
        boolean resemblesList = takesComma && number.resemblesList();
        boolean needsNoMark = takesComma && number.isBareDigits();
        boolean takesPoint = isPlain || (isFramed && number.spell('.'));
        if (!takesComma && !takesPoint) {
            return false;
        }
        if (!takesComma) {
            needsPoint = cell.unless(needsPoint);
        } else if (!takesPoint) {
            needsComma = cell.unless(needsComma);
        } else if (!needsNoMark) {
            ambiguous = cell.unless(ambiguous);
            ambiguousIsTyped |= !isPlain;
        }
        if (!isPlain) {
            typed = cell.unless(typed);
            if (currency.isEmpty()) {
                currency = number.currency();
            } else if (!number.currency().isEmpty() && !number.currency().equals(currency)) {
                otherCurrency = cell.unless(otherCurrency);
            }
        }
        firstLength = count == 0 ? cell.to - cell.from : firstLength;
        allResembleAddresses &= resemblesAddress;
        allResembleLists &= isPlain || resemblesList;
        hasOneLength &= cell.to - cell.from == firstLength;
        allResembleCodes &= allResembleAddresses || (resemblesCode && hasOneLength);
        return true;
    }

    private static boolean resemblesSerial(JudgedCell cell) {
        int days = 0;
        int at = cell.from;
        while (at < cell.to && days <= MOST_LIKELY_SERIAL && cell.bytes[at] >= '0' && cell.bytes[at] <= '9') {
            days = 10 * days + cell.bytes[at++] - '0';
        }
        return days >= LEAST_LIKELY_SERIAL && days <= MOST_LIKELY_SERIAL;
    }
}
