package dev.braid.internal.formats.csv;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;

/** The characters that may separate cells. */
public final class Delimiters {
    private static final String USUAL = ",;\t|";

    private Delimiters() {}

    /** Reads the DELIMITER property. */
    public static byte parse(String property) {
        if (property.equals("\\t") || property.equalsIgnoreCase("tab") || property.equals("\t")) {
            return '\t';
        }
        char character = property.length() == 1 ? property.charAt(0) : '\n';
        // What a number is spelled with cannot be one, so that a number's own end is always its cell's.
        if (character > '~' || Character.isLetterOrDigit(character) || "\"\\\r\n.+-".indexOf(character) >= 0) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    "DELIMITER cannot be '" + property + "'.",
                    "Give one character that is not part of words or numbers, such as \",\", \";\", \"|\" or \"tab\".");
        }
        return (byte) character;
    }

    static String describe(byte delimiter) {
        return delimiter == '\t' ? "tab" : String.valueOf((char) delimiter);
    }

    /** The expected delimiter, unless the header has another of the usual ones more often outside quotes. */
    static byte evident(byte[] bytes, int from, int to, byte expected) {
        int[] counts = new int[128];
        boolean quoted = false;
        for (int at = from; at < to && (quoted || bytes[at] != '\n'); at++) {
            quoted ^= bytes[at] == '"';
            if (!quoted && bytes[at] >= 0) {
                counts[bytes[at]]++;
            }
        }
        if (expected == '\t' && counts[expected] > 0) {
            // Names hold commas far more often than tabs.
            return expected;
        }
        byte best = expected;
        for (int index = 0; index < USUAL.length(); index++) {
            if (counts[USUAL.charAt(index)] > counts[best]) {
                best = (byte) USUAL.charAt(index);
            }
        }
        return best;
    }
}
