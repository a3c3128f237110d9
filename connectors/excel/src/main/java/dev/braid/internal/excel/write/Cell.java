package dev.braid.internal.excel.write;

import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.excel.cell.DateSystem;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** A value as a sheet holds it. Whatever a sheet's numbers would change is text, and text is never a formula. */
record Cell(Type type, String content, String format) {
    enum Type {
        TEXT,
        NUMBER,
        BOOLEAN
    }

    private static final int DIGITS_KEPT = 15;
    private static final int DIGITS_OF_A_DOUBLE = 17;
    private static final int LARGEST_EXPONENT = 300;
    private static final int MOST_DECIMALS = 20;

    /** LibreOffice holds a truth as a number, and in the general format may show it as one. */
    private static final String TRUTH_FORMAT = "\"TRUE\";\"TRUE\";\"FALSE\"";

    static Cell of(Object value) {
        if (value instanceof Number number) {
            return ofNumber(number);
        }
        if (value instanceof Boolean truth) {
            return new Cell(Type.BOOLEAN, truth ? "1" : "0", TRUTH_FORMAT);
        }
        Cell time = ofTime(value);
        return time != null ? time : ofText(Values.text(value));
    }

    /** With the text format, it stays text even after somebody edits the cell. */
    static Cell ofText(String text) {
        boolean couldChange = !text.isEmpty() && !Character.isLetter(text.charAt(0));
        return new Cell(Type.TEXT, text, couldChange ? "@" : Styles.GENERAL);
    }

    /** Null unless it is a time that a sheet can hold. */
    static @Nullable Cell ofTime(@Nullable Object value) {
        if (value instanceof LocalDate date) {
            return ofTime(date.atStartOfDay(), "yyyy\\-mm\\-dd");
        }
        if (value instanceof Instant instant) {
            return ofTime(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
        }
        if (value instanceof LocalDateTime time) {
            return ofTime(time, "yyyy\\-mm\\-dd\\ hh:mm:ss" + (time.withNano(0).equals(time) ? "" : ".000"));
        }
        return null;
    }

    private static @Nullable Cell ofTime(LocalDateTime time, String format) {
        Number days = DateSystem.days(time);
        return days == null ? null : new Cell(Type.NUMBER, Numbers.spell(days), format);
    }

    private static Cell ofNumber(Number number) {
        String spelled = Numbers.spell(number);
        BigDecimal decimal = Numbers.decimal(number);
        if (!isKept(decimal, number instanceof Double)) {
            return ofText(spelled);
        }
        int decimals = decimal.scale();
        if (decimals > 0
                && decimals <= MOST_DECIMALS
                && !(number instanceof Double)
                && decimal.precision() <= DIGITS_KEPT) {
            return new Cell(Type.NUMBER, spelled, "0." + "0".repeat(decimals));
        }
        // The general format would show an id of twelve digits as 1.23457E+11.
        return new Cell(Type.NUMBER, spelled, number instanceof Long ? "0" : Styles.GENERAL);
    }

    private static boolean isKept(BigDecimal decimal, boolean isDouble) {
        if (Math.abs((long) decimal.precision() - decimal.scale()) > LARGEST_EXPONENT) {
            return false;
        }
        if (isDouble || decimal.precision() <= DIGITS_KEPT) {
            return true;
        }
        // A fraction that some program printed from a double fits one again.
        return decimal.scale() > 0
                && decimal.precision() <= DIGITS_OF_A_DOUBLE
                && Numbers.compare(decimal.doubleValue(), decimal) == 0;
    }
}
