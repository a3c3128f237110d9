package dev.braid.internal.formats.csv;

import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.formats.text.Utf8;

/** Recognises text that a spreadsheet would run. */
final class Formulas {
    /** What signed numbers, phone numbers and offsets are written with. None of it can call or refer to anything. */
    private static final String HARMLESS = "0123456789 .,()-/:%";

    private Formulas() {}

    static boolean isFormula(byte[] text, int from, int to) {
        int first = from;
        // Some spreadsheets trim a cell before they look at it.
        while (first < to && (text[first] & 0xFF) <= ' ') {
            first++;
        }
        if (to - first < 2) {
            return false;
        }
        return switch (text[first]) {
            case '=', '@' -> true;
            case '+', '-' -> !isHarmless(text, first, to);
            default -> false;
        };
    }

    private static boolean isHarmless(byte[] text, int sign, int to) {
        for (int at = sign + 1; at < to; at++) {
            if (HARMLESS.indexOf(text[at]) < 0) {
                return Numbers.spelledBy(Utf8.decode(text, sign, to)) != null;
            }
        }
        return true;
    }
}
